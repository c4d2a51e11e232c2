import { type RefObject, useEffect, useRef, useState } from 'react';

const ROW_PX = { least: 12, most: 32 };

export interface RowWindow {
  scroller: RefObject<HTMLDivElement | null>;
  rowPx: number;
  /** The rows in sight. */
  first: number;
  count: number;
  /** How far there is to scroll. */
  overflowPx: number;
  onScroll: () => void;
  reveal: (index: number) => void;
}

/** Rows stretch to fill the height, and scroll a whole row at a time once they would be too thin to label. */
export function useRowWindow(total: number, heightPx: number, selectedIndex: number): RowWindow {
  const scroller = useRef<HTMLDivElement>(null);
  const [scrollPx, setScrollPx] = useState(0);
  const rowPx = Math.max(ROW_PX.least, Math.min(ROW_PX.most, Math.floor(heightPx / Math.max(1, total))));
  const count = Math.max(0, Math.min(total, Math.floor(heightPx / rowPx)));
  const first = Math.min(total - count, Math.round(scrollPx / rowPx));
  const reveal = (index: number): void => {
    if (index < 0 || count === 0 || (index >= first && index < first + count)) return;
    scroller.current?.scrollTo({ top: (index < first ? index : index - count + 1) * rowPx });
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: scrolling away from the selection must not bring it back
  useEffect(() => reveal(selectedIndex), [selectedIndex, count]);
  const onScroll = (): void => setScrollPx(scroller.current?.scrollTop ?? 0);
  return { scroller, rowPx, first, count, overflowPx: (total - count) * rowPx, onScroll, reveal };
}
