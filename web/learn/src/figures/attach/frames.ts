import type { Engine, Mat4, Vec2 } from '#engine';
import { carried, type Plane } from '#kit';

/** A group is invisible, so it is drawn as its two axes and the square between them. */
export function drawFrame(engine: Engine, plane: Plane, world: Mat4, colour: string): unknown[] {
  const at = (x: number, y: number): Vec2 => carried(engine, world, [x, y]);
  const origin = at(0, 0);
  return [
    plane.polygon([origin, at(0.5, 0), at(0.5, 0.5), at(0, 0.5)], `${colour} thin filled`),
    plane.arrow(origin, at(1, 0), colour),
    plane.arrow(origin, at(0, 1), colour),
    plane.dot(origin, colour),
  ];
}
