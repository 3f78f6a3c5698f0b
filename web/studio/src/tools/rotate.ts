import { RotateCw } from 'lucide-react';
import { type Pixel, type Point, studio } from '#model';
import { bearing, gapToPath, nearest, polar, stepped, sweep } from '../stage/geometry.ts';
import { INK, type Pen } from '../stage/pen.ts';
import type { Spot, Stage } from '../stage/stage.ts';
import { aimPastGizmo, arcOnScreen, GIZMO_REACH, GIZMO_SIZE, WORLD_AXES } from './gizmo.ts';
import { angleMeter, gestureDrag, movable } from './posing.ts';
import type { Drag, Tool } from './tool.ts';

interface Ring {
  axis: Point;
  colour: string;
  path: Pixel[];
}

/** One that faces the eye, and for a model one about each of the node's own axes. */
function ringsOf(spot: Spot, stage: Stage): Ring[] {
  const radius = GIZMO_SIZE * (stage.flat ? 0.85 : 1.2);
  const facing = {
    axis: studio.scene.towardsEye(),
    colour: stage.flat ? INK.selected : INK.plain,
    path: sweep(0, 360).map((angle) => polar(spot.at, angle, radius)),
  };
  if (stage.flat) return [facing];
  const [x, y, z] = studio.scene.axes(spot.name) ?? WORLD_AXES;
  const ring = (axis: Point, u: Point, v: Point, colour: string): Ring => ({
    axis,
    colour,
    path: arcOnScreen(spot.world, u, v, sweep(0, 360)),
  });
  const [red, green, blue] = INK.axes;
  return [facing, ring(x, y, z, red), ring(y, z, x, green), ring(z, x, y, blue)];
}

function turn(spots: readonly Spot[], from: Pixel, axis = studio.scene.towardsEye()): Drag {
  const lead = spots.at(-1);
  const angleAt = angleMeter(from, lead?.world ?? [0, 0, 0], axis);
  let [angle, now] = [0, from];
  return {
    ...gestureDrag('Rotate', (gesture, pointer) => {
      [angle, now] = [angleAt(pointer), pointer.at];
      gesture.set(spots.flatMap(({ name }) => studio.scene.turned(name, axis, angle)));
    }),
    draw(pen) {
      if (lead) pen.line([from, lead.at, now], { stroke: INK.plain, width: 1, dash: [3, 4] });
      pen.label(now, `${angle.toFixed(1)}°`);
    },
  };
}

function drawRing(pen: Pen, { path, colour }: Ring, lit = false): void {
  pen.line(path, { stroke: colour, width: lit ? 4.5 : 2.5 });
}

export const rotateTool: Tool = {
  id: 'rotate',
  title: 'Rotate',
  key: 'R',
  icon: RotateCw,
  hint: 'Click a part, then drag a ring. Shift turns in steps of 15°.',
  aim(pointer, stage) {
    const spots = movable(stage);
    const lead = spots.at(-1);
    const rings = lead ? ringsOf(lead, stage) : [];
    const ring = nearest(rings, GIZMO_REACH, ({ path }) => gapToPath(pointer.at, path));
    if (!ring) return aimPastGizmo(pointer, stage, turn);
    return {
      cursor: 'grab',
      draw: (pen) => drawRing(pen, ring, true),
      drag: ({ at }) => turn(spots, at, ring.axis),
    };
  },
  draw(pen, stage) {
    const lead = movable(stage).at(-1);
    if (!lead) return;
    for (const ring of ringsOf(lead, stage)) drawRing(pen, ring);
    const [x] = studio.scene.axes(lead.name) ?? WORLD_AXES;
    const ahead = stage.flat && studio.scene.project(stepped(lead.world, x));
    if (ahead)
      pen.knob(polar(lead.at, bearing(lead.at, ahead), GIZMO_SIZE * 0.85), INK.selected, 5.5);
  },
};
