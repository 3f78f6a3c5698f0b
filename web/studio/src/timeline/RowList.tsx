import { ChevronRight } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from 'react-aria-components';
import { studio, useStudio } from '#model';
import { useSize } from '#ui';
import { KINDS } from '../tree/kinds.ts';
import { idsOf, keysOf, selectKeys } from './keys.ts';
import { type Row, ROW_HEIGHT, type Rows } from './rows.ts';
import { useTimeline } from './store.ts';

/** A node's name selects the node. A channel's shows its curve alone, or selects its keys. */
function choose(row: Row, isAdding: boolean): void {
  if (row.kind === 'node') return studio.select([row.node], isAdding ? 'toggle' : 'replace');
  const { view, selected } = useTimeline.getState();
  const channel = row.kind === 'channel' ? row.tracks[0]?.channel : null;
  useTimeline.setState({ channel });
  if (view === 'keys') selectKeys([...(isAdding ? selected : []), ...idsOf(keysOf(row.tracks))]);
}

function Label({ row, toggle }: { row: Row; toggle: Rows['toggle'] }): ReactElement {
  const isSelected = useStudio(
    (state) => row.kind === 'node' && state.selection.includes(row.node),
  );
  const isPicked = useTimeline((state) => row.id === `channel ${state.channel}`);
  const Icon = row.kind === 'node' && KINDS[studio.node(row.node)?.kind ?? 'group'].icon;
  return (
    <div className={`row-label ${row.kind}`} data-selected={isSelected || isPicked || undefined}>
      {row.kind === 'node' && (
        <Button
          className="chevron"
          aria-label={`Properties of ${row.node}`}
          aria-expanded={row.isOpen}
          onPress={() => toggle(row)}
        >
          <ChevronRight />
        </Button>
      )}
      <Button className="name" onPress={({ shiftKey }) => choose(row, shiftKey)}>
        {Icon && <Icon />}
        <span className="truncate" title={row.label}>
          {row.label}
        </span>
      </Button>
    </div>
  );
}

interface RowListProps extends Rows {
  /** Draws what stands beside the names, given the range of rows that is in view. */
  children?: (first: number, end: number) => ReactNode;
}

/** The names of the rows, of which only those in view are made. */
export function RowList({ rows, toggle, children }: RowListProps): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const { height } = useSize(scroller);
  const [top, setTop] = useState(0);
  const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - 3);
  const end = Math.min(rows.length, Math.ceil((top + height) / ROW_HEIGHT) + 3);

  const selected = useStudio((state) => state.selection.at(-1));
  const selectedTop = rows.findIndex(({ node }) => node === selected) * ROW_HEIGHT;
  useEffect(() => {
    const element = scroller.current;
    if (!element || selectedTop < 0) return;
    const offset = selectedTop - element.scrollTop;
    if (offset < 0 || offset > element.clientHeight - 2 * ROW_HEIGHT)
      element.scrollTop = selectedTop;
  }, [selected, selectedTop]);

  return (
    <div
      ref={scroller}
      className="row-list"
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
    >
      <div
        className="row-labels"
        style={{ height: rows.length * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT }}
      >
        {rows.slice(first, end).map((row) => (
          <Label key={row.id} row={row} toggle={toggle} />
        ))}
      </div>
      {children?.(first, end)}
    </div>
  );
}
