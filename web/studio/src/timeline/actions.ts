import {
  ChartSpline,
  ClipboardPaste,
  Copy,
  Diamond,
  Flag,
  Ghost,
  Pencil,
  Plus,
  Repeat,
  SkipBack,
  SkipForward,
  StepBack,
  StepForward,
  Trash,
  UnfoldHorizontal,
  Wind,
} from 'lucide-react';
import type { Action } from '#actions';
import { studio, useStudio } from '#model';
import { grouped, isOpen } from '../actions/grouped.ts';
import { addClip, addEvent, replaceEvent, selectedEvent } from './clips.ts';
import {
  delayed,
  earliestOf,
  idsOf,
  keysOf,
  type PlacedKey,
  removeSelectedKeys,
  replaceKeys,
  selectedKeys,
  selectKeys,
} from './keys.ts';
import { clipOnShow, FITTED, snapped, stopAt, stopOnFrame, useTimeline } from './store.ts';

type Entry = Omit<Action, 'group'>;

const state = useStudio.getState;
const isAnimating = (): boolean => state().mode === 'animate';
const hasKeys = (): boolean => useTimeline.getState().selected.size > 0;
const frame = (): number => 1 / useTimeline.getState().fps;
const whileAnimating = (entries: Entry[]): Entry[] =>
  entries.map((entry) => ({ enabled: isAnimating, ...entry }));

/** Goes to the nearest key on one side: of the selected nodes, if they have any. */
function goToKey(side: -1 | 1): void {
  const { tracks, selection, time } = state();
  const chosen = tracks.filter(({ node }) => selection.includes(node));
  const gap = keysOf(chosen.length > 0 ? chosen : tracks)
    .map(({ key }) => (key.time - time) * side)
    .reduce((least, each) => (each > 1e-3 ? Math.min(least, each) : least), Infinity);
  if (gap < Infinity) stopAt(time + gap * side);
}

function togglePlaying(): void {
  if (state().playing) return stopOnFrame();
  studio.setMode('animate');
  studio.play();
}

/** Keys what has been posed without auto-key, or else the transforms of the selected nodes. */
function keyPose(): void {
  stopOnFrame();
  const { unkeyed, selection, outline } = state();
  if (unkeyed.length > 0) return studio.keyPose();
  const properties = ['offset', outline?.space === '3d' ? 'orientation' : 'rotate', 'scale'];
  studio.keyPose(selection.flatMap((node) => properties.map((each) => `${node}.${each}`)));
}

function nudgeKeys(by: number): void {
  const keys = selectedKeys();
  replaceKeys(keys, delayed(keys, by), 'Move keys');
}

let copied: PlacedKey[] = [];

const playback = whileAnimating([
  {
    id: 'play.toggle',
    title: 'Play or pause',
    keys: ['Space'],
    enabled: isOpen,
    run: togglePlaying,
  },
  {
    id: 'play.start',
    title: 'Go to the start',
    keys: ['Home'],
    icon: SkipBack,
    run: () => stopAt(0),
  },
  {
    id: 'play.end',
    title: 'Go to the end',
    keys: ['End'],
    icon: SkipForward,
    run: () => stopAt(clipOnShow(state())?.duration ?? 0),
  },
  {
    id: 'play.back',
    title: 'Previous frame',
    keys: [','],
    repeats: true,
    run: () => stopAt(snapped(state().time - frame())),
  },
  {
    id: 'play.forward',
    title: 'Next frame',
    keys: ['.'],
    repeats: true,
    run: () => stopAt(snapped(state().time + frame())),
  },
  {
    id: 'play.key-before',
    title: 'Previous key',
    keys: ['<'],
    icon: StepBack,
    run: () => goToKey(-1),
  },
  {
    id: 'play.key-after',
    title: 'Next key',
    keys: ['>'],
    icon: StepForward,
    run: () => goToKey(1),
  },
  {
    id: 'play.repeat',
    title: 'Repeat while playing',
    keys: ['Shift+L'],
    icon: Repeat,
    checked: () => state().repeat,
    run: () => studio.configure({ repeat: !state().repeat }),
  },
  {
    id: 'play.physics',
    title: 'Physics',
    keys: ['Shift+Y'],
    icon: Wind,
    checked: () => state().physics,
    run: () => studio.configure({ physics: !state().physics }),
  },
  {
    id: 'play.onion',
    title: 'Onion skin',
    keys: ['O'],
    icon: Ghost,
    checked: () => state().onion !== null,
    run: () =>
      studio.configure({ onion: state().onion ? null : { before: 2, after: 2, step: 0.1 } }),
  },
]);

const keying = whileAnimating([
  {
    id: 'keys.pose',
    title: 'Key the pose',
    keys: ['K'],
    icon: Diamond,
    enabled: () => isAnimating() && state().unkeyed.length + state().selection.length > 0,
    run: keyPose,
  },
  {
    id: 'keys.auto',
    title: 'Auto-key',
    keys: ['Shift+K'],
    checked: () => state().autoKey,
    run: () => studio.configure({ autoKey: !state().autoKey }),
  },
  { id: 'keys.event', title: 'Add an event', keys: ['Shift+E'], icon: Flag, run: addEvent },
  {
    id: 'keys.copy',
    title: 'Copy keys',
    keys: ['Mod+C'],
    icon: Copy,
    enabled: hasKeys,
    run: () => (copied = selectedKeys()),
  },
  {
    id: 'keys.paste',
    title: 'Paste keys at the playhead',
    keys: ['Mod+V'],
    // Elsewhere, pasting is for files.
    scope: 'timeline',
    icon: ClipboardPaste,
    enabled: () => isAnimating() && copied.length > 0,
    run: () =>
      replaceKeys([], delayed(copied, snapped(state().time) - earliestOf(copied)), 'Paste keys'),
  },
  {
    id: 'keys.remove',
    title: 'Delete keys or event',
    keys: ['Delete', 'Backspace'],
    icon: Trash,
    enabled: () => hasKeys() || useTimeline.getState().event !== null,
    run: () => (hasKeys() ? removeSelectedKeys() : replaceEvent(selectedEvent(), null)),
  },
  {
    id: 'keys.select-all',
    title: 'Select all keys',
    keys: ['Mod+A'],
    scope: 'timeline',
    run: () => selectKeys(idsOf(keysOf(state().tracks))),
  },
  ...([-1, 1] as const).map((side) => ({
    id: side < 0 ? 'keys.earlier' : 'keys.later',
    title: `Move keys a frame ${side < 0 ? 'earlier' : 'later'}`,
    keys: [side < 0 ? 'ArrowLeft' : 'ArrowRight'],
    scope: 'timeline',
    repeats: true,
    enabled: hasKeys,
    run: () => nudgeKeys(side * frame()),
  })),
  {
    id: 'keys.curves',
    title: 'Curve editor',
    keys: ['Shift+U'],
    icon: ChartSpline,
    checked: () => useTimeline.getState().view === 'curves',
    run: () => useTimeline.setState(({ view }) => ({ view: view === 'keys' ? 'curves' : 'keys' })),
  },
  {
    id: 'keys.fit',
    title: 'Fit the clip in the timeline',
    keys: ['\\'],
    icon: UnfoldHorizontal,
    run: () => useTimeline.setState(FITTED),
  },
]);

const clips = whileAnimating([
  {
    id: 'clip.new',
    title: 'New clip',
    keys: ['Shift+N'],
    icon: Plus,
    enabled: isOpen,
    run: () => addClip(),
  },
  {
    id: 'clip.rename',
    title: 'Rename the clip',
    keys: ['F2'],
    scope: 'clips',
    icon: Pencil,
    run: () => useTimeline.setState({ isRenamingClip: true }),
  },
  {
    id: 'clip.duplicate',
    title: 'Duplicate the clip',
    keys: ['Mod+D'],
    scope: 'clips',
    icon: Copy,
    run: () => addClip(state().clip ?? undefined),
  },
  {
    id: 'clip.remove',
    title: 'Delete the clip',
    keys: ['Delete', 'Backspace'],
    scope: 'clips',
    icon: Trash,
    run: () =>
      studio.run({ do: 'remove_clip', clip: state().clip ?? '' }, { label: 'Delete clip' }),
  },
]);

export const timelineActions = [
  ...grouped('Playback', playback),
  ...grouped('Keys', keying),
  ...grouped('Clips', clips),
];
