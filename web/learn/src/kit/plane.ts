import { html, svg, type TemplateResult } from 'lit-html';
import type { Vec2 } from '#engine';
import { clamp } from './numbers.ts';

/** The part of the plane that must be in view. */
export interface Extent {
  x: Vec2;
  y: Vec2;
}

const EDGE = 12;

const tenths = (value: number): number => Math.round(value * 10) / 10;

/**
 * Draws a y-up plane in an SVG whose units are CSS pixels, so lines and labels keep their size on any
 * screen. `style` is always a list of classes: a colour, and perhaps `thin`, `thick`, `dashed`,
 * `dotted` or `filled`.
 */
export class Plane {
  /** Pixels to a unit. */
  readonly scale: number;
  readonly height: number;

  constructor(
    readonly width: number,
    private readonly extent: Extent,
    tallest = 420,
  ) {
    const [across, up] = [extent.x[1] - extent.x[0], extent.y[1] - extent.y[0]];
    this.scale = Math.max(Math.min(width / across, tallest / up), 1e-6);
    this.height = Math.round(up * this.scale);
  }

  px([x, y]: Vec2): Vec2 {
    const { extent, scale } = this;
    return [
      this.width / 2 + (x - (extent.x[0] + extent.x[1]) / 2) * scale,
      (extent.y[1] - y) * scale,
    ];
  }

  /** The inverse of `px`, kept far enough inside the picture to be dragged back. */
  at([x, y]: Vec2): Vec2 {
    const inside = (value: number, size: number): number => clamp(value, EDGE, size - EDGE);
    const [originX, originY] = this.px([0, 0]);
    return [
      (inside(x, this.width) - originX) / this.scale,
      (originY - inside(y, this.height)) / this.scale,
    ];
  }

  /** The picture itself. `label` names it for a screen reader. */
  stage(label: string, ...content: unknown[]): TemplateResult {
    return html`<svg
      class="stage"
      width=${this.width}
      height=${this.height}
      role="group"
      aria-label=${label}
    >
      ${content}
    </svg>`;
  }

  /** Faint lines `step` apart, and the two axes. */
  grid(step = 1): TemplateResult {
    const [x, y] = this.px([0, 0]);
    const gap = step * this.scale;
    const lines = (origin: number, size: number): number[] =>
      Array.from({ length: Math.ceil(size / gap) + 1 }, (_, i) => (origin % gap) + i * gap);
    const path = [
      ...lines(x, this.width).map((at) => `M${at} 0V${this.height}`),
      ...lines(y, this.height).map((at) => `M0 ${at}H${this.width}`),
    ];
    return svg`<path class="grid" d=${path.join('')} /><path class="axis" d="M${x} 0V${this.height}M0 ${y}H${this.width}" />`;
  }

  line(points: readonly Vec2[], style = ''): TemplateResult {
    return svg`<polyline class="mark ${style}" points=${this.list(points)} />`;
  }

  polygon(points: readonly Vec2[], style = ''): TemplateResult {
    return svg`<polygon class="mark ${style}" points=${this.list(points)} />`;
  }

  circle(centre: Vec2, radius: number, style = ''): TemplateResult {
    const [x, y] = this.px(centre);
    return svg`<circle class="mark ${style}" cx=${x} cy=${y} r=${radius * this.scale} />`;
  }

  /** A solid spot, whose radius is in pixels. */
  dot(at: Vec2, style = '', radius = 4): TemplateResult {
    const [x, y] = this.px(at);
    return svg`<circle class="solid ${style}" cx=${x} cy=${y} r=${radius} />`;
  }

  arrow(from: Vec2, to: Vec2, style = ''): TemplateResult {
    const [[x0, y0], [x1, y1]] = [this.px(from), this.px(to)];
    const length = Math.hypot(x1 - x0, y1 - y0);
    const head = Math.min(12, length);
    const turn = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
    return svg`<g transform="translate(${x1} ${y1}) rotate(${turn})">
      <path class="mark ${style}" d="M${-length} 0H${-0.8 * head}" />
      <path class="solid ${style}" d="M0 0L${-head} ${0.42 * head}V${-0.42 * head}Z" />
    </g>`;
  }

  /** Text centred `offset` pixels right of and above a place. */
  label(at: Vec2, text: string, style = '', offset: Vec2 = [0, 0]): TemplateResult {
    const [x, y] = this.px(at);
    return svg`<text class="label ${style}" x=${x + offset[0]} y=${y - offset[1]}>${text}</text>`;
  }

  /** Points as an SVG `points` attribute. */
  list(points: readonly Vec2[]): string {
    return points.map((point) => this.px(point).map(tenths).join()).join(' ');
  }
}
