import { session } from './core.ts';
import { getState, setState } from './store.ts';

/** A stall, as of a hidden tab, counts as this long at most. */
const LONGEST_FRAME = 0.1;

let requested = false;
/** When the last frame began, if it asked for another. */
let last: number | undefined;
let draw: (() => void) | undefined;
const listeners = new Set<() => void>();

/** Has the character stepped and drawn on the next frame, and for as long as it then moves. */
export function requestFrame(): void {
  if (requested) return;
  requested = true;
  requestAnimationFrame((now) => {
    requested = false;
    if (!getState().outline) return;
    const moving = step(Math.min(last === undefined ? 1 / 60 : (now - last) / 1000, LONGEST_FRAME));
    last = moving ? now : undefined;
    if (moving) requestFrame();
    draw?.();
    for (const listener of listeners) listener();
  });
}

/** All of a frame's work but drawing. It says whether anything is still moving. */
function step(seconds: number): boolean {
  const { playing: wasPlaying, speed, repeat, frame } = getState();
  const playing = wasPlaying && session().play(seconds * speed, repeat);
  const moving = playing || session().wait(seconds);
  setState({ playing, time: session().time(), frame: frame + 1 });
  return moving;
}

export const isFrameDue = (): boolean => requested;

export function onFrame(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function drawWith(drawer: typeof draw): void {
  draw = drawer;
}
