import { html, type TemplateResult } from 'lit-html';
import type { Engine, Mat4, Vec2 } from '#engine';
import { fixed } from './readouts.ts';

export const FOUR = [0, 1, 2, 3] as const;

export function entry(m: Mat4, row: number, column: number): number {
  return m[4 * column + row] ?? 0;
}

/** Where a matrix takes a point of the plane. */
export function carried(engine: Engine, m: Mat4, point: Vec2 = [0, 0]): Vec2 {
  const [x, y] = engine.carryPoint(m, [...point, 0]);
  return [x, y];
}

/** Two decimals, or none for a whole number, so that the entries that matter stand out. */
export function brief(value: number): string {
  return fixed(value).replace(/\.00$/, '');
}

export interface MatrixLook {
  /** A colour class for its name and brackets. */
  colour?: string;
  /** Lights an entry, or leaves it blank. */
  cell?(row: number, column: number): 'lit' | 'blank' | undefined;
}

/** A 4×4 matrix in brackets, under its name. */
export function matrix(
  name: string,
  m: Mat4,
  { colour = '', cell }: MatrixLook = {},
): TemplateResult {
  const show = (row: number, column: number): TemplateResult => {
    const look = cell?.(row, column);
    const text = look === 'blank' ? '·' : brief(entry(m, row, column));
    return html`<td class=${look ?? (text === '0' ? 'zero' : '')}>${text}</td>`;
  };
  return html`<table class="matrix number ${colour}" style="--tint: var(--${colour || 'accent'})">
    <caption>
      ${name}
    </caption>
    <tbody data-readout=${name}>
      ${FOUR.map(
        (row) =>
          html`<tr>
            ${FOUR.map((column) => show(row, column))}
          </tr>`,
      )}
    </tbody>
  </table>`;
}

/** Matrices with signs between them, given as strings. A line breaks only before a sign. */
export function equation(...parts: (TemplateResult | string)[]): TemplateResult {
  const terms = parts.flatMap((part, i) => {
    const before = parts[i - 1];
    const sign = typeof before === 'string' ? before : '';
    return typeof part === 'string'
      ? []
      : html`<div><span class="sign">${sign}</span>${part}</div>`;
  });
  return html`<div class="equation">${terms}</div>`;
}
