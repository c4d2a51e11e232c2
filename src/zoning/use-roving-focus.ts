import { type KeyboardEvent, type RefObject, useLayoutEffect, useRef, useState } from 'react';
import { moveFocus, type Position } from './grid-window.ts';

/** One cell of the grid takes the Tab key, and the arrow keys move it. */
export function useRovingFocus(last: Position): {
  gridRef: RefObject<HTMLDivElement | null>;
  active: Position;
  setActive: (position: Position) => void;
  onKeyDown: (event: KeyboardEvent) => void;
} {
  const gridRef = useRef<HTMLDivElement>(null);
  const [wanted, setActive] = useState<Position & { byKey?: boolean }>({ row: 0, column: 0 });
  const active = { row: Math.min(wanted.row, last.row), column: Math.min(wanted.column, last.column) };
  useLayoutEffect(() => {
    const cell = wanted.byKey ? gridRef.current?.querySelector<HTMLElement>('[tabindex="0"]') : undefined;
    cell?.focus({ preventScroll: true });
    cell?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [wanted]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = moveFocus(active, event.key, last);
    if (!next) return;
    event.preventDefault();
    setActive({ ...next, byKey: true });
  };
  return { gridRef, active, setActive, onKeyDown };
}
