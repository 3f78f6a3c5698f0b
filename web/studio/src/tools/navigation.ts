/** Moving the camera, which works the same with every tool. */
import { type Pixel, studio } from '#model';
import { clamp } from '#ui';
import { between, gap, minus } from '../stage/geometry.ts';
import type { Intent } from './tool.ts';

const DEGREES_A_PIXEL = 0.4;

export function steer(how: 'pan' | 'orbit'): Intent {
  return {
    cursor: 'grab',
    drag: ({ at: last }) => ({
      move({ at }) {
        const [dx, dy] = minus(at, last);
        last = at;
        if (how === 'pan') studio.camera.pan(dx, dy);
        else studio.camera.orbit(-dx * DEGREES_A_PIXEL, dy * DEGREES_A_PIXEL);
      },
    }),
  };
}

/** A trackpad gives itself away by sideways motion, and is believed until it falls still. */
let trackpadUntil = 0;

/** A wheel or a pinch zooms about the pointer, and two fingers on a trackpad pan. */
export function turnWheel(event: WheelEvent, at: Pixel): void {
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 24;
  if (event.deltaX !== 0 || event.timeStamp < trackpadUntil) trackpadUntil = event.timeStamp + 250;
  if (event.timeStamp < trackpadUntil && !event.ctrlKey) {
    studio.camera.pan(-event.deltaX * unit, -event.deltaY * unit);
    return;
  }
  const amount = event.deltaY * unit * (event.ctrlKey ? 0.01 : 0.002);
  studio.camera.zoom(Math.exp(-clamp(amount, -0.3, 0.3)), at);
}

/** One of two fingers has moved. */
export function pinch(from: Pixel, to: Pixel, other: Pixel): void {
  const middle = between(to, other, 0.5);
  studio.camera.pan(...minus(middle, between(from, other, 0.5)));
  studio.camera.zoom(Math.max(gap(to, other), 1) / Math.max(gap(from, other), 1), middle);
}
