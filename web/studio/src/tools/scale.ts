import { Scaling } from 'lucide-react';
import { type Pixel, type Point, studio } from '#model';
import { minus, shareAlong } from '../stage/geometry.ts';
import { INK, type Pen } from '../stage/pen.ts';
import type { Spot } from '../stage/stage.ts';
import { aimPastGizmo, type Arm, armAt, armsOf, drawHub, isOnHub, WORLD_AXES } from './gizmo.ts';
import { gestureDrag, movable } from './posing.ts';
import type { Drag, Tool } from './tool.ts';

/** A zero scale could not be dragged back up. */
const LEAST_FACTOR = 0.01;

const ownArms = (spot: Spot): Arm[] => armsOf(spot, studio.scene.axes(spot.name) ?? WORLD_AXES);

/** Along an arm, or evenly: up or to the right is larger. */
function resize(spots: readonly Spot[], from: Pixel, flat: boolean, arm?: Arm): Drag {
  let [factor, now] = [1, from];
  return {
    ...gestureDrag('Scale', (gesture, { at, shift }) => {
      const [dx, dy] = minus((now = at), from);
      factor = arm
        ? shareAlong(at, arm.from, arm.to) / shareAlong(from, arm.from, arm.to)
        : Math.exp((dx - dy) / 160);
      if (shift) factor = Math.round(factor * 10) / 10;
      if (Math.abs(factor) < LEAST_FACTOR) factor = LEAST_FACTOR;
      const factors: Point = arm ? [1, 1, 1] : [factor, factor, flat ? 1 : factor];
      if (arm) factors[arm.index] = factor;
      gesture.set(spots.flatMap(({ name }) => studio.scene.scaled(name, factors)));
    }),
    draw: (pen) => pen.label(now, `${Math.round(factor * 100)}%`),
  };
}

function drawArm(pen: Pen, { from, to, colour }: Arm, lit = false): void {
  pen.line([from, to], { stroke: colour, width: lit ? 3.5 : 2.5 });
  pen.shape({ fill: lit ? INK.plain : colour, stroke: colour }, (path) =>
    path.roundRect(to[0] - 5, to[1] - 5, 10, 10, 2),
  );
}

export const scaleTool: Tool = {
  id: 'scale',
  title: 'Scale',
  key: 'S',
  icon: Scaling,
  hint: 'Click a part, then drag an arm, or the middle to scale evenly. Shift goes in tenths.',
  aim(pointer, stage) {
    const spots = movable(stage);
    const lead = spots.at(-1);
    if (lead && isOnHub(pointer.at, lead)) {
      return {
        cursor: 'nesw-resize',
        draw: (pen) => drawHub(pen, lead.at, true),
        drag: ({ at }) => resize(spots, at, stage.flat),
      };
    }
    const arm = lead && armAt(pointer.at, ownArms(lead));
    if (!arm) return aimPastGizmo(pointer, stage, (all, at) => resize(all, at, stage.flat));
    return {
      cursor: 'grab',
      draw: (pen) => drawArm(pen, arm, true),
      drag: ({ at }) => resize(spots, at, stage.flat, arm),
    };
  },
  draw(pen, stage) {
    const lead = movable(stage).at(-1);
    if (!lead) return;
    for (const arm of ownArms(lead)) drawArm(pen, arm);
    drawHub(pen, lead.at, false);
  },
};
