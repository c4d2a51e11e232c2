// What a curve chart plots, and the words for it.
import type { Curve } from '../../engine/analysis/curve.ts';
import type { Point } from '../../engine/analysis/point.ts';
import type { Protocol } from '../../engine/lab/fields.ts';
import { compactTick } from '../charts/axes.ts';
import { formatIops, formatMbPerSec } from '../state/format.ts';

export type RateMetric = 'iops' | 'mbPerSec';
export type LatencyMetric = 'mean' | 'p50' | 'p99';

export interface Metrics {
  rate: RateMetric;
  latency: LatencyMetric;
}

export interface ChartCurve {
  id: string;
  label: string;
  protocol: Protocol;
  /** In order of rising load. */
  points: readonly Point[];
  /** An earlier result, drawn dashed. */
  pinned?: boolean;
  /** The point at which the curve bends, and what limits it. */
  knee?: { point: Point; label: string };
}

export const RATE_UNITS: Record<RateMetric, string> = { iops: 'IOPS', mbPerSec: 'MB/s' };
export const LATENCY_NAMES: Record<LatencyMetric, string> = {
  mean: 'Mean latency',
  p50: 'Median latency',
  p99: '99th percentile latency',
};

/** 300K, as the reports write it. */
export const iopsText = (iops: number): string =>
  formatIops(iops)
    .toUpperCase()
    .replace(/\.0+(?=[KM])/, '');

export const iopsTick = (iops: number): string => compactTick(iops).replace('k', 'K');

export function rateText(value: number, metric: RateMetric): string {
  return metric === 'iops' ? `${iopsText(value)} IOPS` : formatMbPerSec(value);
}

export function placeOf(point: Point, { rate, latency }: Metrics): Curve[number] {
  return { rate: point[rate], latencyUs: point.latencyUs[latency] };
}

export function curveOf({ points }: ChartCurve, metrics: Metrics): Curve {
  return points.map((point) => placeOf(point, metrics));
}

/** Throughput is IOPS times the mean block, so it has the same relative interval. */
export function rateInterval(point: Point, metric: RateMetric): number {
  return point.iops > 0 ? (point.ci95.iops * point[metric]) / point.iops : 0;
}

/** Each curve is read against its pinned self where it has one, and otherwise against the first. */
export function pairsOf(curves: readonly ChartCurve[]): { base: ChartCurve; other: ChartCurve }[] {
  const fresh = curves.filter(({ pinned }) => !pinned);
  return fresh.flatMap((other) => {
    const earlier = curves.find(({ pinned, protocol }) => pinned && protocol === other.protocol);
    const base = earlier ?? (fresh.length > 1 ? fresh[0] : curves[0]);
    return base && base !== other ? { base, other } : [];
  });
}
