/** An upper estimate for the charts' 11 px type, so that layout needs no DOM. */
export const CHARACTER_PX = 6.3;
const GAP_PX = 8;
const SHORTEST_LABEL = 5;

export function shorten(text: string, widthPx: number): string {
  const room = Math.floor(widthPx / CHARACTER_PX);
  if (text.length <= room) return text;
  return room < SHORTEST_LABEL ? '' : `${text.slice(0, room - 1).trimEnd()}…`;
}

export interface RowLabel {
  text: string;
  /** Which way the text runs from its mark. */
  side: 'right' | 'left';
}

/**
 * Labels for marks along one row, given from left to right. Each takes the free space on its right, or
 * that on its left when it doesn't fit and there is more there; it is shortened or dropped, never overlapped.
 */
export function labelRow(marks: readonly { xPx: number; text: string }[], widthPx: number): RowLabel[] {
  let takenPx = 0;
  return marks.map(({ xPx, text }, at) => {
    const rightPx = (marks[at + 1]?.xPx ?? widthPx) - xPx - GAP_PX;
    const leftPx = xPx - takenPx - GAP_PX;
    const side = text.length * CHARACTER_PX <= rightPx || rightPx >= leftPx ? 'right' : 'left';
    const shown = shorten(text, side === 'right' ? rightPx : leftPx);
    takenPx = side === 'right' && shown ? xPx + shown.length * CHARACTER_PX + GAP_PX : xPx;
    return { text: shown, side };
  });
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

const LINE_PX = 14;
const CLEARANCE_PX = 10;

/** A box beside each point, inside the plot and clear of points and earlier labels; undefined if there is no room. */
export function labelPoints(
  points: readonly { x: number; y: number; text: string; prefer?: 'above' | 'below' }[],
  plot: { width: number; height: number },
): (Box | undefined)[] {
  const taken: Box[] = points.map(({ x, y }) => ({ x: x - 6, y: y - 6, width: 12, height: 12 }));
  return points.map(({ x, y, text, prefer }) => {
    const width = text.length * CHARACTER_PX;
    const [right, left, centre] = [x + CLEARANCE_PX, x - CLEARANCE_PX - width, x - width / 2];
    const [level, above, below] = [y - LINE_PX / 2, y - CLEARANCE_PX - LINE_PX, y + CLEARANCE_PX];
    const centreInside = Math.max(0, Math.min(plot.width - width, centre));
    const corners = [
      prefer ? [centreInside, prefer === 'above' ? above : below] : [right, level],
      [right, level],
      [centreInside, above],
      [centreInside, below],
      [left, level],
      [right, above],
      [left, above],
    ] as const;
    const box = corners
      .map(([boxX, boxY]) => ({ x: boxX, y: boxY, width, height: LINE_PX }))
      .filter((each) => each.x >= 0 && each.x + width <= plot.width)
      .filter((each) => each.y >= 0 && each.y + LINE_PX <= plot.height)
      .find((each) => !taken.some((other) => overlaps(each, other)));
    if (box) taken.push(box);
    return box;
  });
}
