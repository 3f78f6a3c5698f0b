import type { KeyboardEvent, ReactElement } from 'react';
import { clamp, followDrag } from '#ui';
import { useLayout, USUAL_SIZES } from './layout.ts';

interface SplitterProps {
  size: keyof typeof USUAL_SIZES;
  label: string;
  min: number;
  max: number;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-16, 0],
  ArrowRight: [16, 0],
  ArrowUp: [0, -16],
  ArrowDown: [0, 16],
};

/** The inner edge of a panel, which resizes it. A double click puts it back. */
export function Splitter({ size, label, min, max }: SplitterProps): ReactElement {
  const now = useLayout((layout) => layout[size]);
  const resize = (dx: number, dy: number): void => {
    const wanted = now + { left: dx, right: -dx, bottom: -dy }[size];
    useLayout.setState({ [size]: Math.round(clamp(wanted, min, max)) });
  };
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (ARROWS[key]) resize(...ARROWS[key]);
  };
  return (
    <div
      className="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={size === 'bottom' ? 'horizontal' : 'vertical'}
      aria-valuenow={now}
      aria-valuemin={min}
      aria-valuemax={max}
      onPointerDown={(down) => {
        down.preventDefault();
        down.currentTarget.setPointerCapture(down.pointerId);
        followDrag(down, { move: resize, cancel: () => resize(0, 0) });
      }}
      onDoubleClick={() => useLayout.setState({ [size]: USUAL_SIZES[size] })}
      onKeyDown={onKeyDown}
    />
  );
}
