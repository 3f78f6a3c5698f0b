import { create } from 'zustand';
import { type ClipSummary, studio, type StudioState, useStudio } from '#model';

export type ClipEvent = ClipSummary['events'][number];

/** A stretch of time, in seconds. */
export interface Span {
  from: number;
  to: number;
}

/** What the timeline shows and has chosen. None of it is part of the rig. */
interface TimelineState {
  view: 'keys' | 'curves';
  /** The grid that keys and the playhead snap to, in frames a second. */
  fps: number;
  /** Null fits the whole clip. */
  span: Span | null;
  /** The heights that the curve editor shows, where 0 to 1 just holds each curve. */
  band: Span;
  /** As `idOf` names them. */
  selected: ReadonlySet<string>;
  event: ClipEvent | null;
  /** The one channel that the curve editor shows, if the user has picked one. */
  channel: string | null;
  isRenamingClip: boolean;
}

export const NO_KEYS: ReadonlySet<string> = new Set();

export const FITTED = { span: null, band: { from: 0, to: 1 } };

export const useTimeline = create<TimelineState>(() => ({
  view: 'keys',
  fps: 30,
  ...FITTED,
  selected: NO_KEYS,
  event: null,
  channel: null,
  isRenamingClip: false,
}));

export const clipOnShow = (state: StudioState): ClipSummary | undefined =>
  state.outline?.clips.find(({ name }) => name === state.clip);

export function snapped(time: number): number {
  const { fps } = useTimeline.getState();
  return Math.round(time * fps) / fps;
}

export function stopAt(time: number): void {
  studio.pause();
  studio.seek(Math.max(0, time));
}

/** Pauses on the nearest frame, so that what is keyed next lands on the grid. */
export function stopOnFrame(): void {
  const { playing, time } = useStudio.getState();
  if (playing) stopAt(snapped(time));
}

useStudio.subscribe((now, before) => {
  const isNewClip = now.clip !== before.clip || now.mode !== before.mode;
  if (isNewClip) useTimeline.setState(FITTED);
  if (isNewClip || now.selection !== before.selection) {
    useTimeline.setState({ selected: NO_KEYS, event: null, channel: null, band: FITTED.band });
  }
});
