/** What the tools that add nodes share. */
import { type Command, type Pixel, type Point, studio } from '#model';
import { bearing, gap, polar } from '../stage/geometry.ts';
import type { Pen } from '../stage/pen.ts';
import type { Drag } from './tool.ts';

/** A stroke shorter than this, in pixels, was a slip. */
const SHORTEST = 8;

/** The first names of `stem1`, `stem2`… that are free. */
export function freshNames(stem: string): [string, string] {
  const after = (count: number): number =>
    studio.node(`${stem}${count + 1}`) ? after(count + 1) : count + 1;
  const first = after(0);
  return [`${stem}${first}`, `${stem}${after(first)}`];
}

/** Adds a control point at a place in the world. */
export function pointCommand(name: string, parent: string | null, world: Point): Command {
  const offset = studio.scene.toLocal(parent ?? '', world) ?? world;
  return { do: 'add', kind: 'point', name, parent: parent ?? undefined, offset };
}

/** Runs commands as one step, and selects what they made. */
export function make(label: string, commands: readonly Command[], made: string): void {
  if (studio.run(commands, { label }) === null) studio.select([made]);
}

/** Stretches a line from a pixel, with Shift at a multiple of 15°. Nothing is edited until it ends. */
export function rubberBand(
  from: Pixel,
  draw: (pen: Pen, to: Pixel) => void,
  end: (to: Pixel) => void,
): Drag {
  let to = from;
  return {
    move({ at, shift }) {
      to = shift ? polar(from, 15 * Math.round(bearing(from, at) / 15), gap(from, at)) : at;
    },
    draw: (pen) => draw(pen, to),
    end: () => gap(from, to) >= SHORTEST && end(to),
  };
}
