export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

/** The least of 1, 2, 5, 10, 20… that is at least `size`. */
export function roundStep(size: number): number {
  const decade = 10 ** Math.floor(Math.log10(size));
  return decade * ([1, 2, 5].find((step) => step * decade >= size) ?? 10);
}
