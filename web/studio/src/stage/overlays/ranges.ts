import type { Pixel } from '#model';
import { polar, sweep } from '../geometry.ts';
import { faded, INK, type Pen } from '../pen.ts';
import type { Link, Stage } from '../stage.ts';

/** Where a link's far end would be, at an angle and a length in its range's own terms. */
export const linkPlace = (link: Link, angle: number, length: number): Pixel =>
  polar(link.start.at, link.zero + (link.mirrored ? -angle : angle), length * link.scale);

export const isChosen = (link: Link, stage: Stage): boolean =>
  stage.selected.includes(link.start) || stage.selected.includes(link.end);

/** A link, and the patch that its far end may roam: in full when chosen, and else just its limits. */
export function drawRange(pen: Pen, link: Link, stage: Stage): void {
  const chosen = isChosen(link, stage);
  if (stage.flat && (chosen || link.angle)) {
    const [near, far] = link.distance ?? [0, link.length];
    const angles = sweep(...(link.angle ?? [0, 360]));
    const outer = angles.map((angle) => linkPlace(link, angle, far));
    const inner = angles.map((angle) => linkPlace(link, angle, near)).reverse();
    const edge = { stroke: faded(INK.point, chosen ? 0.9 : 0.5), width: 1, rim: false };
    pen.polygon([...outer, ...inner], { fill: faded(INK.point, chosen ? 0.16 : 0.08) });
    if (link.angle) pen.polygon([...outer, ...inner], edge);
    else for (const arc of [outer, inner]) pen.line(arc, edge);
    for (const angle of chosen ? (link.angle ?? []) : []) {
      pen.line([link.start.at, linkPlace(link, angle, near)], { ...edge, dash: [3, 4] });
    }
  }
  const rigid = link.distance && link.distance[0] === link.distance[1];
  pen.line([link.start.at, link.end.at], { stroke: INK.point, width: 2.5, dash: rigid ? [] : [6] });
}
