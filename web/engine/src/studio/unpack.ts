// Long lists cross from the core as rows of numbers, which is many times faster than as objects.
import type { Key, Outline, Track } from './outline.ts';
import type { Pixel, PlacedNode, Point } from './scene.ts';
import type { PackedTrack } from './session.ts';

const CURVES = ['step', 'linear', 'bezier', 'cubic'] as const;
const KEY_ROW = 18;
const NODE_ROW = 6;

const unpacked = new WeakMap<object, Track | Track[]>();

function once<T extends Track | Track[]>(packed: object, unpack: () => T): T {
  if (!unpacked.has(packed)) unpacked.set(packed, unpack());
  return unpacked.get(packed) as T;
}

function unpackTrack({ components, keys, ...names }: PackedTrack): Track {
  const key = (_: unknown, index: number): Key => {
    const at = (column: number): number => keys[index * KEY_ROW + column] ?? 0;
    const four = (first: number): Key['ease'] => [
      at(first),
      at(first + 1),
      at(first + 2),
      at(first + 3),
    ];
    return {
      time: at(0),
      curve: CURVES[at(1)] ?? 'linear',
      value: four(2).slice(0, components),
      ease: four(6),
      in: four(10).slice(0, components),
      out: four(14).slice(0, components),
    };
  };
  return { ...names, keys: Array.from({ length: keys.length / KEY_ROW }, key) };
}

/** The same packed object always gives the same result. */
export function unpackTracks(tracks: PackedTrack[]): Track[] {
  return once(tracks, () => tracks.map((track) => once(track, () => unpackTrack(track))));
}

export function placedNodes({ nodes }: Outline, places: Float32Array): PlacedNode[] {
  return nodes.map(({ name }, index) => {
    const at = (column: number): number => places[index * NODE_ROW + column] ?? NaN;
    const world: Point = [at(0), at(1), at(2)];
    const pixel: Pixel | null = Number.isNaN(at(3)) ? null : [at(3), at(4)];
    return { name, world, at: pixel, shown: at(5) === 1 };
  });
}
