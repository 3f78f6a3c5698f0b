import { createStore, del, get, promisifyRequest } from 'idb-keyval';
import type { Bytes } from '#engine/studio';
import { session } from '../core.ts';
import { isMidGesture } from '../editing.ts';
import { notify, orThrow } from '../messages.ts';
import { getState, useStudio } from '../store.ts';
import type { StudioState } from '../types.ts';

/** Work that is kept in the browser. */
export interface Kept extends Pick<
  StudioState,
  'name' | 'savesTo' | 'fileVersion' | 'dirty' | 'mode' | 'clip' | 'playing'
> {
  rigz: Bytes;
}

/** Milliseconds from a change until it is saved, and how many times its own cost that is at least. */
const LEAST_DELAY = 300;
const DELAY_FOR_COST = 10;

const storage = createStore('rigwright', 'autosave');
let key = '';
let timer: number | undefined;
let cost = 0;
let warned = false;
/** False while storage lacks this tab's work: it has failed, or another tab has taken the place. */
let isKept = true;
const otherTabs = new BroadcastChannel('rigwright.autosave');

export function snapshot(): Kept {
  const { name, savesTo, fileVersion, dirty, mode, clip, playing } = getState();
  const { rigz } = orThrow(session().pack());
  return { rigz, name, savesTo, fileVersion, dirty, mode, clip, playing };
}

/** Commits at once, since a page that is closing does not live to see its request answered. */
function keep(work: Kept): Promise<unknown> {
  return storage('readwrite', (store) => {
    store.put(work, key);
    store.transaction.commit();
    return promisifyRequest(store.transaction);
  });
}

async function write(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  try {
    const start = performance.now();
    const written = getState().outline ? keep(snapshot()) : del(key, storage);
    cost = performance.now() - start;
    await written;
    otherTabs.postMessage(key);
    [isKept, warned] = [true, false];
  } catch (failure) {
    isKept = false;
    // Older work must not come back in place of what has since been saved to a file.
    if (!getState().dirty) void (async () => del(key, storage))().catch(() => undefined);
    const full = failure instanceof DOMException && failure.name === 'QuotaExceededError';
    const why = full ? 'is full' : 'cannot be used';
    if (!warned) {
      notify(
        'warning',
        `Autosave is off, as this browser's storage ${why}. Save your work to a file.`,
      );
    }
    warned = true;
  }
}

/** Later changes do not put a save off, or steady work would never be kept. */
function schedule(): void {
  timer ??= window.setTimeout(
    () => {
      timer = undefined;
      if (isMidGesture()) schedule();
      else void write();
    },
    Math.max(LEAST_DELAY, DELAY_FOR_COST * cost),
  );
}

/**
 * Keeps the open work from now on, and gives what was kept before. Each file that the program serves
 * has a place of its own.
 */
export async function startAutosave(place: string): Promise<Kept | undefined> {
  key = place;
  const kept = await (async () => get<Kept>(key, storage))().catch(() => undefined);
  useStudio.subscribe((now, before) => {
    const parts = ['outline', 'fileVersion', 'dirty', 'mode', 'clip'] as const;
    if (parts.some((part) => now[part] !== before[part])) schedule();
  });
  otherTabs.onmessage = ({ data }) => (isKept &&= data !== key);
  document.addEventListener('visibilitychange', () => {
    if (document.hidden && timer !== undefined) void write();
  });
  addEventListener('beforeunload', (event) => {
    if (!isKept && getState().dirty) event.preventDefault();
    if (timer !== undefined) void write();
  });
  return kept;
}
