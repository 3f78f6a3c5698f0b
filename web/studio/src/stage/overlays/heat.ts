/** A number at each vertex, shown as a colour on the art. */
import { studio } from '#model';
import type { Pen } from '../pen.ts';
import type { Stage } from '../stage.ts';
import { type HeatLayer, HeatSheet } from './heatSheet.ts';

/** Red, green, blue and opacity, from 0 to 1. It grows lighter all the way, so it reads in grey. */
const RAMP = [
  [24, 22, 66, 165],
  [112, 31, 160, 205],
  [214, 56, 108, 220],
  [250, 142, 38, 228],
  [252, 240, 110, 235],
];

export const HEAT_GRADIENT = `linear-gradient(to right, ${RAMP.map(
  ([r, g, b]) => `rgb(${r} ${g} ${b})`,
).join()})`;

const SHADES = new Uint32Array(
  Uint8ClampedArray.from({ length: 256 * 4 }, (_, i) => {
    const at = ((i >> 2) / 255) * (RAMP.length - 1);
    const [low, high] = [Math.floor(at), Math.ceil(at)].map((stop) => RAMP[stop]?.[i % 4] ?? 0);
    return (low ?? 0) + ((high ?? 0) - (low ?? 0)) * (at % 1);
  }).buffer,
);

let sheet: HeatSheet | undefined;
let shown: { stage: Stage; subject: string } | undefined;

/** Later layers cover earlier ones. `layers` is asked again only for a new frame or `subject`. */
export function drawHeat(pen: Pen, stage: Stage, subject: string, layers: () => HeatLayer[]): void {
  const [width, height] = [Math.ceil(pen.width), Math.ceil(pen.height)];
  if (width * height === 0) return;
  if (sheet?.canvas.width !== width || sheet.canvas.height !== height) {
    sheet = new HeatSheet(width, height, SHADES);
    shown = undefined;
  }
  if (shown?.stage !== stage || shown.subject !== subject)
    sheet.paint(layers(), studio.scene.towardsEye());
  shown = { stage, subject };
  pen.context.drawImage(sheet.canvas, 0, 0);
}
