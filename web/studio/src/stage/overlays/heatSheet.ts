import type { PlacedMesh, Point } from '#model';
import { forEachTriangle } from './art.ts';

export interface HeatLayer {
  mesh: PlacedMesh;
  /** From 0 to 1. Those left out are 0. */
  values: Float32Array;
}

/** In whole pixels, with both ends. */
interface Patch {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Painting moves art at rest by a rounding error, which is far less than this many pixels. */
const UNMOVED = 0.01;

const same = (a: ArrayLike<number>, b: ArrayLike<number>): boolean => {
  for (let i = 0; i < a.length; i++)
    if (!(Math.abs((a[i] ?? 0) - (b[i] ?? 0)) < UNMOVED)) return false;
  return a.length === b.length;
};

/** Where values differ between two states of the art, or undefined if the art itself has moved. */
function changedPatch(
  layers: readonly HeatLayer[],
  before: readonly HeatLayer[],
): Patch | undefined {
  if (layers.length !== before.length) return undefined;
  const patch = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [i, { mesh, values }] of layers.entries()) {
    const old = before[i];
    if (!old || !same(mesh.points, old.mesh.points) || !same(mesh.triangles, old.mesh.triangles)) {
      return undefined;
    }
    const was = old.values;
    forEachTriangle(mesh, (a, b, c) => {
      if (values[a] === was[a] && values[b] === was[b] && values[c] === was[c]) return;
      for (const vertex of [a, b, c]) {
        const [x = NaN, y = NaN] = mesh.points.subarray(2 * vertex, 2 * vertex + 2);
        if (x < patch.left + 1) patch.left = Math.floor(x) - 1;
        if (y < patch.top + 1) patch.top = Math.floor(y) - 1;
        if (x > patch.right) patch.right = Math.ceil(x);
        if (y > patch.bottom) patch.bottom = Math.ceil(y);
      }
    });
  }
  return patch;
}

/** A canvas cannot blend three colours across a triangle, nor hide one behind another. */
export class HeatSheet {
  readonly canvas: OffscreenCanvas;
  readonly #width: number;
  readonly #shades: Uint32Array;
  readonly #image: ImageData;
  readonly #pixels: Uint32Array;
  readonly #nearness: Float32Array;
  #layers: readonly HeatLayer[] = [];

  /** `shades` are 256 pixels, for the values from 0 to 1. */
  constructor(width: number, height: number, shades: Uint32Array) {
    this.canvas = new OffscreenCanvas(width, height);
    this.#width = width;
    this.#shades = shades;
    this.#image = new ImageData(width, height);
    this.#pixels = new Uint32Array(this.#image.data.buffer);
    this.#nearness = new Float32Array(width * height);
  }

  /** Under a brush, only the patch that has changed is painted again. */
  paint(layers: readonly HeatLayer[], towardsEye: Point): void {
    const { width, height } = this.canvas;
    const wanted = changedPatch(layers, this.#layers) ?? {
      left: 0,
      top: 0,
      right: width,
      bottom: height,
    };
    this.#layers = layers;
    const [left, right] = [Math.max(wanted.left, 0), Math.min(wanted.right, width - 1)];
    const [top, bottom] = [Math.max(wanted.top, 0), Math.min(wanted.bottom, height - 1)];
    if (left > right || top > bottom) return;
    for (let row = top * width; row <= bottom * width; row += width) {
      this.#pixels.fill(0, row + left, row + right + 1);
      this.#nearness.fill(-Infinity, row + left, row + right + 1);
    }
    for (const layer of layers) this.#fill(layer, towardsEye, { left, top, right, bottom });
    this.canvas
      .getContext('2d')
      ?.putImageData(this.#image, 0, 0, left, top, right - left + 1, bottom - top + 1);
  }

  #fill({ mesh, values }: HeatLayer, [ex, ey, ez]: Point, patch: Patch): void {
    const { points, world } = mesh;
    const [pixels, nearness, shades, width] = [
      this.#pixels,
      this.#nearness,
      this.#shades,
      this.#width,
    ];
    const xOf = (v: number): number => (points[2 * v] ?? NaN) - 0.5;
    const yOf = (v: number): number => (points[2 * v + 1] ?? NaN) - 0.5;
    const zOf = (v: number): number =>
      (world[3 * v] ?? 0) * ex + (world[3 * v + 1] ?? 0) * ey + (world[3 * v + 2] ?? 0) * ez;
    forEachTriangle(mesh, (a, b, c) => {
      const top = Math.max(Math.ceil(Math.min(yOf(a), yOf(b), yOf(c))), patch.top);
      const bottom = Math.min(Math.max(yOf(a), yOf(b), yOf(c)), patch.bottom);
      if (!(top <= bottom)) return;
      const left = Math.max(Math.ceil(Math.min(xOf(a), xOf(b), xOf(c))), patch.left);
      const right = Math.min(Math.max(xOf(a), xOf(b), xOf(c)), patch.right);
      if (!(left <= right)) return;
      const [ax, ay, az, shade] = [xOf(a), yOf(a), zOf(a), values[a] ?? 0];
      const [bx, by, bz, bShade] = [
        xOf(b) - ax,
        yOf(b) - ay,
        zOf(b) - az,
        (values[b] ?? 0) - shade,
      ];
      const [cx, cy, cz, cShade] = [
        xOf(c) - ax,
        yOf(c) - ay,
        zOf(c) - az,
        (values[c] ?? 0) - shade,
      ];
      const scale = 1 / (bx * cy - by * cx);
      if (!Number.isFinite(scale)) return;
      for (let y = top; y <= bottom; y++) {
        for (let x = left; x <= right; x++) {
          const u = ((x - ax) * cy - (y - ay) * cx) * scale;
          const v = ((y - ay) * bx - (x - ax) * by) * scale;
          if (u < -1e-6 || v < -1e-6 || u + v > 1 + 1e-6) continue;
          const at = y * width + x;
          const z = az + bz * u + cz * v;
          if (z < (nearness[at] ?? 0)) continue;
          nearness[at] = z;
          pixels[at] = shades[(255 * (shade + bShade * u + cShade * v) + 0.5) | 0] ?? 0;
        }
      }
    });
  }
}
