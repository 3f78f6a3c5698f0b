import { type RefObject, useLayoutEffect, useState } from 'react';

/** What `make` gave when `signature` last changed. */
export function useDerived<T>(signature: string, make: () => T): T {
  const [kept, keep] = useState(() => ({ signature, value: make() }));
  if (kept.signature === signature) return kept.value;
  const fresh = { signature, value: make() };
  keep(fresh);
  return fresh.value;
}

/** Has a component adjust its own state to a new value, before it is drawn with the old state. */
export function useChange(value: unknown, adjust: () => void): void {
  const [last, setLast] = useState(value);
  if (Object.is(last, value)) return;
  setLast(value);
  adjust();
}

/** The size of an element's content, without any scroll bar. */
export function useSize(ref: RefObject<Element | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = (): void =>
      setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [ref]);
  return size;
}
