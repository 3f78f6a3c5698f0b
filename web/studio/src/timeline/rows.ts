import { useMemo, useState } from 'react';
import { studio, type Track, useStudio } from '#model';
import { titleOf } from '#ui';

export const ROW_HEIGHT = 22;

/** A line of the timeline: all keys, one node's, or one channel's. */
export interface Row {
  id: string;
  kind: 'all' | 'node' | 'channel';
  label: string;
  node: string;
  tracks: Track[];
  isOpen?: boolean;
}

const propertyOf = ({ channel, node }: Track): string => channel.slice(node.length + 1);

export interface Rows {
  rows: Row[];
  toggle: (row: Row) => void;
}

/** Nodes stand in the tree's order. Those that are selected are open, until the user says otherwise. */
export function useRows(): Rows {
  const tracks = useStudio((state) => state.tracks);
  const nodes = useStudio((state) => state.outline?.nodes);
  const selection = useStudio((state) => state.selection);
  const [opened, setOpened] = useState<ReadonlyMap<string, boolean>>(new Map());

  const byNode = useMemo(() => {
    const lists = new Map(nodes?.map(({ name }) => [name, [] as Track[]]));
    for (const track of tracks) lists.get(track.node)?.push(track);
    return [...lists].filter(([, list]) => list.length > 0);
  }, [nodes, tracks]);

  const rows = useMemo(() => {
    const all: Row = { id: 'all', kind: 'all', label: 'All keys', node: '', tracks };
    const below = byNode.flatMap(([node, list]): Row[] => {
      const isOpen = opened.get(node) ?? selection.includes(node);
      const channels = list.map((track): Row => {
        const label = titleOf(propertyOf(track));
        return { id: `channel ${track.channel}`, kind: 'channel', label, node, tracks: [track] };
      });
      const id = `node ${studio.node(node)?.id}`;
      return [
        { id, kind: 'node', label: node, node, tracks: list, isOpen },
        ...(isOpen ? channels : []),
      ];
    });
    return tracks.length > 0 ? [all, ...below] : [];
  }, [tracks, byNode, opened, selection]);

  return { rows, toggle: (row) => setOpened(new Map(opened).set(row.node, !row.isOpen)) };
}
