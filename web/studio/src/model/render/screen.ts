import type { Look } from '#engine/studio';

/** A canvas, and a way to draw the character on it. */
export interface Screen {
  readonly kind: 'webgpu' | 'cpu';
  readonly canvas: HTMLCanvasElement;
  draw(look: Look): void;
  close(): void;
}

export function makeCanvas(): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  canvas.style.cssText = 'position: absolute; inset: 0; width: 100%; height: 100%';
  canvas.dataset.art = '';
  return canvas;
}
