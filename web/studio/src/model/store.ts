import { create } from 'zustand';
import type { StudioState } from './types.ts';

/** The state that belongs to one character. */
export const NOTHING_OPEN = {
  outline: null,
  savesTo: null,
  fileVersion: null,
  undo: [],
  redo: [],
  selection: [],
  mode: 'setup',
  clip: null,
  tracks: [],
  playing: false,
  unkeyed: [],
  report: null,
} satisfies Partial<StudioState>;

/** A hook for components; its `getState` and `subscribe` serve all else. Only the model sets it. */
export const useStudio = create<StudioState>(() => ({
  ...NOTHING_OPEN,
  ready: false,
  registry: null,
  name: '',
  dirty: false,
  time: 0,
  repeat: true,
  speed: 1,
  physics: true,
  autoKey: true,
  onion: null,
  overlays: { mesh: false, weights: false },
  frame: 0,
  renderer: null,
  messages: [],
  job: null,
}));

export const { getState, setState } = useStudio;
