/** The knobs on the bounds of each range that touches a selected point. */
import type { Pixel } from '#model';
import { clamp } from '#ui';
import { bearing, gap, nearest, wrapped } from '../stage/geometry.ts';
import { isChosen, linkPlace } from '../stage/overlays/ranges.ts';
import { INK, type Pen } from '../stage/pen.ts';
import type { Link, Stage } from '../stage/stage.ts';
import { gestureDrag } from './posing.ts';
import type { Drag, Intent } from './tool.ts';

/** How far round its arc a knob stands from the link, in pixels, to leave the point free. */
const ASIDE = 22;

interface Handle {
  link: Link;
  bound: 'distance' | 'angle';
  end: 0 | 1;
  at: Pixel;
}

function handlesOf(stage: Stage): Handle[] {
  const links = stage.flat ? stage.links.filter((link) => isChosen(link, stage)) : [];
  return links.flatMap((link) =>
    ([0, 1] as const).flatMap((end) => {
      const handles: Handle[] = [];
      if (link.distance) {
        const length = link.distance[end];
        const aside = Math.min((ASIDE / (length * link.scale)) * (180 / Math.PI), 60);
        const at = linkPlace(link, link.turn + (end ? aside : -aside), length);
        handles.push({ link, bound: 'distance', end, at });
      }
      if (link.angle) {
        const length = (link.distance?.[1] ?? link.length) + ASIDE / link.scale;
        handles.push({ link, bound: 'angle', end, at: linkPlace(link, link.angle[end], length) });
      }
      return handles;
    }),
  );
}

/** A bound stops at the link as it stands, so no point is ever pushed. */
function dragBound({ link, bound, end }: Handle, from: Pixel): Drag {
  const centre = link.start.at;
  // The `range` command counts angles from the link's direction now.
  const zero = bound === 'angle' ? link.turn : 0;
  const bounds = (link[bound] ?? [0, 0]).map((value) => value - zero);
  let [value, now] = [bounds[end] ?? 0, from];
  return {
    ...gestureDrag('Change range', (gesture, { at }) => {
      if (bound === 'distance') {
        value += (gap(centre, at) - gap(centre, now)) / link.scale;
        bounds[end] = end ? Math.max(value, link.length) : clamp(value, 0, link.length);
      } else {
        value += wrapped(bearing(centre, at) - bearing(centre, now)) * (link.mirrored ? -1 : 1);
        bounds[end] = end ? clamp(Math.round(value), 0, 180) : clamp(Math.round(value), -180, 0);
      }
      now = at;
      gesture.preview([{ do: 'range', from: link.from, to: link.to, [bound]: bounds }]);
    }),
    draw: (pen) =>
      pen.label(
        now,
        bounds.map((each) => Math.round(each) + (bound === 'angle' ? '°' : '')).join(' to '),
      ),
  };
}

export function aimAtRangeHandle(at: Pixel, stage: Stage): Intent | undefined {
  const handle = nearest(handlesOf(stage), 8, (each) => gap(at, each.at));
  return (
    handle && {
      cursor: 'grab',
      hint: `Drag to set the ${handle.end ? 'greatest' : 'least'} ${handle.bound}.`,
      draw: (pen) => pen.knob(handle.at, INK.selected, 6),
      drag: (start) => dragBound(handle, start.at),
    }
  );
}

export function drawRangeHandles(pen: Pen, stage: Stage): void {
  for (const { link, bound, end, at } of handlesOf(stage)) {
    if (bound === 'angle' && link.angle) {
      const foot = linkPlace(link, link.angle[end], link.distance?.[1] ?? link.length);
      pen.line([foot, at], { stroke: INK.point, width: 1, rim: false });
    }
    pen.knob(at, INK.point);
  }
}
