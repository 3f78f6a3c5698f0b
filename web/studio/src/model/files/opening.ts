import type { Bytes, Outline } from '#engine/studio';
import { provided, session } from '../core.ts';
import { finishGesture } from '../editing.ts';
import { attempt, notify } from '../messages.ts';
import { markSaved, publish } from '../publish.ts';
import { getState, NOTHING_OPEN, setState } from '../store.ts';
import type { StudioState } from '../types.ts';
import { type Kept, snapshot } from './autosave.ts';
import { fetchExample } from './examples.ts';
import { bundle, nameOf } from './inputs.ts';
import { inBackground } from './jobs.ts';

/** Has `open` replace what the core holds. Work that was not saved can be brought back. */
function takePlace(open: () => void): void {
  finishGesture();
  const { outline, dirty } = getState();
  const earlier = outline && dirty ? snapshot() : undefined;
  open();
  getState().job?.cancel();
  provided.clear();
  markSaved(true);
  if (!earlier) return;
  notify('info', `${earlier.name} was closed with changes that were not saved.`, {
    label: 'Bring it back',
    run: () => void attempt(async () => restore(earlier)),
  });
}

function present(state: Partial<StudioState>): void {
  session().frame([]);
  publish({ ...NOTHING_OPEN, ...state });
}

/** Throws the core's message if it is no rig, and leaves what was open. */
function load(rigz: Bytes): void {
  takePlace(() => {
    const refusal = session().open(rigz);
    if (refusal) throw new Error(refusal);
  });
}

/** Opens a rig, and plays the clip that shows it best: its own gait, its idle, or else its first. */
export function adoptAndPlay(rigz: Bytes, state: Partial<StudioState>): void {
  load(rigz);
  const idle = session()
    .outline()
    .clips.find(({ name }) => name.toLowerCase() === 'idle');
  const clip = session().signatureClip() ?? idle?.name ?? null;
  present({ mode: 'animate', playing: true, clip, ...state });
}

export function restore({ rigz, dirty, ...state }: Kept): void {
  load(rigz);
  present(state);
  markSaved(!dirty);
}

export function showNotes(notes: readonly string[]): void {
  // The Character panel says when the body plan is unsure, beside the buttons that correct it.
  const shown = notes.filter((note) => !note.includes('--plan'));
  if (shown.length > 0) notify('warning', shown.join('\n'));
}

export async function open(files: readonly File[]): Promise<boolean> {
  const done = await attempt(async () => {
    const input = await bundle(files);
    const opened = await inBackground(`Opening ${nameOf(input)}`, (jobs, progress) =>
      jobs.open(input, progress),
    );
    if (!opened) return false;
    adoptAndPlay(opened.rigz, { name: opened.name });
    showNotes(opened.notes);
    return true;
  });
  return done ?? false;
}

export async function openExample(name: string): Promise<boolean> {
  const file = await attempt(() => fetchExample(name));
  return file !== null && open([file]);
}

export function openEmpty(space: Outline['space'] = '2d'): void {
  takePlace(() => session().openEmpty(space === '3d'));
  present({ name: 'untitled' });
}

export function close(): void {
  takePlace(() => session().openEmpty(false));
  setState({ ...NOTHING_OPEN, name: '', time: 0 });
}
