import { Clapperboard, type LucideIcon, Search, SquareTerminal } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import * as Aria from 'react-aria-components';
import { isEnabled, useActions } from '#actions';
import { studio, useStudio } from '#model';
import { afterClosing, plainHelp, Shortcut, titleOf } from '#ui';
import { showDialog } from '../shell/dialogs.ts';
import { KINDS } from '../tree/kinds.ts';
import './palette.css';

const MOST_SHOWN = 40;

interface Entry {
  id: string;
  title: string;
  /** What kind of thing it is, or what it does. It is searched too. */
  detail: string;
  icon?: LucideIcon;
  keys?: string;
  run: () => unknown;
}

function rigEntries(): Entry[] {
  const { outline, registry } = useStudio.getState();
  if (!outline || !registry) return [];
  return [
    ...outline.clips.map(({ name }) => ({
      id: `clip ${name}`,
      title: name,
      detail: 'Play this clip',
      icon: Clapperboard,
      run: () => {
        studio.showClip(name);
        studio.play();
      },
    })),
    ...registry.commands.map(({ name, help }) => ({
      id: `command ${name}`,
      title: `${titleOf(name)}…`,
      detail: plainHelp(help),
      icon: SquareTerminal,
      run: () => showDialog({ kind: 'command', name }),
    })),
    ...outline.nodes.map(({ name, kind }) => ({
      id: `node ${name}`,
      title: name,
      detail: KINDS[kind].title,
      icon: KINDS[kind].icon,
      run: () => studio.select([name]),
    })),
  ];
}

const plain = (text: string): string =>
  text.toLowerCase().replaceAll('_', ' ').replace('…', '').trim();

/** The entries that hold every word of the query, with the closest titles first. */
function matching(entries: readonly Entry[], query: string): Entry[] {
  const wanted = plain(query);
  const holds = (text: string): boolean => wanted.split(' ').every((word) => text.includes(word));
  const begins = (text: string): boolean =>
    wanted.split(' ').every((word) => ` ${text}`.includes(` ${word}`));
  const rankOf = (entry: Entry): number => {
    const title = plain(entry.title);
    return [
      title === wanted,
      title.startsWith(wanted),
      begins(title),
      holds(title),
      holds(`${title} ${plain(entry.detail)}`),
    ].indexOf(true);
  };
  return entries
    .map((entry) => ({ entry, rank: rankOf(entry) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_SHOWN)
    .map(({ entry }) => entry);
}

/** Finds any action, any command of the registry, and any clip or node, by typing. */
export function Palette({ onClose }: { onClose: () => void }): ReactElement {
  const actions = useActions();
  const [query, setQuery] = useState('');
  const entries = useMemo(
    () => [
      ...actions
        .filter((action) => isEnabled(action) && action.id !== 'help.palette')
        .map((action): Entry => ({ ...action, detail: action.group, keys: action.keys?.[0] })),
      ...rigEntries(),
    ],
    [actions],
  );
  const choose = (entry: Entry): void => {
    onClose();
    afterClosing(entry.run);
  };

  return (
    <Aria.ModalOverlay className="scrim high" isOpen isDismissable onOpenChange={onClose}>
      <Aria.Modal>
        <Aria.Dialog className="dialog palette" aria-label="Command palette">
          <Aria.Autocomplete inputValue={query} onInputChange={setQuery}>
            <Aria.TextField
              className="query"
              aria-label="Find a command, a clip or a node"
              autoFocus
            >
              <Search />
              <Aria.Input
                role="combobox"
                aria-expanded
                placeholder="Find a command, a clip or a node"
              />
            </Aria.TextField>
            <Aria.Menu
              className="menu"
              aria-label="Results"
              items={matching(entries, query)}
              renderEmptyState={() => <p className="empty">Nothing has that name.</p>}
            >
              {(entry) => (
                <Aria.MenuItem
                  className="menu-item"
                  textValue={entry.title}
                  onAction={() => choose(entry)}
                >
                  {entry.icon ? <entry.icon /> : <span className="blank" />}
                  <span className="title truncate">{entry.title}</span>
                  <span className="muted truncate">{entry.detail}</span>
                  <Shortcut keys={entry.keys} />
                </Aria.MenuItem>
              )}
            </Aria.Menu>
          </Aria.Autocomplete>
        </Aria.Dialog>
      </Aria.Modal>
    </Aria.ModalOverlay>
  );
}
