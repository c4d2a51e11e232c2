import { max, min } from 'd3';
import type { WorkloadFigures } from '../../engine/runtime/figures.ts';
import { formatIops, formatLatency, formatMbPerSec } from '../state/format.ts';
import { type Axis, compactTick, latencyTick, plainTick } from './axes.ts';
import { latencyOf } from './series.ts';
import type { Metric } from './settings.ts';
import { linearRange, logRange, rangeWithoutSpikes, type ValueRange } from './value-range.ts';

export type Reading = (figures: WorkloadFigures) => number | undefined;

export interface MetricSpec {
  title: string;
  read: Reading;
  /** A second, dashed line. */
  readTail?: Reading;
  format: (value: number) => string;
  tickLabel: Axis['tickLabel'];
}

export const METRICS: Record<Metric, MetricSpec> = {
  iops: { title: 'IOPS', read: ({ iops }) => iops, format: formatIops, tickLabel: compactTick },
  mbPerSec: { title: 'MB/s', read: ({ mbPerSec }) => mbPerSec, format: formatMbPerSec, tickLabel: plainTick },
  latency: {
    title: 'Latency',
    read: (figures) => latencyOf(figures, 'mean'),
    readTail: (figures) => latencyOf(figures, 'p99'),
    format: formatLatency,
    tickLabel: latencyTick,
  },
};

export type ValueAxis = Axis & ValueRange;
/** What an axis shows until there is something to show. */
const EMPTY_PEAK = 900;

export function rateAxis(metric: Metric, lines: number[][], tickCount: number): ValueAxis {
  const peak = max(lines, (values) => max(values)) || EMPTY_PEAK;
  return { ...linearRange(peak, tickCount), tickLabel: METRICS[metric].tickLabel };
}

export function latencyAxis(lines: number[][], log: boolean, tickCount: number): ValueAxis {
  const values = lines.some((each) => each.length > 0) ? lines : [[EMPTY_PEAK]];
  if (!log) return { ...rangeWithoutSpikes(values, tickCount), tickLabel: latencyTick };
  const all = values.flat().filter((value) => value > 0);
  return { ...logRange(min(all) ?? 0, max(all) ?? 0), log, tickLabel: latencyTick };
}
