import { ImagePlus } from 'lucide-react';
import {
  memo,
  type MouseEvent,
  type ReactElement,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { type Key, ListLayout, Tree, useDragAndDrop, Virtualizer } from 'react-aria-components';
import { runAction } from '#actions';
import { studio, useStudio } from '#model';
import { ActionItem, Button, ContextMenu, Separator, useChange, useDerived } from '#ui';
import { type Branch, branchesOf, rowsOf, signatureOf } from './branches.ts';
import { ancestorsOf, moveNodes } from './edits.ts';
import { NodeRow } from './NodeRow.tsx';
import './tree.css';

const ROW = 26;
const LAYOUT = { rowSize: ROW, padding: 4 };
const NONE: never[] = [];

function Empty(): ReactElement {
  return (
    <div className="empty">
      <p>There is nothing in this rig yet. Add a picture, and then draw bones on it.</p>
      <Button icon={ImagePlus} onPress={() => runAction('file.add-art')}>
        Add art…
      </Button>
    </div>
  );
}

const Rows = memo(function Rows({ roots }: { roots: Branch[] }): ReactElement {
  const selection = useStudio((state) => state.selection);
  const all = useMemo(() => rowsOf(roots, new Set()), [roots]);
  const [closed, setClosed] = useState<ReadonlySet<number>>(new Set());
  const [menuAt, setMenuAt] = useState<{ x: number; y: number }>();
  const tree = useRef<HTMLDivElement>(null);

  const namesOf = (keys: Iterable<Key>): string[] => {
    const names = new Map<Key, string>(all.map(({ id, name }) => [id, name]));
    return [...keys].flatMap((key) => names.get(key) ?? []);
  };
  const { dragAndDropHooks } = useDragAndDrop({
    getItems: (keys) => namesOf(keys).map((name) => ({ 'text/plain': name })),
    onMove: ({ keys, target }) =>
      moveNodes(namesOf(keys), target.dropPosition, namesOf([target.key])[0] ?? ''),
  });

  // What is chosen in the viewport comes into view here.
  const last = selection.at(-1);
  const [wanted, setWanted] = useState(last);
  useChange(last, () => {
    const above = ancestorsOf(last ?? '').map((name) => studio.node(name)?.id);
    setClosed((old) => new Set([...old].filter((id) => !above.includes(id))));
    setWanted(last);
  });
  useEffect(() => {
    if (wanted === undefined || !tree.current) return;
    const top = rowsOf(roots, closed).findIndex(({ name }) => name === wanted) * ROW;
    const { scrollTop, clientHeight } = tree.current;
    if (top + ROW < scrollTop || top > scrollTop + clientHeight - ROW / 2) {
      tree.current.scrollTop = top - clientHeight / 2;
    }
    setWanted(undefined);
  }, [wanted, roots, closed]);

  const onContextMenu = (event: MouseEvent): void => {
    const name = (event.target as Element).closest<HTMLElement>('[data-name]')?.dataset.name;
    if (name === undefined) return;
    event.preventDefault();
    if (!selection.includes(name)) studio.select([name]);
    setMenuAt({ x: event.clientX, y: event.clientY });
  };

  return (
    <>
      <Virtualizer layout={ListLayout} layoutOptions={LAYOUT}>
        <Tree
          ref={tree}
          className="node-tree"
          aria-label="Nodes"
          items={roots}
          selectionMode="multiple"
          selectionBehavior="replace"
          selectedKeys={selection.flatMap((name) => studio.node(name)?.id ?? [])}
          onSelectionChange={(keys) =>
            studio.select(keys === 'all' ? all.map(({ name }) => name) : namesOf(keys))
          }
          expandedKeys={all.flatMap(({ id }) => (closed.has(id) ? [] : id))}
          onExpandedChange={(open) =>
            setClosed(new Set(all.flatMap(({ id }) => (open.has(id) ? [] : id))))
          }
          dragAndDropHooks={dragAndDropHooks}
          onContextMenu={onContextMenu}
        >
          {(branch) => <NodeRow branch={branch} />}
        </Tree>
      </Virtualizer>
      <ContextMenu label="Node" at={menuAt} onClose={() => setMenuAt(undefined)}>
        <ActionItem id="node.rename" />
        <ActionItem id="node.duplicate" />
        <ActionItem id="node.group" />
        <ActionItem id="node.hide" />
        <Separator />
        <ActionItem id="node.earlier" />
        <ActionItem id="node.later" />
        <Separator />
        <ActionItem id="node.remove" />
      </ContextMenu>
    </>
  );
});

/** A drag changes nodes on every frame, but the rows are made again only if they would differ. */
export function NodeTree(): ReactElement {
  const nodes = useStudio((state) => state.outline?.nodes ?? NONE);
  const roots = useDerived(signatureOf(nodes), () => branchesOf(nodes));
  return roots.length === 0 ? <Empty /> : <Rows roots={roots} />;
}
