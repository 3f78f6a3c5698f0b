import {
  type MouseEvent,
  type ReactElement,
  type ReactNode,
  type RefObject,
  useEffect,
  useRef,
  useState,
} from 'react';
import { type ClipSummary, useStudio } from '#model';
import { ActionItem, ContextMenu, MenuItem, Separator, useSize } from '#ui';
import { CurveEditor } from './CurveEditor.tsx';
import { DopeSheet } from './DopeSheet.tsx';
import { EASINGS } from './easings.ts';
import { setCurve } from './keys.ts';
import { Events, Grid, Playhead, Ruler } from './Ruler.tsx';
import { pointIn, type Scale, scaleOf, zoomed } from './scale.ts';
import { clipOnShow, useTimeline } from './store.ts';
import './timeline.css';
import { Transport } from './Transport.tsx';

const [LEFT_MARGIN, RIGHT_MARGIN] = [16, 40];

/** The wheel zooms about the pointer with Control, or over the ruler, and pans with Shift. */
function useWheel(
  area: RefObject<HTMLElement | null>,
  field: RefObject<HTMLElement | null>,
  scale: Scale,
): void {
  useEffect(() => {
    const onWheel = (event: WheelEvent): void => {
      const isZoom = event.ctrlKey || event.metaKey || (event.target as Element).closest('.ruler');
      const isPan = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
      if (!field.current || !(isZoom || isPan)) return;
      event.preventDefault();
      const pivot = scale.valueAt(pointIn(field.current, event)[0]);
      const { from, to } = zoomed(scale, pivot, isPan ? 0 : event.deltaY, {
        from: 0.1,
        to: 36_000,
      });
      const pan = Math.max(-from, isPan ? (event.deltaX || event.deltaY) / scale.slope : 0);
      useTimeline.setState({ span: { from: from + pan, to: to + pan } });
    };
    const element = area.current;
    element?.addEventListener('wheel', onWheel, { passive: false });
    return () => element?.removeEventListener('wheel', onWheel);
  }, [area, field, scale]);
}

function KeyMenu(props: {
  at: { x: number; y: number } | undefined;
  onClose: () => void;
}): ReactElement {
  const hasKeys = useTimeline((state) => state.selected.size > 0);
  return (
    <ContextMenu label="Keys" {...props}>
      <ActionItem id="keys.copy" />
      <ActionItem id="keys.paste" />
      <ActionItem id="keys.remove" />
      <Separator />
      {EASINGS.map(({ label, curve, ease }) => (
        <MenuItem
          key={label}
          label={label}
          isDisabled={!hasKeys}
          onAction={() => setCurve(curve, ease)}
        />
      ))}
    </ContextMenu>
  );
}

function Sheet({ clip }: { clip: ClipSummary }): ReactElement {
  const area = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLDivElement>(null);
  const { width } = useSize(field);
  const view = useTimeline((state) => state.view);
  const span = useTimeline((state) => state.span);
  const hasKeys = useStudio((state) => state.tracks.length > 0);
  const [menuAt, setMenuAt] = useState<{ x: number; y: number }>();
  // Dragging the last key changes the duration, which must not slide the sheet under the pointer.
  const [heldEnd, holdEnd] = useState<number>();
  const end = heldEnd ?? (clip.duration || 1);
  const scale = scaleOf(
    span ?? { from: 0, to: end },
    LEFT_MARGIN,
    Math.max(100, width - RIGHT_MARGIN),
  );
  useWheel(area, field, scale);

  const onPointerDownCapture = (): void => {
    holdEnd(end);
    window.addEventListener('pointerup', () => holdEnd(undefined), { once: true });
  };
  const onContextMenu = (event: MouseEvent): void => {
    event.preventDefault();
    setMenuAt({ x: event.clientX, y: event.clientY });
  };

  return (
    <>
      <div
        ref={area}
        className="sheet-area"
        tabIndex={-1}
        {...{ onPointerDownCapture, onContextMenu }}
      >
        <Grid scale={scale} duration={clip.duration} />
        <Ruler scale={scale} />
        {clip.events.length > 0 && <Events clip={clip} scale={scale} />}
        {view === 'keys' ? <DopeSheet scale={scale} /> : <CurveEditor scale={scale} />}
        <div ref={field} className="over-sheet">
          {!hasKeys && (
            <p className="empty">
              Click a time on the ruler, then pose the character. Each change becomes a key.
            </p>
          )}
          <Playhead scale={scale} />
        </div>
      </div>
      <KeyMenu at={menuAt} onClose={() => setMenuAt(undefined)} />
    </>
  );
}

export function Timeline(): ReactNode {
  const clip = useStudio(clipOnShow);
  return (
    clip && (
      <div className="timeline">
        <Transport clip={clip} />
        <Sheet clip={clip} />
      </div>
    )
  );
}
