import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { ActionItem, afterClosing, IconButton, Menu, MenuItem, Separator } from '#ui';
import { showDialog } from '../shell/dialogs.ts';
import { addNode } from './edits.ts';
import { KINDS } from './kinds.ts';

const PLAIN = ['group', 'bone', 'point', 'switch'] as const;
/** These need more than a name, so their commands' forms ask for it. */
const BY_COMMAND = [
  ['mesh', 'add_mesh'],
  ['ik', 'ik'],
  ['collider', 'add_collider'],
] as const;

export function AddMenu(): ReactElement {
  return (
    <Menu trigger={<IconButton icon={Plus} label="Add a node" />}>
      <ActionItem id="file.add-art" />
      <Separator />
      {PLAIN.map((kind) => (
        <MenuItem
          key={kind}
          label={KINDS[kind].title}
          icon={KINDS[kind].icon}
          onAction={() => afterClosing(() => addNode(kind))}
        />
      ))}
      {BY_COMMAND.map(([kind, name]) => (
        <MenuItem
          key={kind}
          label={`${KINDS[kind].title}…`}
          icon={KINDS[kind].icon}
          onAction={() => showDialog({ kind: 'command', name })}
        />
      ))}
    </Menu>
  );
}
