import { clamp, roundStep } from '#ui';
import type { Span } from './store.ts';

/** Maps a range of numbers onto pixels, and back. */
export interface Scale extends Span {
  pixelOf: (value: number) => number;
  valueAt: (pixel: number) => number;
  /** Pixels to a unit; negative if they run the other way. */
  slope: number;
}

export function scaleOf({ from, to }: Span, start: number, end: number): Scale {
  const slope = (end - start) / (to - from) || 1;
  return {
    from,
    to,
    slope,
    pixelOf: (value) => start + (value - from) * slope,
    valueAt: (pixel) => from + (pixel - start) / slope,
  };
}

/** A span after a turn of the wheel, with `pivot` staying put and its length kept within `lengths`. */
export function zoomed({ from, to }: Span, pivot: number, turn: number, lengths: Span): Span {
  const length = clamp((to - from) * Math.exp(turn / 400), lengths.from, lengths.to);
  const start = pivot - ((pivot - from) * length) / (to - from);
  return { from: start, to: start + length };
}

/** Round numbers across a scale and a little past its ends, at least `gap` pixels apart. */
export function ticksOf({ from, to, slope }: Scale, gap: number): number[] {
  const step = roundStep(gap / Math.abs(slope));
  const first = Math.floor(from / step);
  const count = Math.ceil(to / step) - first + 1;
  return Array.from({ length: count }, (_, index) =>
    Number(((first + index) * step).toPrecision(10)),
  );
}

/** Where a pointer is within an element. */
export function pointIn(
  element: Element,
  event: { clientX: number; clientY: number },
): [number, number] {
  const { left, top } = element.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** Path data for a key's diamond. */
export const diamond = (x: number, y: number, radius: number): string =>
  `M${x.toFixed(1)} ${(y - radius).toFixed(1)}l${radius} ${radius} ${-radius} ${radius} ${-radius} ${-radius}z`;
