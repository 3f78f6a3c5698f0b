import type { Bytes, Change, Command, Refusal } from '#engine/studio';
import { writeScript } from '#engine/script';
import { requestFrame } from './clock.ts';
import { session } from './core.ts';
import { notify } from './messages.ts';
import { publish } from './publish.ts';
import { getState, setState } from './store.ts';
import type { Gesture, RunOptions } from './types.ts';

let open: Gesture | undefined;
const waiting: (() => void)[] = [];

export const isMidGesture = (): boolean => open !== undefined;

export function finishGesture(): void {
  open?.commit();
}

/** Waits for the user to let go. */
export async function gestureEnded(): Promise<void> {
  while (open) await new Promise<void>((resolve) => waiting.push(resolve));
}

function closeGesture(): void {
  open = undefined;
  for (const resolve of waiting.splice(0)) resolve();
}

const capitalised = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

/** A script's line and command mean nothing to someone who wrote no script. */
export const withoutPlace = (refusal: Refusal): Refusal =>
  refusal && refusal.replace(/^command:\d+: (\w+: )?/, '');

/** Publishes an edit, and labels it if it made a step of history. */
function record(label: string): void {
  const { undo } = getState();
  publish(session().stepsToUndo() > undo.length ? { undo: [...undo, label], redo: [] } : {});
}

/** Writes channels at rest, or as keys at the playhead. */
function poseScript(changes: readonly Change[]): string {
  const { mode, clip, time } = getState();
  const values = changes.map(({ channel, value }) => ({ property: channel, value }));
  const moment = mode === 'animate' && clip !== null ? { clip, time } : {};
  return writeScript([{ do: 'pose', values, ...moment }]);
}

function report(refusal: Refusal): void {
  if (refusal) notify('error', withoutPlace(refusal) ?? '');
}

export function run(commands: Command | readonly Command[], options: RunOptions = {}): Refusal {
  finishGesture();
  const list = 'do' in commands ? [commands] : commands;
  const refusal = session().run(writeScript(list));
  if (!refusal) record(options.label ?? capitalised(list[0]?.do.replaceAll('_', ' ') ?? ''));
  if (!options.quiet) report(refusal);
  return withoutPlace(refusal);
}

/** Takes what a job has made of the rig, as one step of history. */
export function replace(rigz: Bytes, label: string): void {
  finishGesture();
  const refusal = session().replace(rigz);
  if (refusal) throw new Error(refusal);
  record(label);
}

export function begin(label: string): Gesture {
  finishGesture();
  session().beginGesture();
  session().takeHindrance();
  let posed = false;
  const apply = (how: 'run' | 'revise', commands: readonly Command[]): Refusal => {
    if (open !== gesture) return null;
    const refusal = session()[how](writeScript(commands));
    if (!refusal) publish({}, true);
    return withoutPlace(refusal);
  };
  const gesture: Gesture = {
    set(changes) {
      if (open !== gesture || changes.length === 0) return;
      if (getState().playing) setState({ playing: false });
      for (const { channel, value } of changes) session().hold(channel, value);
      posed = true;
      requestFrame();
    },
    preview: (commands) => apply('revise', commands),
    add: (commands) => apply('run', commands),
    commit() {
      if (open !== gesture) return;
      closeGesture();
      const { mode, autoKey } = getState();
      if (posed && (mode === 'setup' || autoKey)) {
        report(session().writeHeld(poseScript(session().held())));
      }
      report(session().takeHindrance());
      session().endGesture();
      record(label);
    },
    cancel() {
      if (open !== gesture) return;
      closeGesture();
      session().cancelGesture();
      publish();
    },
  };
  return (open = gesture);
}

export function set(changes: readonly Change[], label = 'Change'): void {
  const gesture = begin(label);
  gesture.set(changes);
  gesture.commit();
}

export function keyPose(channels: readonly string[] = getState().unkeyed): void {
  finishGesture();
  if (getState().mode !== 'animate') return;
  const held = session().held();
  const changes = channels.flatMap((channel) => {
    const value = held.find((each) => each.channel === channel)?.value ?? session().value(channel);
    return value ? [{ channel, value }] : [];
  });
  if (changes.length === 0) return;
  report(session().writeHeld(poseScript(changes)));
  for (const { channel, value } of held) {
    if (!channels.includes(channel)) session().hold(channel, value);
  }
  record('Key');
}

export function undo(): void {
  finishGesture();
  const { undo: done, redo: undone } = getState();
  session().undo();
  publish({ undo: done.slice(0, -1), redo: [...undone, ...done.slice(-1)] });
}

export function redo(): void {
  finishGesture();
  const { undo: done, redo: undone } = getState();
  session().redo();
  publish({ undo: [...done, ...undone.slice(-1)], redo: undone.slice(0, -1) });
}

export function checkExpression(channel: string, source: string): Refusal {
  return withoutPlace(
    session().check(writeScript([{ do: 'set', property: channel, expression: source }])),
  );
}
