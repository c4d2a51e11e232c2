const OVERSCAN = 2;

/** The rows or columns to render: those in sight, and the one that holds the focus. */
export function visibleIndexes(
  count: number,
  { scrollPx, viewportPx, itemPx }: { scrollPx: number; viewportPx: number; itemPx: number },
  focused: number,
): number[] {
  const first = Math.max(0, Math.floor(scrollPx / itemPx) - OVERSCAN);
  const end = Math.min(count, Math.ceil((scrollPx + viewportPx) / itemPx) + OVERSCAN);
  const indexes = Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at);
  if (focused < count && !indexes.includes(focused)) indexes.push(focused);
  return indexes.sort((a, b) => a - b);
}

export interface Position {
  row: number;
  column: number;
}

const PAGE_ROWS = 10;

/** Where a key takes the focus, or undefined when the key is not for moving. */
export function moveFocus({ row, column }: Position, key: string, last: Position): Position | undefined {
  const moves: Record<string, [number, number]> = {
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    PageUp: [row - PAGE_ROWS, column],
    PageDown: [row + PAGE_ROWS, column],
    Home: [row, 0],
    End: [row, last.column],
  };
  const move = moves[key];
  const within = (value: number, highest: number): number => Math.max(0, Math.min(highest, value));
  return move && { row: within(move[0], last.row), column: within(move[1], last.column) };
}

interface Filterable {
  id: string;
  wwpn: string;
}

/** Each word narrows the side of the matrix that it matches, so "db flash" narrows both. */
export function filterSides<Port extends Filterable>(sides: Port[][], filter: string): Port[][] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (port: Port, word: string): boolean =>
    port.id.toLowerCase().includes(word) || (/^[0-9a-f]*:[0-9a-f:]+$/.test(word) && port.wwpn.includes(word));
  if (words.some((word) => !sides.flat().some((port) => matches(port, word)))) return sides.map(() => []);
  return sides.map((side) => {
    const kept = side.filter((port) => words.some((word) => matches(port, word)));
    return kept.length > 0 ? kept : side;
  });
}
