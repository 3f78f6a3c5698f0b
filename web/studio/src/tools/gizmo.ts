/** What the move, rotate and scale handles share. */
import { type Pixel, type Point, studio } from '#model';
import { gap, gapToSegment, nearest, stepped } from '../stage/geometry.ts';
import { INK, type Pen } from '../stage/pen.ts';
import type { Spot, Stage } from '../stage/stage.ts';
import { background, choosing, moverAt } from './selection.ts';
import type { Drag, Intent, Pointer } from './tool.ts';

/** In CSS pixels. */
export const GIZMO_SIZE = 64;
export const GIZMO_REACH = 8;

export const WORLD_AXES: [Point, Point, Point] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export interface Arm {
  index: number;
  axis: Point;
  colour: string;
  from: Pixel;
  to: Pixel;
}

/** One for each axis that does not point at the eye. */
export function armsOf(spot: Spot, axes: readonly Point[]): Arm[] {
  const length = GIZMO_SIZE * studio.scene.pixelSize(spot.world);
  return axes.flatMap((axis, index) => {
    const to = studio.scene.project(stepped(spot.world, axis, length));
    if (!to || gap(to, spot.at) < GIZMO_SIZE / 4) return [];
    return { index, axis, colour: INK.axes[index] ?? INK.plain, from: spot.at, to };
  });
}

export const armAt = (at: Pixel, arms: readonly Arm[]): Arm | undefined =>
  nearest(arms, GIZMO_REACH, ({ from, to }) => gapToSegment(at, from, to));

/** An arc about `centre`, from the direction `u` at 0° to `v` at 90°, as it lies on the screen. */
export function arcOnScreen(centre: Point, u: Point, v: Point, angles: number[]): Pixel[] {
  const radius = GIZMO_SIZE * studio.scene.pixelSize(centre);
  return angles.flatMap((degrees) => {
    const angle = (degrees * Math.PI) / 180;
    const place = stepped(
      stepped(centre, u, radius * Math.cos(angle)),
      v,
      radius * Math.sin(angle),
    );
    const at = studio.scene.project(place);
    return at ? [at] : [];
  });
}

export const isOnHub = (at: Pixel, spot: Spot): boolean => gap(at, spot.at) < 11;

export function drawHub(pen: Pen, [x, y]: Pixel, lit: boolean): void {
  const style = { fill: lit ? INK.hovered : INK.plain, stroke: INK.selected, width: 2 };
  pen.shape(style, (path) => path.roundRect(x - 6, y - 6, 12, 12, 3));
}

/** Away from the handles, a click selects, and a drag selects and does the tool's plainest job. */
export function aimPastGizmo(
  pointer: Pointer,
  stage: Stage,
  begin: (spots: Spot[], from: Pixel) => Drag,
): Intent {
  const spot = moverAt(pointer.at, stage);
  if (!spot) return background(pointer, stage);
  return {
    ...choosing(spot.name),
    cursor: 'grab',
    drag({ at }) {
      studio.select([spot.name]);
      return begin([spot], at);
    },
  };
}
