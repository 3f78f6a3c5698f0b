/** Geometry of the screen, for drawing handles and for finding the one under the pointer. */
import type { Pixel, Point } from '#model';
import { clamp } from '#ui';

export const gap = (a: Pixel, b: Pixel): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const plus = (a: Pixel, b: Pixel): Pixel => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Pixel, b: Pixel): Pixel => [a[0] - b[0], a[1] - b[1]];

export const between = (a: Pixel, b: Pixel, share: number): Pixel => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
];

/** Degrees anticlockwise from the right, as the eye sees them. */
export const bearing = (from: Pixel, to: Pixel): number =>
  (Math.atan2(from[1] - to[1], to[0] - from[0]) * 180) / Math.PI;

export function polar(centre: Pixel, degrees: number, radius: number): Pixel {
  const angle = (degrees * Math.PI) / 180;
  return [centre[0] + Math.cos(angle) * radius, centre[1] - Math.sin(angle) * radius];
}

/** The same direction, within half a turn of zero. */
export const wrapped = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);

/** How far along the line from `a` to `b` a pixel lies: 0 at `a` and 1 at `b`. */
export function shareAlong(at: Pixel, a: Pixel, b: Pixel): number {
  const [dx, dy] = minus(b, a);
  return ((at[0] - a[0]) * dx + (at[1] - a[1]) * dy) / (dx * dx + dy * dy || 1);
}

export const gapToSegment = (at: Pixel, a: Pixel, b: Pixel): number =>
  gap(at, between(a, b, clamp(shareAlong(at, a, b), 0, 1)));

export const gapToPath = (at: Pixel, path: readonly Pixel[]): number =>
  Math.min(...path.map((point, i) => gapToSegment(at, path[i - 1] ?? point, point)));

/** The item with the least measure, if that is within `reach`. Of equals, the last. */
export function nearest<T>(
  items: Iterable<T>,
  reach: number,
  measure: (item: T) => number,
): T | undefined {
  let found: T | undefined;
  for (const item of items) {
    const value = measure(item);
    if (value <= reach) [found, reach] = [item, value];
  }
  return found;
}

/** One of a list of `x y` pairs. */
export const pixelAt = (points: Float32Array, index: number): Pixel => [
  points[2 * index] ?? NaN,
  points[2 * index + 1] ?? NaN,
];

/** One of a list of `x y z` triples. */
export const pointAt = (points: Float32Array, index: number): Point => [
  points[3 * index] ?? NaN,
  points[3 * index + 1] ?? NaN,
  points[3 * index + 2] ?? NaN,
];

/** `from + step * times`. */
export const stepped = (from: Point, step: Point, times = 1): Point => [
  from[0] + step[0] * times,
  from[1] + step[1] * times,
  from[2] + step[2] * times,
];

/** Twice a triangle's area, positive if it is anticlockwise as the eye sees it. */
export const winding = (a: Pixel, b: Pixel, c: Pixel): number =>
  (b[1] - a[1]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[1] - a[1]);

/** Whether a pixel lies within a closed path. */
export function encloses(path: readonly Pixel[], at: Pixel): boolean {
  const crossings = path.filter((to, i) => {
    const from = path.at(i - 1) ?? to;
    return from[1] < at[1] !== to[1] < at[1] && winding(from, to, at) > 0 === from[1] < to[1];
  });
  return crossings.length % 2 === 1;
}

/** Even steps from one angle to another, fine enough to draw as a curve. */
export function sweep(from: number, to: number): number[] {
  const steps = Math.max(1, Math.ceil(Math.abs(to - from) / 5));
  return Array.from({ length: steps + 1 }, (_, i) => from + ((to - from) * i) / steps);
}
