import { create } from 'zustand';

interface ViewState {
  bones: boolean;
  ranges: boolean;
  grid: boolean;
  /** What the pointer would do where it is, in place of the tool's own hint. */
  hint: string | null;
}

export const useView = create<ViewState>(() => ({
  bones: true,
  ranges: true,
  grid: true,
  hint: null,
}));
