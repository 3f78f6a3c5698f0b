/** Edits of clips and of their events, each one step of history. */
import { type Command, studio, useStudio } from '#model';
import { followRenaming } from './borrowed.ts';
import { type ClipEvent, clipOnShow, NO_KEYS, snapped, useTimeline } from './store.ts';

const NEW_CLIP_SECONDS = 2;

export function unusedClipName(stem: string): string {
  const taken = new Set(useStudio.getState().outline?.clips.map(({ name }) => name));
  let name = stem;
  for (let count = 2; taken.has(name); ++count) name = `${stem}_${count}`;
  return name;
}

/** Makes a clip, empty or as a copy of another, and asks for its name. */
export function addClip(copy?: string): void {
  const clip = unusedClipName(copy ?? 'clip');
  const length = copy === undefined ? NEW_CLIP_SECONDS : undefined;
  if (studio.run({ do: 'clip', clip, copy, length }, { label: 'New clip' })) return;
  studio.showClip(clip);
  studio.pause();
  useTimeline.setState({ isRenamingClip: true });
}

export function renameClip(clip: string, name: string): void {
  if (studio.run({ do: 'clip', clip, name }, { label: 'Rename clip' })) return;
  followRenaming(clip, name);
  if (useStudio.getState().clip !== name) studio.showClip(name);
}

export function selectEvent(event: ClipEvent | null): void {
  useTimeline.setState({ event, selected: NO_KEYS });
}

/** Either may be null, to add an event or to remove one. */
export function replacingEvent(old: ClipEvent | null, fresh: ClipEvent | null): Command[] {
  const clip = useStudio.getState().clip ?? '';
  return [
    ...(old ? [{ do: 'remove_event' as const, clip, ...old }] : []),
    ...(fresh ? [{ do: 'event' as const, clip, ...fresh }] : []),
  ];
}

export function replaceEvent(old: ClipEvent | null, fresh: ClipEvent | null): void {
  const label = !old ? 'Add event' : fresh ? 'Change event' : 'Delete event';
  if (!studio.run(replacingEvent(old, fresh), { label })) selectEvent(fresh);
}

export function addEvent(): void {
  studio.pause();
  replaceEvent(null, { name: 'event', time: snapped(useStudio.getState().time) });
}

export const isSameEvent = (a: ClipEvent, b: ClipEvent | null): boolean =>
  a.name === b?.name && Math.fround(a.time) === Math.fround(b.time);

/** Null once undo has taken it away. */
export function selectedEvent(): ClipEvent | null {
  const { event } = useTimeline.getState();
  return clipOnShow(useStudio.getState())?.events.find((each) => isSameEvent(each, event)) ?? null;
}
