/** The fan through which IK may turn a selected bone, with a knob at each end. */
import { type Pixel, type Point, studio } from '#model';
import { clamp } from '#ui';
import { gap, nearest, stepped, sweep } from '../stage/geometry.ts';
import { faded, INK, type Pen } from '../stage/pen.ts';
import type { Spot, Stage } from '../stage/stage.ts';
import { arcOnScreen, WORLD_AXES } from './gizmo.ts';
import { angleMeter, gestureDrag } from './posing.ts';
import { limitOf } from './roles.ts';
import type { Drag, Intent } from './tool.ts';

interface Fan {
  bone: Spot;
  /** In the world, such that its angles run anticlockwise about it. */
  axis: Point;
  bounds: [number, number];
  /** From the least angle to the greatest. */
  rim: Pixel[];
}

const cross = ([a, b, c]: Point, [x, y, z]: Point): Point => [
  b * z - c * y,
  c * x - a * z,
  a * y - b * x,
];
const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const unit = (v: Point): Point => stepped([0, 0, 0], v, 1 / (Math.hypot(...v) || 1));

/** A swing's cone is shown by its section that faces the eye. */
function fanOf(bone: Spot, stage: Stage): Fan[] {
  const limit = limitOf(bone);
  if (!limit) return [];
  const [x, y, z] = studio.scene.axes(bone.name) ?? WORLD_AXES;
  const [hx = 0, hy = 0, hz = 0] = limit.hinge ?? [0, 0, 1];
  const hinge = stepped(stepped(stepped([0, 0, 0], x, hx), y, hy), z, hz);
  const handed = Math.sign(dot(cross(x, y), z));
  const axis = limit.angle ? unit(stepped([0, 0, 0], hinge, handed)) : studio.scene.towardsEye();
  const end = stage.shafts.find(({ owner }) => owner === bone)?.end;
  const v = unit(cross(axis, end ? stepped(end.world, bone.world, -1) : x));
  const swing = limit.swing ?? 180;
  const bounds = limit.angle ?? [-swing, swing];
  // Bounds count from the rest pose, which IK may have left.
  const turned =
    (studio.scene.value(`${bone.name}.rotate`)?.[0] ?? 0) - (bone.values.rotate?.[0] ?? 0);
  const angles = sweep(...bounds).map((angle) => angle - turned * Math.sign(hz));
  return [{ bone, axis, bounds, rim: arcOnScreen(bone.world, cross(v, axis), v, angles) }];
}

const fansOf = (stage: Stage): Fan[] => stage.selected.flatMap((spot) => fanOf(spot, stage));

const knobsOf = (fan: Fan): { fan: Fan; end: 0 | 1; at: Pixel }[] =>
  ([0, 1] as const).map((end) => ({ fan, end, at: fan.rim.at(-end) ?? fan.bone.at }));

function dragLimit({ bone, axis, bounds }: Fan, end: 0 | 1, from: Pixel): Drag {
  const angleAt = angleMeter(from, bone.world, axis);
  const limit = limitOf(bone);
  let [text, now] = ['', from];
  return {
    ...gestureDrag('Change limit', (gesture, pointer) => {
      const value = Math.round(bounds[end] + angleAt(pointer));
      const angle = end
        ? [bounds[0], clamp(value, bounds[0], 360)]
        : [clamp(value, -360, bounds[1]), bounds[1]];
      const swing = clamp(end ? value : -value, 0, 180);
      [text, now] = [
        limit?.angle ? `${angle.map(Math.round).join('° to ')}°` : `${swing}°`,
        pointer.at,
      ];
      gesture.preview([
        { do: 'limit', bone: bone.name, ...limit, ...(limit?.angle ? { angle } : { swing }) },
      ]);
    }),
    draw: (pen) => pen.label(now, text),
  };
}

export function aimAtLimitHandle(at: Pixel, stage: Stage): Intent | undefined {
  const knob = nearest(fansOf(stage).flatMap(knobsOf), 8, (each) => gap(at, each.at));
  return (
    knob && {
      cursor: 'grab',
      hint: 'Drag to set how far IK may turn the bone.',
      draw: (pen) => pen.knob(knob.at, INK.selected, 6),
      drag: (start) => dragLimit(knob.fan, knob.end, start.at),
    }
  );
}

export function drawLimits(pen: Pen, stage: Stage): void {
  for (const fan of fansOf(stage)) {
    pen.polygon([fan.bone.at, ...fan.rim], { fill: faded(INK.ik, 0.22), stroke: INK.ik, width: 1 });
    for (const { at } of knobsOf(fan)) pen.knob(at, INK.ik);
  }
}
