import { type MouseEvent, type PointerEvent, type ReactElement, useMemo } from 'react';
import { studio, useStudio } from '#model';
import { followDrag } from '#ui';
import {
  delayed,
  dragKeys,
  idOf,
  idsOf,
  type KeyDrag,
  keysOf,
  pressKeys,
  selectKeys,
} from './keys.ts';
import { useMarquee } from './marquee.tsx';
import { RowList } from './RowList.tsx';
import { type Row, ROW_HEIGHT, useRows } from './rows.ts';
import { diamond, pointIn, type Scale } from './scale.ts';
import { snapped, stopAt, useTimeline } from './store.ts';

const REACH = 7;

/** The keys of a row that share a time, and so a diamond. */
interface Moment {
  time: number;
  ids: string[];
}

function momentsOf(tracks: Row['tracks']): Moment[] {
  const byTime = new Map<number, string[]>();
  for (const { channel, keys } of tracks) {
    for (const { time } of keys) {
      if (!byTime.has(time)) byTime.set(time, []);
      byTime.get(time)?.push(idOf(channel, time));
    }
  }
  return [...byTime].map(([time, ids]) => ({ time, ids })).sort((a, b) => a.time - b.time);
}

function Lane({ row, index, scale }: { row: Row; index: number; scale: Scale }): ReactElement {
  const selected = useTimeline((state) => state.selected);
  const isLit = useStudio((state) => state.selection.includes(row.node));
  const moments = useMemo(() => momentsOf(row.tracks), [row.tracks]);
  const y = (index + 0.5) * ROW_HEIGHT;
  const pathOf = (some: Moment[]): string =>
    some
      .map(({ time }) => diamond(scale.pixelOf(time), y, row.kind === 'channel' ? 4.5 : 5.5))
      .join('');
  const ends = [moments[0], moments.at(-1)].map((moment) => scale.pixelOf(moment?.time ?? 0));
  return (
    <g className={`lane ${row.kind}`}>
      {isLit && <rect y={index * ROW_HEIGHT} width="100%" height={ROW_HEIGHT} />}
      <line x1={ends[0]} x2={ends[1]} y1={y} y2={y} />
      <path d={pathOf(moments)} />
      <path
        className="selected"
        d={pathOf(moments.filter(({ ids }) => ids.some((id) => selected.has(id))))}
      />
    </g>
  );
}

/** Moves the selection so that the key that was pressed lands on a frame. With Alt, it copies. */
function dragMoment(down: PointerEvent, moment: Moment, scale: Scale): void {
  const { shiftKey, altKey } = down;
  let drag: KeyDrag | undefined;
  let shown = 0;
  pressKeys(moment.ids, shiftKey);
  followDrag(down, {
    click: () => shiftKey || selectKeys(moment.ids),
    start: () => (drag = dragKeys(altKey ? 'Copy keys' : 'Move keys', altKey)),
    move: (dx) => {
      const by = snapped(moment.time + dx / scale.slope) - moment.time;
      if (by !== shown) drag?.show(delayed(drag.keys, by));
      shown = by;
    },
    end: () => drag?.end(),
    cancel: () => drag?.cancel(),
  });
}

export function DopeSheet({ scale }: { scale: Scale }): ReactElement {
  const { rows, toggle } = useRows();
  const marquee = useMarquee(({ left, right, top, bottom }) => {
    const first = Math.max(0, Math.round(top / ROW_HEIGHT - 0.25));
    const crossed = rows.slice(first, Math.max(0, Math.round(bottom / ROW_HEIGHT + 0.25)));
    const [from, to] = [scale.valueAt(left), scale.valueAt(right)];
    const tracks = [...new Set(crossed.flatMap((row) => row.tracks))];
    return idsOf(keysOf(tracks).filter(({ key }) => key.time >= from && key.time <= to));
  });

  const under = (event: MouseEvent): { row?: Row; moment?: Moment; time: number } => {
    const [x, y] = pointIn(event.currentTarget, event);
    const row = rows[Math.floor(y / ROW_HEIGHT)];
    const gapOf = ({ time }: Moment): number => Math.abs(scale.pixelOf(time) - x);
    const near = momentsOf(row?.tracks ?? []).filter((moment) => gapOf(moment) <= REACH);
    return { row, moment: near.sort((a, b) => gapOf(a) - gapOf(b))[0], time: scale.valueAt(x) };
  };
  const onPointerDown = (down: PointerEvent): void => {
    const { moment } = under(down);
    if (moment) dragMoment(down, moment, scale);
    else if (down.button === 0) marquee.start(down);
  };
  const onDoubleClick = (event: MouseEvent): void => {
    const { row, moment, time } = under(event);
    stopAt(moment?.time ?? snapped(time));
    if (row && !moment) studio.keyPose(row.tracks.map(({ channel }) => channel));
  };

  return (
    <RowList rows={rows} toggle={toggle}>
      {(first, end) => (
        <svg
          className="lanes"
          role="img"
          aria-label="Dope sheet"
          height={rows.length * ROW_HEIGHT}
          onPointerDown={onPointerDown}
          onDoubleClick={onDoubleClick}
        >
          {rows.slice(first, end).map((row, index) => (
            <Lane key={row.id} row={row} index={first + index} scale={scale} />
          ))}
          {marquee.outline}
        </svg>
      )}
    </RowList>
  );
}
