import { useStudio } from '#model';
import type { Action } from './registry.ts';

export const isOpen = (): boolean => useStudio.getState().outline !== null;

/** Gives actions one heading, and has them wait for something to be open unless they say when. */
export const grouped = (group: string, actions: Omit<Action, 'group'>[]): Action[] =>
  actions.map((action) => ({ group, enabled: isOpen, ...action }));
