import { create } from 'zustand';
import type { Json } from '#model';

/** A command's, by the names of its fields. */
export type Arguments = Record<string, Json | undefined>;

export type OpenDialog =
  | { kind: 'palette' | 'shortcuts' | 'export' }
  | { kind: 'command'; name: string; given?: Arguments }
  | { kind: 'dropped'; files: File[] }
  | { kind: 'unsaved'; proceed: () => unknown };

/** At most one dialog is open. */
export const useDialog = create<{ open: OpenDialog | null }>(() => ({ open: null }));

export const showDialog = (open: OpenDialog): void => useDialog.setState({ open });
export const closeDialog = (): void => useDialog.setState({ open: null });
