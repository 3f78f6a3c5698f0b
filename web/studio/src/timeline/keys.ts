/** Edits of the keys of the clip on show, each one step of history. */
import { type Command, type Key, studio, type Track, useStudio } from '#model';
import { NO_KEYS, useTimeline } from './store.ts';

export interface PlacedKey {
  track: Track;
  key: Key;
}

/** The core keeps times as 32-bit floats, so a time that is sent comes back as this one. */
export const idOf = (channel: string, time: number): string => `${Math.fround(time)}@${channel}`;

export const keysOf = (tracks: readonly Track[]): PlacedKey[] =>
  tracks.flatMap((track) => track.keys.map((key) => ({ track, key })));

export const idsOf = (keys: readonly PlacedKey[]): string[] =>
  keys.map(({ track, key }) => idOf(track.channel, key.time));

export function selectedKeys(): PlacedKey[] {
  const { selected } = useTimeline.getState();
  if (selected.size === 0) return [];
  return keysOf(useStudio.getState().tracks).filter(({ track, key }) =>
    selected.has(idOf(track.channel, key.time)),
  );
}

export function selectKeys(ids: Iterable<string>): void {
  useTimeline.setState({ selected: new Set(ids), event: null });
}

/** What a press on keys does to the selection: Shift toggles them, and any of it can be dragged. */
export function pressKeys(ids: readonly string[], isToggling: boolean): void {
  const { selected } = useTimeline.getState();
  const areSelected = ids.every((id) => selected.has(id));
  if (!isToggling) selectKeys(areSelected ? selected : ids);
  else if (areSelected) selectKeys([...selected].filter((id) => !ids.includes(id)));
  else selectKeys([...selected, ...ids]);
}

const clipName = (): string => useStudio.getState().clip ?? '';

export function writeKey({ track, key }: PlacedKey): Command {
  const ease = key.curve === 'bezier' ? key.ease : undefined;
  return { do: 'key', clip: clipName(), property: track.channel, ...key, ease };
}

function eraseKey({ track, key }: PlacedKey): Command {
  return { do: 'remove_key', clip: clipName(), property: track.channel, time: key.time };
}

export const changed = (
  keys: readonly PlacedKey[],
  change: (placed: PlacedKey) => Partial<Key>,
): PlacedKey[] => keys.map((placed) => ({ ...placed, key: { ...placed.key, ...change(placed) } }));

export const earliestOf = (keys: readonly PlacedKey[]): number =>
  keys.reduce((least, { key }) => Math.min(least, key.time), Infinity);

/** The keys `by` seconds later, or as much earlier as the start of the clip allows. */
export function delayed(keys: readonly PlacedKey[], by: number): PlacedKey[] {
  const shift = Math.max(by, -earliestOf(keys));
  return changed(keys, ({ key }) => ({ time: Number((key.time + shift).toFixed(6)) }));
}

/** Puts `fresh` in place of `old`. Erasing goes last, so that no track empties and loses its row. */
function replacing(old: readonly PlacedKey[], fresh: readonly PlacedKey[]): Command[] {
  const momentOf = ({ track, key }: PlacedKey, by = 0): string =>
    `${Math.round(key.time * 1e4) + by}@${track.channel}`;
  const written = new Set(fresh.flatMap((placed) => [-1, 0, 1].map((by) => momentOf(placed, by))));
  return [
    ...fresh.map(writeKey),
    ...old.filter((key) => !written.has(momentOf(key))).map(eraseKey),
  ];
}

export function replaceKeys(old: PlacedKey[], fresh: PlacedKey[], label: string): void {
  if (!studio.run(replacing(old, fresh), { label })) selectKeys(idsOf(fresh));
}

export interface KeyDrag {
  /** The keys as they were when it began. */
  keys: PlacedKey[];
  show: (fresh: PlacedKey[]) => void;
  end: () => void;
  cancel: () => void;
}

/** Starts changing the selected keys, or copies of them, with the result on show all the while. */
export function dragKeys(label: string, isCopy = false): KeyDrag {
  const keys = selectedKeys();
  const gesture = studio.begin(label);
  return {
    keys,
    show: (fresh) => {
      if (!gesture.preview(replacing(isCopy ? [] : keys, fresh))) selectKeys(idsOf(fresh));
    },
    end: () => gesture.commit(),
    cancel: () => {
      gesture.cancel();
      selectKeys(idsOf(keys));
    },
  };
}

export function removeSelectedKeys(): void {
  if (studio.run(selectedKeys().map(eraseKey), { label: 'Delete keys' })) return;
  useTimeline.setState({ selected: NO_KEYS });
}

/** The slope from the key before to the key after, which is level at a track's ends. */
function throughSlope({ track, key }: PlacedKey): number[] {
  const index = track.keys.indexOf(key);
  const [before, after] = [track.keys[index - 1], track.keys[index + 1]];
  return key.value.map((_, axis) =>
    before && after && track.property !== 'orientation'
      ? ((after.value[axis] ?? 0) - (before.value[axis] ?? 0)) / (after.time - before.time)
      : 0,
  );
}

export function setCurve(curve: Key['curve'], ease?: Key['ease']): void {
  const keys = selectedKeys();
  const fresh = changed(keys, (placed) => {
    if (curve !== 'cubic') return { curve, ease: ease ?? placed.key.ease };
    return { curve, in: throughSlope(placed), out: throughSlope(placed) };
  });
  replaceKeys(keys, fresh, 'Change curve');
}
