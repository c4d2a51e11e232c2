import { groups, max, mean, min } from 'd3-array';

/** A place in a column: a card, or a lane kept free for a cable that passes. */
export interface Slot {
  height: number;
  /** From its top to the middle of its ports. */
  portsMiddle: number;
  before: Slot[];
  after: Slot[];
  /** Joined to it within its own column. */
  beside: Slot[];
  /** For a switch or lane. Each fabric keeps to a band of its own; a fraction stands between two. */
  fabric?: number;
  rank: number;
  top: number;
}

const SWEEPS = 8;

/** Counting crossings is quadratic; larger labs keep their last sweep. */
const MOST_COUNTED_CABLES = 600;

function rerank(column: Slot[]): void {
  column.sort((a, b) => (a.fabric ?? 0) - (b.fabric ?? 0));
  for (const [rank, slot] of column.entries()) slot.rank = rank;
}

function crossings(columns: Slot[][]): number {
  let count = 0;
  for (const column of columns) {
    const cables = column.flatMap((slot) => slot.after.map((next) => [slot.rank, next.rank] as const));
    if (cables.length > MOST_COUNTED_CABLES) return 0;
    for (const [a, b] of cables) for (const [c, d] of cables) if (a < c && b > d) count++;
    // A cable within a column has to go round whatever stands between its ends.
    for (const slot of column) for (const other of slot.beside) count += Math.abs(slot.rank - other.rank) - 1;
  }
  return count;
}

/** Sorts each column by where its neighbours stand, back and forth, and keeps the order with fewest crossings. */
export function orderColumns(start: Slot[][]): Slot[][] {
  const columns = start.map((column) => [...column]);
  columns.forEach(rerank);
  let best = { columns: columns.map((column) => [...column]), crossings: crossings(columns) };
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const side = sweep % 2 === 0 ? 'before' : 'after';
    for (const column of side === 'before' ? columns : columns.toReversed()) {
      const pull = new Map(column.map((slot) => [slot, mean(slot[side], ({ rank }) => rank)]));
      const pulled = column
        .filter((slot) => pull.get(slot) !== undefined)
        .sort((a, b) => (pull.get(b) ?? 0) - (pull.get(a) ?? 0) || b.rank - a.rank);
      for (const [index, slot] of column.entries())
        if (pull.get(slot) !== undefined) column[index] = pulled.pop() as Slot;
      rerank(column);
    }
    const count = crossings(columns);
    if (count < best.crossings || count === 0)
      best = { columns: columns.map((column) => [...column]), crossings: count };
  }
  return best.columns;
}

/** The tops nearest to those wanted that keep the order and the gaps: overlapping runs move as one block. */
function stack(
  column: Slot[],
  wantedTops: number[],
  gapAfter: (slot: Slot, next: Slot | undefined) => number,
): void {
  const offsets: number[] = [];
  const blocks: { sum: number; count: number }[] = [];
  let offset = 0;
  for (const [index, slot] of column.entries()) {
    offsets.push(offset);
    const block = { sum: (wantedTops[index] ?? 0) - offset, count: 1 };
    for (
      let last = blocks.at(-1);
      last && last.sum / last.count > block.sum / block.count;
      last = blocks.at(-1)
    ) {
      block.sum += last.sum;
      block.count += last.count;
      blocks.pop();
    }
    blocks.push(block);
    offset += slot.height + gapAfter(slot, column[index + 1]);
  }
  const shifts = blocks.flatMap(({ sum, count }) => Array<number>(count).fill(sum / count));
  for (const [index, slot] of column.entries()) slot.top = (shifts[index] ?? 0) + (offsets[index] ?? 0);
}

/** Moves each fabric down until it is clear of the one above, in every column. */
function separateFabrics(columns: Slot[][], gap: number): void {
  let floor = -Infinity;
  const bands = groups(columns.flat(), ({ fabric }) => fabric).filter(([fabric]) => Number.isInteger(fabric));
  for (const [, slots] of bands.sort(([a = 0], [b = 0]) => a - b)) {
    const shift = Math.max(0, floor - (min(slots, ({ top }) => top) ?? 0));
    for (const slot of slots) slot.top += shift;
    floor = (max(slots, ({ top, height }) => top + height) ?? 0) + gap;
  }
}

/** Moves each slot level with its neighbours, so that cables run as straight as they can. */
export function levelColumns(
  columns: Slot[][],
  gapAfter: (slot: Slot, next: Slot | undefined) => number,
  fabricGap: number,
): void {
  for (const column of columns)
    stack(
      column,
      column.map(({ portsMiddle }) => -portsMiddle),
      gapAfter,
    );
  const level = (column: Slot[]): void => {
    const wantedTops = column.map((slot) => {
      const middle = mean([...slot.before, ...slot.after], ({ top, portsMiddle }) => top + portsMiddle);
      return middle === undefined ? slot.top : middle - slot.portsMiddle;
    });
    stack(column, wantedTops, gapAfter);
  };
  for (let sweep = 0; sweep < 3 * SWEEPS; sweep++)
    for (const column of sweep % 2 === 0 ? columns : columns.toReversed()) level(column);
  separateFabrics(columns, fabricGap);
  for (const column of columns) {
    if (column[0]?.fabric === undefined) level(column);
    else
      stack(
        column,
        column.map(({ top }) => top),
        gapAfter,
      );
  }
}
