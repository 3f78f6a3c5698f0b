import { type PointerEvent, type ReactNode, useState } from 'react';
import { followDrag } from '#ui';
import { selectKeys } from './keys.ts';
import { pointIn } from './scale.ts';
import { useTimeline } from './store.ts';

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Selects keys by dragging a box in an SVG element. `within` names those that a box holds. */
export function useMarquee(within: (box: Box) => string[]): {
  start: (down: PointerEvent) => void;
  outline: ReactNode;
} {
  const [box, setBox] = useState<Box>();
  const start = (down: PointerEvent): void => {
    const [x, y] = pointIn(down.currentTarget, down);
    const kept = down.shiftKey ? [...useTimeline.getState().selected] : [];
    selectKeys(kept);
    followDrag(down, {
      move: (dx, dy) => {
        const [left, right] = [x + Math.min(dx, 0), x + Math.max(dx, 0)];
        const now = { left, right, top: y + Math.min(dy, 0), bottom: y + Math.max(dy, 0) };
        setBox(now);
        selectKeys([...kept, ...within(now)]);
      },
      end: () => setBox(undefined),
      cancel: () => setBox(undefined),
    });
  };
  const outline = box && (
    <path
      className="marquee"
      d={`M${box.left} ${box.top}H${box.right}V${box.bottom}H${box.left}z`}
    />
  );
  return { start, outline };
}
