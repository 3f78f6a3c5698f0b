import { Flag } from 'lucide-react';
import type { PointerEvent, ReactElement } from 'react';
import { type ClipSummary, type Gesture, studio, useStudio } from '#model';
import { followDrag } from '#ui';
import { isSameEvent, replacingEvent, selectEvent } from './clips.ts';
import { pointIn, type Scale, ticksOf } from './scale.ts';
import { type ClipEvent, snapped, stopAt, useTimeline } from './store.ts';

/** How far past the scale's end a time can still be written whole. */
const LABEL_ROOM = 24;

export function Playhead({ scale }: { scale: Scale }): ReactElement {
  const x = useStudio((state) => Math.round(scale.pixelOf(state.time)));
  return <div className="playhead" style={{ translate: `${x}px` }} />;
}

/** The lines behind the keys, and the shade past the clip's end. */
export function Grid({ scale, duration }: { scale: Scale; duration: number }): ReactElement {
  return (
    <svg className="grid" aria-hidden>
      <rect x={Math.max(0, scale.pixelOf(duration))} width="100%" height="100%" />
      <path
        d={ticksOf(scale, 56)
          .map((time) => `M${Math.round(scale.pixelOf(time)) + 0.5} 0v2000`)
          .join('')}
      />
    </svg>
  );
}

/** The times, across which the playhead is dragged. */
export function Ruler({ scale }: { scale: Scale }): ReactElement {
  const onPointerDown = (down: PointerEvent): void => {
    if (down.button !== 0) return;
    const [x] = pointIn(down.currentTarget, down);
    const scrub = (dx: number): void => stopAt(snapped(scale.valueAt(x + dx)));
    scrub(0);
    followDrag(down, { move: scrub });
  };
  const marks = ticksOf(scale, 8).map((time) => `M${Math.round(scale.pixelOf(time)) + 0.5} 20v4`);
  return (
    <svg className="ruler" role="img" aria-label="Time, in seconds" onPointerDown={onPointerDown}>
      <path d={marks.join('')} />
      {ticksOf(scale, 56)
        .filter((time) => time >= 0 && scale.pixelOf(time) < scale.pixelOf(scale.to) + LABEL_ROOM)
        .map((time) => (
          <text key={time} x={scale.pixelOf(time)} y={14}>
            {time}
          </text>
        ))}
    </svg>
  );
}

function dragEvent(down: PointerEvent, event: ClipEvent, scale: Scale): void {
  let gesture: Gesture | undefined;
  selectEvent(event);
  followDrag(down, {
    start: () => (gesture = studio.begin('Move event')),
    move: (dx) => {
      const moved = { ...event, time: Math.max(0, snapped(event.time + dx / scale.slope)) };
      if (!gesture?.preview(replacingEvent(event, moved))) selectEvent(moved);
    },
    end: () => gesture?.commit(),
    cancel: () => {
      gesture?.cancel();
      selectEvent(event);
    },
  });
}

export function Events({ clip, scale }: { clip: ClipSummary; scale: Scale }): ReactElement {
  const selected = useTimeline((state) => state.event);
  return (
    <div className="events">
      <span className="row-label all">Events</span>
      <div className="flags">
        {clip.events.map((event, index) => (
          <button
            key={index}
            aria-pressed={isSameEvent(event, selected)}
            style={{ left: scale.pixelOf(event.time) }}
            onPointerDown={(down) => dragEvent(down, event, scale)}
            onClick={({ detail }) => detail === 0 && selectEvent(event)}
          >
            <Flag />
            <span className="truncate">{event.name}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
