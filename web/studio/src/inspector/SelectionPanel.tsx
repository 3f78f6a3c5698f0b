import type { ReactElement } from 'react';
import { studio, useStudio } from '#model';
import { selectedEvent } from '../timeline/clips.ts';
import { selectedKeys } from '../timeline/keys.ts';
import { useTimeline } from '../timeline/store.ts';
import { EventInspector, KeyInspector } from './KeyInspector.tsx';
import { NodeInspector } from './NodeInspector.tsx';

export function SelectionPanel(): ReactElement {
  // `selectedKeys`, `selectedEvent` and `studio.node` read these.
  useTimeline();
  useStudio((state) => state.tracks);
  useStudio((state) => state.outline);

  const selection = useStudio((state) => state.selection);
  const node = studio.node(selection.at(-1) ?? '');
  const keys = selectedKeys();
  const event = selectedEvent();
  if (!node && !event && keys.length === 0) {
    return <p className="empty">Click a bone, a part or a key to see its properties here.</p>;
  }
  return (
    <>
      {keys.length > 0 && <KeyInspector keys={keys} />}
      {event && <EventInspector event={event} />}
      {node && <NodeInspector key={node.id} node={node} />}
    </>
  );
}
