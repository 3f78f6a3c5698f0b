import type { Vec2 } from '#engine';

export const ORIGIN: Vec2 = [0, 0];

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);
