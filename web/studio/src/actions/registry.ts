/**
 * Everything that the user can ask for by name. An action is declared once, and from that come its
 * shortcut, its button, its menu item, its row in the shortcut sheet and its place in the palette.
 */
import type { LucideIcon } from 'lucide-react';
import { useSyncExternalStore } from 'react';
import { matchesShortcut } from './keys.ts';

export interface Action {
  id: string;
  title: string;
  /** Its heading in the shortcut sheet, such as `Tools` or `View`. */
  group: string;
  /** Shortcuts, the first of which is shown: `V`, `Mod+Shift+Z`, `Space`, `[`. */
  keys?: readonly string[];
  /** Its shortcuts work only while focus is inside the element with this `data-scope`. */
  scope?: string;
  /** Its shortcuts do not work inside this one. */
  except?: string;
  icon?: LucideIcon;
  /** Whether holding the key runs it again. */
  repeats?: boolean;
  enabled?: () => boolean;
  /** Present for a toggle, or for one of several choices. */
  checked?: () => boolean;
  run: () => unknown;
}

let actions: readonly Action[] = [];
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Has controls ask `enabled` and `checked` again. Subscribe it to any store that those read. */
export function refreshActions(): void {
  for (const listener of listeners) listener();
}

/** Adds actions, and returns what takes them away again. */
export function registerActions(added: readonly Action[]): () => void {
  actions = [...actions, ...added];
  refreshActions();
  return () => {
    actions = actions.filter((action) => !added.includes(action));
    refreshActions();
  };
}

export const isEnabled = (action: Action): boolean => action.enabled?.() ?? true;

const find = (id: string): Action | undefined => actions.findLast((action) => action.id === id);

export function runAction(id: string): void {
  const action = find(id);
  if (action && isEnabled(action)) void action.run();
}

export function useActions(): readonly Action[] {
  return useSyncExternalStore(subscribe, () => actions);
}

export interface ActionState {
  action: Action | undefined;
  enabled: boolean;
  checked: boolean | undefined;
}

export function useAction(id: string): ActionState {
  return {
    action: useSyncExternalStore(subscribe, () => find(id)),
    enabled: useSyncExternalStore(subscribe, () => {
      const action = find(id);
      return action !== undefined && isEnabled(action);
    }),
    checked: useSyncExternalStore(subscribe, () => find(id)?.checked?.()),
  };
}

const TEXT = 'textarea, input:not([type=checkbox], [type=radio], [type=range])';
const OVERLAY = '[role=dialog], [role=alertdialog], [role=menu], .popover';
const STEERING = /^(Arrow|Page|Home$|End$|Enter$)/;

/** Whether the focused control has its own use for this key. */
function belongsToControl(event: KeyboardEvent, target: Element): boolean {
  const command = event.ctrlKey || event.metaKey;
  // Left to a dialog, the shortcut for saving would have the browser save the page.
  if (target.closest(OVERLAY)) return !(command && /^s$/i.test(event.key));
  if (target.matches(TEXT)) return !(command && /^[eksop]$/i.test(event.key));
  if (command) return false;
  const control = target.closest('button, a, input, [role=row], [role=tab], [role=separator]');
  if (!control) return false;
  // Space presses a button that Tab reached, but still plays after a button was clicked.
  if (event.key === ' ') return reachedByTab && control.matches('button, input');
  return STEERING.test(event.key) && (reachedByTab || !control.matches('button'));
}

let reachedByTab = false;

/** Has a field accept what was typed in it, before a press or a shortcut moves the playhead or saves. */
function leaveField(target?: EventTarget | null): void {
  const input = document.activeElement;
  if (!(input instanceof HTMLInputElement) || input.closest(OVERLAY)) return;
  const field = input.closest('.field');
  if (target instanceof Element && (field?.contains(target) || target.closest(OVERLAY))) return;
  if (field) input.blur();
}

function onPointerDown({ target }: PointerEvent): void {
  reachedByTab = false;
  leaveField(target);
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key === 'Tab') reachedByTab = true;
  const target = event.target instanceof Element ? event.target : document.body;
  if (event.isComposing || belongsToControl(event, target)) return;
  const matching = actions.filter(
    (action) => action.keys?.some((keys) => matchesShortcut(event, keys)) && isEnabled(action),
  );
  const isIn = (scope?: string) => scope && target.closest(`[data-scope="${scope}"]`);
  const action =
    matching.findLast(({ scope }) => isIn(scope)) ??
    matching.findLast(({ scope, except }) => !scope && !isIn(except));
  if (!action) return;
  event.preventDefault();
  // A gesture under way must still hear Escape.
  if (event.key !== 'Escape') event.stopPropagation();
  leaveField();
  if (!event.repeat || action.repeats) void action.run();
}

/** Of several actions with one shortcut, one in scope wins, and then the latest registered. */
export function listenForShortcuts(): void {
  window.addEventListener('keydown', onKeyDown, { capture: true });
  window.addEventListener('pointerdown', onPointerDown, { capture: true });
}
