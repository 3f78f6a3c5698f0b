import type { Pixel } from '#model';

/** These lie over art of any colour, so they do not follow the theme: each mark has a dark rim. */
export const INK = {
  plain: '#ffffff',
  rim: '#14161cb3',
  selected: '#3d8bff',
  hovered: '#a9ccff',
  point: '#ffb02e',
  ik: '#ff7a45',
  pin: '#ff5fa8',
  keep: '#35c76f',
  refuse: '#ff4d4f',
  axes: ['#f2555a', '#3ec46d', '#4c9aff'],
} as const;

export interface Style {
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
  /** False leaves out the dark rim under the stroke. */
  rim?: boolean;
}

/** A `#rrggbb` colour at some opacity. */
export const faded = (colour: string, opacity: number): string =>
  colour +
  Math.round(opacity * 255)
    .toString(16)
    .padStart(2, '0');

/** Draws on a canvas in CSS pixels. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  readonly #font = `500 11px ${getComputedStyle(document.body).fontFamily}`;
  width = 0;
  height = 0;

  constructor(canvas: HTMLCanvasElement) {
    const context = canvas.getContext('2d');
    if (!context) throw new Error('this browser has no 2D canvas');
    this.context = context;
  }

  /** Clears the canvas, and fits it to its box on the page. */
  start(width: number, height: number): void {
    const { context } = this;
    const [columns, rows] = [width, height].map((size) => Math.round(size * devicePixelRatio));
    if (context.canvas.width !== columns || context.canvas.height !== rows) {
      Object.assign(context.canvas, { width: columns, height: rows });
    }
    Object.assign(this, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    context.lineJoin = context.lineCap = 'round';
  }

  /** Paints the path that `trace` makes. */
  shape(style: Style, trace: (path: CanvasPath) => void): void {
    const { context } = this;
    const { fill, stroke, width = 1.5, dash = [], rim = true } = style;
    context.beginPath();
    trace(context);
    context.setLineDash(dash);
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (!stroke) return;
    if (rim) {
      context.strokeStyle = INK.rim;
      context.lineWidth = width + 1.5;
      context.stroke();
    }
    context.strokeStyle = stroke;
    context.lineWidth = width;
    context.stroke();
  }

  line(points: readonly Pixel[], style: Style): void {
    this.shape(style, (path) => points.forEach(([x, y]) => path.lineTo(x, y)));
  }

  polygon(points: readonly Pixel[], style: Style): void {
    this.shape(style, (path) => {
      points.forEach(([x, y]) => path.lineTo(x, y));
      path.closePath();
    });
  }

  circle([x, y]: Pixel, radius: number, style: Style): void {
    this.shape(style, (path) => path.arc(x, y, radius, 0, 2 * Math.PI));
  }

  dots(centres: readonly Pixel[], radius: number, fill: string): void {
    this.shape({ fill, stroke: INK.rim, width: 1, rim: false }, (path) => {
      for (const [x, y] of centres) {
        path.moveTo(x + radius, y);
        path.arc(x, y, radius, 0, 2 * Math.PI);
      }
    });
  }

  /** The mark of anything that can be dragged: a white disc in a coloured ring. */
  knob(at: Pixel, colour: string, radius = 4.5): void {
    this.circle(at, radius, { fill: INK.plain, stroke: colour, width: 2 });
  }

  /** A tag beside a place, kept within the canvas. */
  label(at: Pixel, text: string): void {
    const { context } = this;
    context.font = this.#font;
    const width = Math.min(context.measureText(text).width, 260) + 12;
    const x = Math.min(at[0] + 14, this.width - width - 4);
    const y = Math.max(at[1] - 30, 4);
    this.shape({ fill: '#14161ce6' }, (path) => path.roundRect(x, y, width, 20, 5));
    context.fillStyle = INK.plain;
    context.textBaseline = 'middle';
    context.fillText(text, x + 6, y + 10.5, width - 12);
  }

  faintly(opacity: number, draw: () => void): void {
    const before = this.context.globalAlpha;
    this.context.globalAlpha = before * opacity;
    draw();
    this.context.globalAlpha = before;
  }
}
