import { pairs, range } from 'd3-array';

export interface Point {
  x: number;
  y: number;
}

/** A point that a cable passes, and its unit direction there. */
export interface Heading extends Point {
  dx: number;
  dy: number;
}

export interface Curve {
  /** SVG path data. */
  path: string;
  length: number;
  /** Close enough together to treat as straight between them. */
  points: (Point & { distance: number })[];
}

const STEPS = 20;
const LEAST_REACH = 20;

function controls(from: Heading, to: Heading): [Point, Point, Point, Point] {
  const along = Math.abs((to.x - from.x) * from.dx + (to.y - from.y) * from.dy);
  const turnsBack = from.dx * to.dx + from.dy * to.dy < 0;
  const reach = turnsBack
    ? 2 * LEAST_REACH + Math.abs(to.y - from.y) * 0.12
    : Math.max(LEAST_REACH, along / 2);
  return [
    from,
    { x: from.x + from.dx * reach, y: from.y + from.dy * reach },
    { x: to.x - to.dx * reach, y: to.y - to.dy * reach },
    to,
  ];
}

function bezierAt([a, b, c, d]: [Point, Point, Point, Point], t: number): Point {
  const u = 1 - t;
  const blend = (axis: keyof Point): number =>
    u ** 3 * a[axis] + 3 * u * u * t * b[axis] + 3 * u * t * t * c[axis] + t ** 3 * d[axis];
  return { x: blend('x'), y: blend('y') };
}

const written = ({ x, y }: Point): string => `${x.toFixed(1)},${y.toFixed(1)}`;

function measured(corners: Point[]): Omit<Curve, 'path'> {
  let length = 0;
  const points = corners.map(({ x, y }, index) => {
    const previous = corners[index - 1];
    length += previous ? Math.hypot(x - previous.x, y - previous.y) : 0;
    return { x, y, distance: length };
  });
  return { length, points };
}

export function curveThrough(first: Heading, ...rest: Heading[]): Curve {
  const spans = pairs([first, ...rest], controls);
  const steps = spans.flatMap((span) => range(1, STEPS + 1).map((step) => bezierAt(span, step / STEPS)));
  return {
    path: `M${written(first)}${spans.map((span) => `C${span.slice(1).map(written).join(' ')}`).join('')}`,
    ...measured([first, ...steps]),
  };
}

/** Straight from each corner to the next. */
export function curveAlong(corners: Point[]): Curve {
  return { path: `M${corners.map(written).join('L')}`, ...measured(corners) };
}

export function headingAt({ points }: Curve, distance: number): Heading {
  let low = 0;
  let high = points.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((points[middle]?.distance ?? 0) <= distance) low = middle;
    else high = middle;
  }
  const from = points[low] as Curve['points'][number];
  const to = points[high] as Curve['points'][number];
  const span = to.distance - from.distance || 1;
  const dx = (to.x - from.x) / span;
  const dy = (to.y - from.y) / span;
  return { x: from.x + dx * (distance - from.distance), y: from.y + dy * (distance - from.distance), dx, dy };
}
