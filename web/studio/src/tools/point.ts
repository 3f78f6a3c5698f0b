import { Diamond } from 'lucide-react';
import { type Command, type Pixel, type Point, studio } from '#model';
import { stepped } from '../stage/geometry.ts';
import { drawPoint } from '../stage/overlays/rig.ts';
import { INK } from '../stage/pen.ts';
import type { Spot, Stage } from '../stage/stage.ts';
import { freshNames, make, pointCommand, rubberBand } from './making.ts';
import { PointOptions } from './options/rigging.tsx';
import { aimAtRangeHandle, drawRangeHandles } from './rangeHandles.ts';
import { choosing } from './selection.ts';
import type { Drag, Tool } from './tool.ts';

const isPoint = ({ kind }: Spot): boolean => kind === 'point';

/**
 * Links a point or a place to another, making whichever is no point yet. The link may stretch or
 * shrink by the share `slack`.
 */
export function drawLink(origin: Spot | Pixel, slack: number, stage: Stage): Drag {
  const [first, from] = Array.isArray(origin) ? [undefined, origin] : [origin, origin.at];
  const other = (at: Pixel): Spot | undefined =>
    stage.jointAt(at, (spot) => isPoint(spot) && spot !== first);
  return rubberBand(
    from,
    (pen, at) => {
      const to = other(at)?.at ?? at;
      pen.line([from, to], { stroke: INK.point, width: 2.5 });
      for (const end of [from, to]) drawPoint(pen, end, INK.selected);
    },
    (at) => {
      const second = other(at);
      const parent = (first ?? second)?.parent ?? null;
      const start = first?.world ?? stage.placeAt(from, second?.world);
      const finish = second?.world ?? stage.placeAt(at, start);
      const names = freshNames('point');
      const [a, b] = [first?.name ?? names[0], second?.name ?? names[first ? 0 : 1]];
      const local = (world: Point): Point => studio.scene.toLocal(parent ?? '', world) ?? world;
      const length = Math.hypot(...stepped(local(finish), local(start), -1));
      const commands: Command[] = [
        ...(first ? [] : [pointCommand(a, parent, start)]),
        ...(second ? [] : [pointCommand(b, parent, finish)]),
        { do: 'range', from: a, to: b, distance: [length * (1 - slack), length * (1 + slack)] },
      ];
      make('Link points', commands, b);
    },
  );
}

export const pointTool: Tool = {
  id: 'point',
  title: 'Control points',
  key: 'P',
  icon: Diamond,
  hint: 'Click to add a point. Drag from one to link it by a range, whose handles you can then drag.',
  setupOnly: true,
  shows: 'rig',
  Options: PointOptions,
  aim({ at }, stage) {
    const handle = aimAtRangeHandle(at, stage);
    if (handle) return handle;
    const point = stage.jointAt(at, isPoint);
    const drag = (): Drag => drawLink(point ?? at, 0.2, stage);
    if (point) return { ...choosing(point.name), cursor: 'crosshair', drag };
    return {
      cursor: 'crosshair',
      draw: (pen) => pen.faintly(0.5, () => drawPoint(pen, at, INK.point)),
      click() {
        const [name] = freshNames('point');
        make('Add point', [pointCommand(name, null, stage.placeAt(at))], name);
      },
      drag,
    };
  },
  draw: drawRangeHandles,
};
