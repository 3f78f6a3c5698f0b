import { html, svg, type TemplateResult } from 'lit-html';
import type { Engine, Vec2, Vec3 } from '#engine';
import { ARROWS, MOVED, whileHeld } from './handle.ts';
import { clamp } from './numbers.ts';
import type { Plane } from './plane.ts';

/** Where the camera stands, in degrees around the z axis and above the horizon. */
export interface Orbit {
  around: number;
  above: number;
}

export type Paint = readonly [red: number, green: number, blue: number];

/** Solids are lit, so they keep one colour in both schemes. */
export const PAINTS = {
  red: [232, 84, 84],
  green: [58, 178, 108],
  blue: [72, 136, 240],
  orange: [244, 156, 56],
  ivory: [250, 244, 230],
  steel: [160, 166, 178],
} as const satisfies Record<string, Paint>;

/** A nearly flat quad, seen only from the side where its corners run anticlockwise. */
export interface Face {
  corners: readonly [Vec3, Vec3, Vec3, Vec3];
  paint: Paint;
}

const DEGREES_PER_PIXEL = 0.45;
const DEGREES_PER_KEY = 6;
/** From the upper left, in the camera's space. */
const LIGHT: Vec3 = [-0.35, 0.6, 0.72];

const inner = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** Draws a z-up space on a `Plane`, through a camera that the reader can swing around it. */
export class Space {
  private readonly basis: readonly [right: Vec3, up: Vec3, back: Vec3];

  constructor(
    engine: Engine,
    readonly plane: Plane,
    private readonly orbit: Orbit,
  ) {
    const camera = engine.fromEuler([90 - orbit.above, 0, orbit.around]);
    const turned = (v: Vec3): Vec3 => engine.rotate(camera, v);
    this.basis = [turned([1, 0, 0]), turned([0, 1, 0]), turned([0, 0, 1])];
  }

  /** Where a point falls on the plane. */
  flat(point: Vec3): Vec2 {
    return [inner(point, this.basis[0]), inner(point, this.basis[1])];
  }

  line(points: readonly Vec3[], style = ''): TemplateResult {
    return this.plane.line(
      points.map((point) => this.flat(point)),
      style,
    );
  }

  arrow(from: Vec3, to: Vec3, style = ''): TemplateResult {
    return this.plane.arrow(this.flat(from), this.flat(to), style);
  }

  label(at: Vec3, text: string, style = '', offset?: Vec2): TemplateResult {
    return this.plane.label(this.flat(at), text, style, offset);
  }

  /** Lights the faces that look at the camera, and paints them from back to front. */
  solid(faces: readonly Face[]): TemplateResult {
    const [right, up, back] = this.basis;
    const seen = (point: Vec3): Vec3 => [inner(point, right), inner(point, up), inner(point, back)];
    const shown = faces.flatMap(({ corners, paint }) => {
      const [a, b, c, d] = [seen(corners[0]), seen(corners[1]), seen(corners[2]), seen(corners[3])];
      const [ux, uy, uz] = [c[0] - a[0], c[1] - a[1], c[2] - a[2]];
      const [vx, vy, vz] = [d[0] - b[0], d[1] - b[1], d[2] - b[2]];
      const normal: Vec3 = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
      if (normal[2] <= 0) return [];
      const light = 0.72 + (0.28 * inner(normal, LIGHT)) / Math.hypot(...normal);
      return {
        depth: a[2] + b[2] + c[2] + d[2],
        points: this.plane.list([a, b, c, d].map(([x, y]) => [x, y])),
        colour: `rgb(${paint.map((channel) => Math.round(channel * light)).join(' ')})`,
      };
    });
    shown.sort((a, b) => a.depth - b.depth);
    return svg`<g class="faces">${shown.map(({ points, colour }) => svg`<polygon points=${points} color=${colour} />`)}</g>`;
  }

  /** The picture itself. Dragging it, or the arrow keys, swing the camera. */
  stage(label: string, ...content: unknown[]): TemplateResult {
    return html`<svg
      class="stage orbit"
      width=${this.plane.width}
      height=${this.plane.height}
      tabindex="0"
      role="application"
      aria-roledescription="view that turns"
      aria-label=${label}
      @pointerdown=${(press: PointerEvent) => this.grab(press)}
      @keydown=${(event: KeyboardEvent) => this.nudge(event)}
    >
      ${content}
    </svg>`;
  }

  private swing(stage: EventTarget | null, right: number, up: number): void {
    this.orbit.around -= right;
    this.orbit.above = clamp(this.orbit.above - up, -85, 85);
    stage?.dispatchEvent(new Event(MOVED, { bubbles: true }));
  }

  private nudge(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    this.swing(event.currentTarget, arrow[0] * DEGREES_PER_KEY, arrow[1] * DEGREES_PER_KEY);
  }

  private grab(press: PointerEvent): void {
    const stage = press.currentTarget as SVGElement;
    let last = press;
    const follow = (move: PointerEvent): void => {
      const [right, up] = [move.clientX - last.clientX, last.clientY - move.clientY];
      last = move;
      this.swing(stage, right * DEGREES_PER_PIXEL, up * DEGREES_PER_PIXEL);
    };
    whileHeld(stage, press, follow);
  }
}

/** The quads between neighbouring loops of `around` points, each loop anticlockwise as seen from the next. */
export function loft(
  points: readonly Vec3[],
  around: number,
  paintOf: (loop: number, side: number) => Paint,
): Face[] {
  const at = (loop: number, side: number): Vec3 =>
    points[loop * around + (side % around)] ?? [0, 0, 0];
  return Array.from({ length: points.length - around }, (_, i) => {
    const [loop, side] = [Math.floor(i / around), i % around];
    return {
      corners: [at(loop, side), at(loop, side + 1), at(loop + 1, side + 1), at(loop + 1, side)],
      paint: paintOf(loop, side),
    };
  });
}
