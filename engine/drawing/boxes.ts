import { extent } from 'd3-array';
import type { Curve, Point } from './curve.ts';

export interface Box extends Point {
  width: number;
  height: number;
}

export const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });

/** Whether two boxes meet, or one is within `gap` above the other. */
export function overlaps(a: Box, b: Box, gap = 0): boolean {
  return (
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height + gap && b.y < a.y + a.height + gap
  );
}

export function boxAround(boxes: Box[]): Box {
  const [left = 0, right = 1] = extent(boxes.flatMap(({ x, width }) => [x, x + width]));
  const [top = 0, bottom = 1] = extent(boxes.flatMap(({ y, height }) => [y, y + height]));
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export const boxOfCurve = ({ points }: Curve): Box => {
  const [[left = 0, right = 0], [top = 0, bottom = 0]] = [
    extent(points, ({ x }) => x),
    extent(points, ({ y }) => y),
  ];
  return { x: left, y: top, width: right - left, height: bottom - top };
};

export const outlineOf = ({ x, y, width, height }: Box): string => `M${x},${y}h${width}v${height}h${-width}z`;
