import { writeScript } from '#engine/script';
import type { Bytes, Command } from '#engine/studio';
import { provided, session } from '../core.ts';
import { gestureEnded, replace, run, withoutPlace } from '../editing.ts';
import { attempt, orThrow } from '../messages.ts';
import { play, showClip } from '../playback.ts';
import { getState, setState } from '../store.ts';
import { camera, select } from '../view.ts';
import { bundle, load, nameOf, stemOf } from './inputs.ts';
import { inBackground } from './jobs.ts';
import { showNotes } from './opening.ts';

export async function provide(file: File): Promise<string> {
  const loaded = await attempt(() => load(file));
  if (loaded) provided.set(loaded.path, loaded.bytes);
  return loaded?.path ?? file.name;
}

export async function addArt(files: readonly File[], parent?: string): Promise<boolean> {
  const paths = await Promise.all(files.map(provide));
  const wasBare = getState().outline?.pictures.length === 0;
  const names: string[] = [];
  const commands = paths.map((file): Command => {
    let name = session().unusedName(stemOf(file));
    for (let n = 2; names.includes(name); n++) name = session().unusedName(`${stemOf(file)}_${n}`);
    names.push(name);
    return { do: 'add', kind: 'picture', name, file, parent };
  });
  if (run(commands, { label: 'Add art' })) return false;
  select(names);
  if (wasBare) camera.frame([]);
  return true;
}

type Rework<T> = (rigz: Bytes) => Promise<T | null>;

let lastRework: Promise<unknown> = Promise.resolve();
let cancellations = 0;

/**
 * Has a job change the rig, as one step of history. It waits for any before it, and gives null if it
 * or one of those is cancelled.
 */
function rework<T extends { rigz: Bytes }>(label: string, job: Rework<T>): Promise<T | null> {
  const [{ name }, earlier] = [getState(), cancellations];
  const isWanted = (): boolean => getState().name === name && cancellations === earlier;
  const work = async (): Promise<T | null> => {
    await gestureEnded();
    // The result would drop any edit that was made meanwhile, so then it is made again.
    while (isWanted()) {
      const { outline } = getState();
      const done = await job(orThrow(session().pack()).rigz);
      if (!done) {
        cancellations++;
        break;
      }
      await gestureEnded();
      if (getState().outline !== outline) continue;
      replace(done.rigz, label);
      return done;
    }
    return null;
  };
  const done = lastRework.then(work);
  lastRework = done.catch(() => undefined);
  return done;
}

export async function runInBackground(
  commands: Command | readonly Command[],
  label: string,
  files = provided,
): Promise<boolean> {
  const script = writeScript('do' in commands ? [commands] : commands);
  const done = await attempt(() =>
    rework(label, (rigz) =>
      inBackground(label, async (jobs, progress) => {
        const outcome = await jobs.edit(rigz, script, files, progress);
        return 'error' in outcome ? { error: withoutPlace(outcome.error) ?? '' } : outcome;
      }),
    ),
  );
  return done !== null;
}

export async function addMotion(files: readonly File[]): Promise<boolean> {
  const motion = await attempt(() => bundle(files));
  if (!motion) return false;
  const given = new Map([motion.main, ...motion.others].map(({ path, bytes }) => [path, bytes]));
  const before = getState().outline?.clips.map(({ name }) => name) ?? [];
  const retarget: Command = { do: 'retarget', file: motion.main.path, in_place: true };
  if (!(await runInBackground(retarget, 'Add motion', given))) return false;
  const added = getState().outline?.clips.find(({ name }) => !before.includes(name));
  if (added) showClip(added.name);
  play();
  return true;
}

export function repaint(files: readonly File[]): Promise<string[] | null> {
  return attempt(async () => {
    const art = await bundle(files);
    const done = await rework('Repaint', (rigz) =>
      inBackground(`Repainting from ${nameOf(art)}`, (jobs, progress) =>
        jobs.repaint(rigz, art, progress),
      ),
    );
    if (!done) return null;
    setState({ report: done.report });
    showNotes(done.notes);
    return done.report;
  });
}
