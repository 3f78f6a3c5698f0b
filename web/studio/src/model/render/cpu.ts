import type { Look, Session } from '#engine/studio';
import { makeCanvas, type Screen } from './screen.ts';

/** Milliseconds that a moving frame may take, and the fewest pixels to a CSS pixel that buys. */
const BUDGET = 24;
const LEAST_DENSITY = 0.5;
/** Milliseconds after the last frame at which a coarse one is drawn again in full. */
const SHARPEN_AFTER = 150;

/** The core's rasteriser. Where it cannot keep up, it draws coarsely until the picture is still. */
export function openCpuScreen(session: Session): Screen {
  const canvas = makeCanvas();
  const context = canvas.getContext('2d');
  let affordable = 1;
  let timer: number | undefined;

  const paint = (look: Look): void => {
    const { width, height, left, top, columns, pixels } = session.paint(look);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context?.clearRect(0, 0, width, height);
    if (pixels.length === 0) return;
    context?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), columns), left, top);
  };

  return {
    kind: 'cpu',
    canvas,
    draw(look) {
      clearTimeout(timer);
      // In quarters, so that the canvas is not resized on every frame.
      const density = Math.min(Math.round(4 * affordable) / 4, look.density);
      const start = performance.now();
      paint({ ...look, density });
      const fitting = density * Math.sqrt(BUDGET / Math.max(performance.now() - start, 1));
      affordable += (Math.min(Math.max(fitting, LEAST_DENSITY), look.density) - affordable) / 10;
      if (density < look.density) timer = window.setTimeout(() => paint(look), SHARPEN_AFTER);
    },
    close: () => clearTimeout(timer),
  };
}
