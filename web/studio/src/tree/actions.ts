import { ArrowDown, ArrowUp, Copy, EyeOff, Group, Pencil, Trash } from 'lucide-react';
import { studio, useStudio } from '#model';
import { grouped, isOpen } from '../actions/grouped.ts';
import {
  childrenOf,
  duplicateNodes,
  groupNodes,
  moveNodes,
  removeNodes,
  toggleVisible,
  useRenaming,
} from './edits.ts';

const selection = (): string[] => useStudio.getState().selection;

function shift(by: -1 | 1): void {
  const name = selection().at(-1) ?? '';
  const siblings = childrenOf(studio.node(name)?.parent ?? null);
  const neighbour = siblings[siblings.indexOf(name) + by];
  if (neighbour) moveNodes([name], by < 0 ? 'before' : 'after', neighbour);
}

const onSelection = [
  {
    id: 'node.rename',
    title: 'Rename',
    keys: ['F2'],
    icon: Pencil,
    run: () => useRenaming.setState({ name: selection().at(-1) ?? null }),
  },
  {
    id: 'node.duplicate',
    title: 'Duplicate',
    keys: ['Mod+D'],
    icon: Copy,
    run: () => duplicateNodes(selection()),
  },
  {
    id: 'node.group',
    title: 'Group',
    keys: ['Mod+G'],
    icon: Group,
    run: () => groupNodes(selection()),
  },
  {
    id: 'node.hide',
    title: 'Hide or show',
    keys: ['Shift+H'],
    icon: EyeOff,
    run: () => toggleVisible(selection()),
  },
  {
    id: 'node.earlier',
    title: 'Move up in the tree',
    keys: ['Mod+ArrowUp'],
    icon: ArrowUp,
    run: () => shift(-1),
  },
  {
    id: 'node.later',
    title: 'Move down in the tree',
    keys: ['Mod+ArrowDown'],
    icon: ArrowDown,
    run: () => shift(1),
  },
  {
    id: 'node.remove',
    title: 'Delete',
    keys: ['Delete', 'Backspace'],
    // There, one press too many after deleting keys would take their bone.
    except: 'timeline',
    icon: Trash,
    run: () => removeNodes(selection()),
  },
  {
    id: 'node.select-none',
    title: 'Select nothing',
    keys: ['Mod+Shift+A'],
    run: () => studio.select([]),
  },
];

export const treeActions = grouped('Edit', [
  ...onSelection.map((action) => ({ ...action, enabled: () => selection().length > 0 })),
  {
    id: 'node.select-all',
    title: 'Select all',
    keys: ['Mod+A'],
    enabled: isOpen,
    run: () => studio.select(useStudio.getState().outline?.nodes.map(({ name }) => name) ?? []),
  },
]);
