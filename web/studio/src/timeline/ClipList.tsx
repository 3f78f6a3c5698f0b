import { ArrowRightToLine, Repeat } from 'lucide-react';
import { type MouseEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { Button, GridList, GridListItem, useDragAndDrop } from 'react-aria-components';
import { runAction } from '#actions';
import { type ClipSummary, studio, useStudio } from '#model';
import { ActionButton, ActionItem, ContextMenu, Separator, TextField } from '#ui';
import { renameClip } from './clips.ts';
import { useTimeline } from './store.ts';

const NONE: never[] = [];

function Name({ name }: { name: string }): ReactElement {
  const isShown = useStudio((state) => state.clip === name);
  const isRenaming = useTimeline((state) => state.isRenamingClip);
  return isShown && isRenaming ? (
    <TextField
      label="Clip name"
      value={name}
      autoFocus
      onChange={(typed) => renameClip(name, typed.trim())}
      onDone={() => useTimeline.setState({ isRenamingClip: false })}
    />
  ) : (
    <span className="name truncate" onDoubleClick={() => runAction('clip.rename')}>
      {name}
    </span>
  );
}

function ClipRow({ clip }: { clip: ClipSummary }): ReactElement {
  const Icon = clip.loop ? Repeat : ArrowRightToLine;
  return (
    <GridListItem id={clip.name} textValue={clip.name} className="list-row" data-name={clip.name}>
      <Button slot="drag" className="drag" />
      <Icon role="img" aria-label={clip.loop ? 'Loops' : 'Plays once'} />
      <Name name={clip.name} />
      <span className="muted">{clip.duration.toFixed(1)} s</span>
    </GridListItem>
  );
}

export function ClipList(): ReactElement {
  const clips = useStudio((state) => state.outline?.clips ?? NONE);
  const shown = useStudio((state) => state.clip);
  const list = useRef<HTMLDivElement>(null);
  const [menuAt, setMenuAt] = useState<{ x: number; y: number }>();

  const { dragAndDropHooks } = useDragAndDrop({
    getItems: (keys) => [...keys].map((name) => ({ 'text/plain': String(name) })),
    onReorder: ({ keys: [moved], target }) => {
      const others = clips.filter(({ name }) => name !== moved);
      const beside = others.findIndex(({ name }) => name === target.key);
      const index = beside + (target.dropPosition === 'after' ? 1 : 0);
      if (beside >= 0)
        studio.run({ do: 'clip', clip: String(moved), index }, { label: 'Reorder clips' });
    },
  });
  useEffect(() => {
    const reveal = (): void =>
      list.current?.querySelector('[data-selected]')?.scrollIntoView({ block: 'nearest' });
    // The list makes its rows a moment after it is given them.
    const request = requestAnimationFrame(reveal);
    return () => cancelAnimationFrame(request);
  }, [shown]);

  const onContextMenu = (event: MouseEvent): void => {
    const name = (event.target as Element).closest<HTMLElement>('[data-name]')?.dataset.name;
    if (name === undefined) return;
    event.preventDefault();
    if (name !== shown) studio.showClip(name);
    setMenuAt({ x: event.clientX, y: event.clientY });
  };

  return (
    <div className="clips" data-scope="clips">
      <div className="panel-title">
        <h2>Clips</h2>
        <ActionButton id="clip.new" placement="top" />
      </div>
      <GridList
        ref={list}
        className="scrolls"
        aria-label="Clips"
        selectionMode="single"
        selectionBehavior="replace"
        disallowEmptySelection
        selectedKeys={shown === null ? [] : [shown]}
        onSelectionChange={([name]) => name !== shown && studio.showClip(String(name))}
        dragAndDropHooks={dragAndDropHooks}
        onContextMenu={onContextMenu}
      >
        {clips.map((clip) => (
          <ClipRow key={clip.name} clip={clip} />
        ))}
      </GridList>
      <ContextMenu label="Clip" at={menuAt} onClose={() => setMenuAt(undefined)}>
        <ActionItem id="clip.rename" />
        <ActionItem id="clip.duplicate" />
        <Separator />
        <ActionItem id="clip.remove" />
      </ContextMenu>
    </div>
  );
}
