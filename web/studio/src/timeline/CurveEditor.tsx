import {
  type MouseEvent,
  type PointerEvent,
  type ReactElement,
  useRef,
  useState,
  type WheelEvent,
} from 'react';
import { type Gesture, type Key, studio } from '#model';
import { followDrag, formatNumber, useSize } from '#ui';
import { type Curve, type Handle, heightOf, rangeOf, withHeight } from './curves.ts';
import {
  changed,
  delayed,
  dragKeys,
  idOf,
  type KeyDrag,
  pressKeys,
  selectKeys,
  writeKey,
} from './keys.ts';
import { useMarquee } from './marquee.tsx';
import { RowList } from './RowList.tsx';
import { useRows } from './rows.ts';
import { diamond, pointIn, type Scale, scaleOf, ticksOf, zoomed } from './scale.ts';
import { snapped, type Span, stopAt, useTimeline } from './store.ts';
import { rangesOf, type Trace, useTraces } from './traces.ts';

const MARGIN = 20;
/** Each track is drawn this much lower than the last, so that two of one shape both show. */
const STAGGER = 10;

interface Plot {
  across: Scale;
  up: Scale;
  /** Keeps the heights in view as they are during a drag, or lets them fit the curves again. */
  hold: (isHeld: boolean) => void;
}

/** Moves the selection in time, and raises those of its keys that are on the pressed curve. */
function dragKey(down: PointerEvent, curve: Curve, pressed: Key, plot: Plot): void {
  const { shiftKey } = down;
  const id = idOf(curve.track.channel, pressed.time);
  let drag: KeyDrag | undefined;
  down.stopPropagation();
  pressKeys([id], shiftKey);
  followDrag(down, {
    click: () => shiftKey || selectKeys([id]),
    start: () => {
      plot.hold(true);
      drag = dragKeys('Move keys');
    },
    move: (dx, dy) => {
      const later = snapped(pressed.time + dx / plot.across.slope) - pressed.time;
      const raised = changed(drag?.keys ?? [], ({ track, key }) =>
        track.channel === curve.track.channel
          ? { value: withHeight(curve, key, heightOf(curve, key) + dy / plot.up.slope) }
          : {},
      );
      drag?.show(delayed(raised, later));
    },
    end: () => {
      plot.hold(false);
      drag?.end();
    },
    cancel: () => {
      plot.hold(false);
      drag?.cancel();
    },
  });
}

function HandleMark({ handle, plot }: { handle: Handle; plot: Plot }): ReactElement {
  const { across, up } = plot;
  const [x, y] = [across.pixelOf(handle.time), up.pixelOf(handle.value)];
  const onPointerDown = (down: PointerEvent): void => {
    let gesture: Gesture | undefined;
    down.stopPropagation();
    followDrag(down, {
      start: () => {
        plot.hold(true);
        gesture = studio.begin('Shape curve');
      },
      move: (dx, dy) => {
        const spot = { time: across.valueAt(x + dx), value: up.valueAt(y + dy) };
        gesture?.preview([writeKey(handle.movedTo(spot))]);
      },
      end: () => {
        plot.hold(false);
        gesture?.commit();
      },
      cancel: () => {
        plot.hold(false);
        gesture?.cancel();
      },
    });
  };
  return (
    <g className="handle">
      <line
        x1={across.pixelOf(handle.anchor.time)}
        y1={up.pixelOf(handle.anchor.value)}
        x2={x}
        y2={y}
      />
      <circle cx={x} cy={y} r={3.5} onPointerDown={onPointerDown} />
    </g>
  );
}

function TraceMarks({ trace, plot }: { trace: Trace; plot: Plot }): ReactElement {
  const { across, up } = plot;
  const { channel, keys } = trace.track;
  const selected = useTimeline((state) => state.selected);
  const points = trace.heights.map((height, index) => {
    const time = across.from + ((across.to - across.from) * index) / (trace.heights.length - 1);
    return `${across.pixelOf(time).toFixed(1)},${up.pixelOf(height).toFixed(1)}`;
  });
  return (
    <g className="curve" style={{ color: trace.colour }}>
      <polyline points={points.join(' ')} />
      {trace.handles.map((handle, index) => (
        <HandleMark key={index} handle={handle} plot={plot} />
      ))}
      {keys.map((key, index) => (
        <path
          key={index}
          className={selected.has(idOf(channel, key.time)) ? 'key selected' : 'key'}
          d={diamond(across.pixelOf(key.time), up.pixelOf(heightOf(trace, key)), 4.5)}
          onPointerDown={(down) => dragKey(down, trace, key, plot)}
        />
      ))}
    </g>
  );
}

export function CurveEditor({ scale: across }: { scale: Scale }): ReactElement {
  const graph = useRef<SVGSVGElement>(null);
  const { height } = useSize(graph);
  const traces = useTraces(across);
  const [held, setHeld] = useState<ReadonlyMap<string, Span>>();
  const ranges = held ?? rangesOf(traces);
  const band = useTimeline((state) => state.band);
  const plotOf = ({ track }: Trace): Plot => {
    const top = MARGIN + STAGGER * Math.max(0, [...ranges.keys()].indexOf(track.channel));
    const room = Math.max(MARGIN, height - 2 * MARGIN - STAGGER * (ranges.size - 1));
    const { from, to } = ranges.get(track.channel) ?? rangeOf([]);
    const shown = { from: from + band.from * (to - from), to: from + band.to * (to - from) };
    return {
      across,
      up: scaleOf(shown, top + room, top),
      hold: (isHeld) => setHeld(isHeld ? ranges : undefined),
    };
  };
  const isOneNode = traces.every(({ track }) => track.node === traces[0]?.track.node);
  // Heights can be written only where all curves share them.
  const shared = ranges.size === 1 && traces[0] && plotOf(traces[0]).up;
  const marquee = useMarquee(({ left, right, top, bottom }) =>
    traces.flatMap((trace) =>
      trace.track.keys.flatMap((key) => {
        const [x, y] = [across.pixelOf(key.time), plotOf(trace).up.pixelOf(heightOf(trace, key))];
        return x >= left && x <= right && y >= top && y <= bottom
          ? idOf(trace.track.channel, key.time)
          : [];
      }),
    ),
  );

  const onWheel = (event: WheelEvent): void => {
    const { ctrlKey, metaKey, shiftKey, deltaX, deltaY } = event;
    // Those are for the time, which the whole sheet shares.
    if (ctrlKey || metaKey || shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) return;
    const [, y] = pointIn(event.currentTarget, event);
    const pivot = scaleOf(band, height - MARGIN, MARGIN).valueAt(y);
    useTimeline.setState({ band: zoomed(band, pivot, deltaY, { from: 0.01, to: 50 }) });
  };
  const onDoubleClick = (event: MouseEvent): void => {
    stopAt(snapped(across.valueAt(pointIn(event.currentTarget, event)[0])));
    if ((event.target as Element).closest('.key, .handle')) return;
    studio.keyPose([...new Set(traces.map(({ track }) => track.channel))]);
  };

  return (
    <div className="curve-editor">
      <RowList {...useRows()} />
      <svg
        ref={graph}
        role="img"
        aria-label="Curves"
        onPointerDown={(down) => down.button === 0 && marquee.start(down)}
        onDoubleClick={onDoubleClick}
        onWheel={onWheel}
      >
        {shared &&
          ticksOf(shared, 28)
            .filter((value) => shared.pixelOf(value) > MARGIN - 2)
            .map((value) => (
              <g
                key={value}
                className="level"
                transform={`translate(0 ${Math.round(shared.pixelOf(value)) + 0.5})`}
              >
                <line x2="100%" />
                <text x="100%" dx={-6} y={-3}>
                  {formatNumber(value)}
                </text>
              </g>
            ))}
        {traces.map((trace) => (
          <TraceMarks
            key={`${trace.axis} ${trace.track.channel}`}
            trace={trace}
            plot={plotOf(trace)}
          />
        ))}
        {marquee.outline}
      </svg>
      <span className="caption truncate">
        {isOneNode && <span>{traces[0]?.track.node}</span>}
        {traces.map(({ label, colour, track }) => (
          <span key={label} style={{ color: colour }}>
            {isOneNode ? label.slice(track.node.length + 1) : label}
          </span>
        ))}
      </span>
    </div>
  );
}
