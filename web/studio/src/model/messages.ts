import { describeFailure } from './failures.ts';
import { getState, setState } from './store.ts';
import type { Message } from './types.ts';

const MOST_MESSAGES = 5;

let lastId = 0;

/** A message that is showing already is replaced, not repeated. */
export function notify(level: Message['level'], text: string, action?: Message['action']): void {
  const others = getState().messages.filter((message) => message.text !== text);
  setState({ messages: [...others, { id: ++lastId, level, text, action }].slice(-MOST_MESSAGES) });
}

export function dismiss(id: number): void {
  setState({ messages: getState().messages.filter((message) => message.id !== id) });
}

/** Runs `work`, and shows its failure in place of rejecting. */
export async function attempt<T>(work: () => Promise<T>): Promise<T | null> {
  try {
    return await work();
  } catch (failure) {
    notify('error', describeFailure(failure));
    return null;
  }
}

export function orThrow<T extends object>(outcome: T | { error: string }): T {
  if ('error' in outcome) throw new Error(outcome.error);
  return outcome;
}
