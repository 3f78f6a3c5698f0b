import type { ChainBone, Vec2 } from '#engine';
import { clamp, type Plane, svg, type TemplateResult } from '#kit';

export const BONES: readonly ChainBone[] = [
  { length: 3, angle: 115 },
  { length: 2.5, angle: -35 },
  { length: 2, angle: -30 },
  { length: 1.5, angle: -30 },
];

export const ROOT: Vec2 = [0, 0];

/** An item that the caller knows to be there. */
export function nth<T>(list: readonly T[], index: number): T {
  const item = list.at(index);
  if (item === undefined) throw new RangeError(`there is no item ${index}`);
  return item;
}

/** A point on its way between two of the solver's results, for animation. */
export function tween([x0, y0]: Vec2, [x1, y1]: Vec2, share: number): Vec2 {
  return [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
}

/** A tapered bone, which is thinner the further along the arm it is. */
export function bone(
  plane: Plane,
  from: Vec2,
  to: Vec2,
  index: number,
  style = '',
): TemplateResult {
  const [[x0, y0], [x1, y1]] = [plane.px(from), plane.px(to)];
  const length = Math.hypot(x1 - x0, y1 - y0);
  const turn = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
  const unit = clamp(plane.scale / 40, 0.65, 1);
  const [wide, narrow] = [(11 - 1.6 * index) * unit, (7.5 - 1.1 * index) * unit];
  return svg`<g class="ik-bone ${style}" transform="translate(${x0} ${y0}) rotate(${turn})">
    <path d="M0 ${-wide}L${length} ${-narrow}A1 1 0 0 1 ${length} ${narrow}L0 ${wide}A1 1 0 0 1 0 ${-wide}Z" />
    <circle r=${2.6 * unit} /><circle cx=${length} r=${2.6 * unit} />
  </g>`;
}

export function arm(plane: Plane, joints: readonly Vec2[], style: string): TemplateResult[] {
  return BONES.map((_, i) => bone(plane, nth(joints, i), nth(joints, i + 1), i, style));
}

/** The mount that the root belongs on. */
export function pedestal(plane: Plane): TemplateResult {
  const [x, y] = plane.px(ROOT);
  return svg`<path class="ik-pedestal" transform="translate(${x} ${y})" d="M-32 24H32M-23 24L-14 -4A14.7 14.7 0 0 1 14 -4L23 24Z" />`;
}
