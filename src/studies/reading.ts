// The reading line: where it starts, and what it says.
import { ticks } from 'd3';
import { type Curve, gainPercentAt, reductionPercentAt } from '../../engine/analysis/curve.ts';
import { formatLatency } from '../state/format.ts';
import { RATE_UNITS, type RateMetric, rateText } from './curves.ts';

/** A level line at a latency, or an upright one at a rate. */
export interface Line {
  at: 'latencyUs' | 'rate';
  value: number;
}

export function linePlace({ at, value }: Line, metric: RateMetric): string {
  return at === 'rate' ? rateText(value, metric) : formatLatency(value);
}

/** "+53% IOPS at 450 µs" or "34% lower latency at 300K IOPS"; undefined where either curve misses the line. */
export function readingText(base: Curve, other: Curve, line: Line, metric: RateMetric): string | undefined {
  const percent = (line.at === 'rate' ? reductionPercentAt : gainPercentAt)(base, other, line.value);
  if (percent === undefined) return undefined;
  const size = Math.round(Math.abs(percent));
  const place = linePlace(line, metric);
  if (size === 0) return `Same ${line.at === 'rate' ? 'latency' : RATE_UNITS[metric]} at ${place}`;
  return line.at === 'rate'
    ? `${size}% ${percent > 0 ? 'lower' : 'higher'} latency at ${place}`
    : `${percent > 0 ? '+' : '−'}${size}% ${RATE_UNITS[metric]} at ${place}`;
}

function sharedSpan(curves: Curve[], at: Line['at'], top: number): [low: number, high: number] {
  const spans = curves.filter(({ length }) => length > 1).map((curve) => curve.map((place) => place[at]));
  return [
    Math.max(0, ...spans.map((values) => Math.min(...values))),
    Math.min(top, ...spans.map((values) => Math.max(...values))),
  ];
}

/** Curves that never bend may share no latency, and can be compared only at a rate. */
export function startingDirection(curves: Curve[]): Line['at'] {
  const [low, high] = sharedSpan(curves, 'latencyUs', Number.POSITIVE_INFINITY);
  return low < high ? 'latencyUs' : 'rate';
}

/** A round value that all the curves pass through if there is one, and otherwise one that is in view. */
export function startingValue(curves: Curve[], at: Line['at'], top: number): number {
  const [low, high] = sharedSpan(curves, at, top);
  const round = low < high ? ticks(low, high, 7) : ticks(0, top, 7);
  return round[Math.floor((round.length - 1) / 2)] ?? top / 2;
}

/** Far past the knee, latency is only queueing, and would flatten the rest of the plot. */
export function kneeTopUs(curves: Curve[]): number {
  const tops = curves.map((curve) => {
    const latencies = curve.map(({ latencyUs }) => latencyUs);
    return Math.min(Math.max(0, ...latencies), 3 * Math.min(...latencies));
  });
  return Math.max(0, ...tops);
}
