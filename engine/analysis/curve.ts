// Reading two latency curves against each other, as the reports do.

import type { Point } from './point.ts';

/** A curve's points, in order of rising load. `rate` is IOPS or MB/s. */
export type Curve = readonly { rate: number; latencyUs: number }[];

export function asCurve(points: readonly Pick<Point, 'iops' | 'latencyUs'>[]): Curve {
  return points.map(({ iops, latencyUs }) => ({ rate: iops, latencyUs: latencyUs.mean }));
}

function crossing(
  curve: Curve,
  from: 'rate' | 'latencyUs',
  to: 'rate' | 'latencyUs',
  value: number,
): number | undefined {
  for (const [index, high] of curve.entries()) {
    if (high[from] === value) return high[to];
    const low = curve[index - 1];
    if (low && low[from] < value && value < high[from]) {
      return low[to] + ((value - low[from]) / (high[from] - low[from])) * (high[to] - low[to]);
    }
  }
  return undefined;
}

/** Undefined when the curve does not pass through that latency. Nothing is extrapolated. */
export function rateAt(curve: Curve, latencyUs: number): number | undefined {
  return crossing(curve, 'latencyUs', 'rate', latencyUs);
}

export function latencyAt(curve: Curve, rate: number): number | undefined {
  return crossing(curve, 'rate', 'latencyUs', rate);
}

/** How much more `other` does than `base` at one latency, in percent. */
export function gainPercentAt(base: Curve, other: Curve, latencyUs: number): number | undefined {
  const [from, to] = [rateAt(base, latencyUs), rateAt(other, latencyUs)];
  return from && to !== undefined ? 100 * (to / from - 1) : undefined;
}

/** How much lower `other`'s latency is than `base`'s at one rate, in percent. */
export function reductionPercentAt(base: Curve, other: Curve, rate: number): number | undefined {
  const [from, to] = [latencyAt(base, rate), latencyAt(other, rate)];
  return from && to !== undefined ? 100 * (1 - to / from) : undefined;
}

/** The smallest reduction over the rates that both reach. Between straight pieces, it lies at a point of one of them. */
export function leastReductionPercent(base: Curve, other: Curve): number | undefined {
  const reductions = [...base, ...other].flatMap(({ rate }) => reductionPercentAt(base, other, rate) ?? []);
  return reductions.length > 0 ? Math.min(...reductions) : undefined;
}
