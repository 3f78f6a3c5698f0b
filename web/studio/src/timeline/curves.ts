/** Tracks as the curve editor draws them: one curve for each number that can be edited. */
import { type Key, studio, type Track, type Value } from '#model';
import { clamp } from '#ui';
import type { PlacedKey } from './keys.ts';
import type { Span } from './store.ts';

export interface Curve {
  track: Track;
  axis: number;
  label: string;
  /** A CSS colour. */
  colour: string;
}

export interface Spot {
  time: number;
  value: number;
}

/** What is dragged to shape the way into or out of a key. */
export interface Handle extends Spot {
  /** The key that it sticks out of. */
  anchor: Spot;
  /** The key that it changes, once it has been moved to a spot. */
  movedTo: (spot: Spot) => PlacedKey;
}

const isTurn = (track: Track): boolean => track.property === 'orientation';

/** A value in the numbers that are drawn, which for an orientation are three angles. */
export const drawn = (track: Track, value: Value): Value =>
  isTurn(track) ? studio.toAngles(value) : value;

export const heightOf = ({ track, axis }: Curve, key: Key): number =>
  drawn(track, key.value)[axis] ?? 0;

export function withHeight({ track, axis }: Curve, key: Key, height: number): Value {
  const value = drawn(track, key.value).with(axis, height);
  return isTurn(track) ? studio.fromAngles(value) : value;
}

const HUES = ['--accent', '--warning', '--violet', '--success', '--danger', '--muted'];

/** Tracks of one number take their colours from their `place` among those on show. */
export function curvesOf(track: Track, isFlat: boolean, place = 0): Curve[] {
  const components = Math.min(3, track.keys[0]?.value.length ?? 0);
  if (components === 1)
    return [{ track, axis: 0, label: track.channel, colour: `var(${HUES[place % HUES.length]})` }];
  const count =
    isFlat && (track.property === 'offset' || track.property === 'scale') ? 2 : components;
  return ['x', 'y', 'z'].slice(0, count).map((name, axis) => ({
    track,
    axis,
    label: `${track.channel}.${name}`,
    colour: `var(--axis-${name})`,
  }));
}

/** The range of heights that holds all of `heights`, and is never empty. */
export function rangeOf(heights: readonly number[]): Span {
  const from = heights.reduce((a, b) => Math.min(a, b), heights[0] ?? 0);
  const to = heights.reduce((a, b) => Math.max(a, b), from);
  return to - from < 1e-3 ? { from: from - 1, to: to + 1 } : { from, to };
}

const rounded = (number: number): number => Number(number.toFixed(4));

function easeHandles(curve: Curve, key: Key, start: Spot, end: Spot): Handle[] {
  const [run, rise] = [end.time - start.time, end.value - start.value];
  const [x1, y1, x2, y2] = key.ease;
  const eased = ({ time, value }: Spot, level: number): [number, number] => [
    rounded(clamp((time - start.time) / run, 0, 1)),
    // Between equal values there is no rise to take a share of.
    Math.abs(rise) < 1e-6 ? level : rounded((value - start.value) / rise),
  ];
  const withEase = (ease: Key['ease']): PlacedKey => ({
    track: curve.track,
    key: { ...key, ease },
  });
  const at = (x: number, y: number): Spot => ({
    time: start.time + x * run,
    value: start.value + y * rise,
  });
  return [
    { ...at(x1, y1), anchor: start, movedTo: (spot) => withEase([...eased(spot, y1), x2, y2]) },
    { ...at(x2, y2), anchor: end, movedTo: (spot) => withEase([x1, y1, ...eased(spot, y2)]) },
  ];
}

function slopeHandle(
  { track, axis }: Curve,
  key: Key,
  side: 'in' | 'out',
  anchor: Spot,
  reach: number,
): Handle {
  return {
    time: anchor.time + reach,
    value: anchor.value + (key[side][axis] ?? 0) * reach,
    anchor,
    movedTo: ({ time, value }) => {
      const run = reach * Math.max(0.1, (time - anchor.time) / reach);
      const slope = rounded((value - anchor.value) / run);
      // A key that is passed through smoothly stays so.
      const sides = key.in[axis] === key.out[axis] ? (['in', 'out'] as const) : [side];
      const slopes = Object.fromEntries(sides.map((each) => [each, key[each].with(axis, slope)]));
      return { track, key: { ...key, ...slopes } };
    },
  };
}

/** The two handles of the way from a key to the next, if its curve has any. */
export function handlesOf(curve: Curve, key: Key, next: Key): Handle[] {
  const start = { time: key.time, value: heightOf(curve, key) };
  const end = { time: next.time, value: heightOf(curve, next) };
  if (key.curve === 'bezier') return easeHandles(curve, key, start, end);
  if (key.curve !== 'cubic' || isTurn(curve.track)) return [];
  const third = (end.time - start.time) / 3;
  return [
    slopeHandle(curve, key, 'out', start, third),
    slopeHandle(curve, next, 'in', end, -third),
  ];
}
