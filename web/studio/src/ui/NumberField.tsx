import { type KeyboardEvent, type PointerEvent, type ReactElement, useRef, useState } from 'react';
import { followDrag } from './drag.ts';
import { clamp } from './numbers.ts';

/** Hears a drag across a value, so that it can be shown live and undone as one step. */
export interface Scrub<T = number> {
  move: (value: T) => void;
  end: () => void;
  cancel: () => void;
}

export interface NumberFieldProps {
  label: string;
  value: number | undefined;
  /** What an arrow key, or a pixel of dragging, adds. Shift takes ten times that, and Alt a tenth. */
  step?: number;
  min?: number;
  max?: number;
  whole?: boolean;
  prefix?: string;
  unit?: string;
  placeholder?: string;
  onChange: (value: number) => void;
  /** Called as a drag starts. Without it, a drag calls `onChange` once, as it ends. */
  onScrub?: () => Scrub;
  /** Takes what was typed if it is not a number. Without it, that is dropped. */
  onText?: (text: string) => void;
}

/** Short enough for three fields to share a row, and with no floating-point dust. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  return String(Number(value.toFixed(size >= 100 ? 1 : size >= 1 ? 2 : size >= 0.01 ? 3 : 4)) + 0);
}

const paceOf = (event: { shiftKey: boolean; altKey: boolean }): number =>
  event.shiftKey ? 10 : event.altKey ? 0.1 : 1;

/** A number that is typed after a click, or scrubbed by dragging across it. */
export function NumberField(props: NumberFieldProps): ReactElement {
  const { value, step = 1, min = -Infinity, max = Infinity } = props;
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<string>();

  const bounded = (number: number): number =>
    clamp(props.whole ? Math.round(number) : Number(number.toFixed(6)), min, max);

  const commit = (): void => {
    const text = draft?.trim();
    setDraft(undefined);
    if (text === undefined) return;
    const number = Number(text.replace(/^(-?\d+),(\d+)$/, '$1.$2'));
    if (text !== '' && Number.isFinite(number)) props.onChange(bounded(number));
    else props.onText?.(text);
  };

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    if (event.nativeEvent.isComposing) return;
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (direction) {
      event.preventDefault();
      setDraft(undefined);
      const stride = Math.max(step * paceOf(event), props.whole ? 1 : 0);
      props.onChange(bounded((value ?? 0) + direction * stride));
    } else if (event.key === 'Enter') {
      if (event.currentTarget.form) commit();
      else event.currentTarget.blur();
    } else if (event.key === 'Escape') {
      setDraft(undefined);
      if (!event.currentTarget.form) setTimeout(() => input.current?.blur());
    }
  };

  const onPointerDown = (down: PointerEvent): void => {
    if (document.activeElement === input.current) return;
    down.preventDefault();
    let [exact, last] = [value ?? 0, 0];
    let scrub: Scrub | undefined;
    followDrag(down, {
      click: () => input.current?.focus(),
      start: () => (scrub = props.onScrub?.()),
      move: (dx, _, event) => {
        exact = clamp(exact + (dx - last) * step * paceOf(event), min, max);
        last = dx;
        scrub?.move(bounded(exact));
        setDraft(formatNumber(bounded(exact)));
      },
      end: () => {
        setDraft(undefined);
        if (scrub) scrub.end();
        else props.onChange(bounded(exact));
      },
      cancel: () => {
        setDraft(undefined);
        scrub?.cancel();
      },
    });
  };

  return (
    <div className="field number" onPointerDown={onPointerDown}>
      {props.prefix && <span className="affix">{props.prefix}</span>}
      <input
        ref={input}
        aria-label={props.label}
        autoComplete="off"
        spellCheck={false}
        placeholder={props.placeholder}
        value={draft ?? (value === undefined ? '' : formatNumber(value))}
        onChange={(event) => setDraft(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={commit}
        onKeyDown={onKeyDown}
      />
      {props.unit && <span className="affix">{props.unit}</span>}
    </div>
  );
}
