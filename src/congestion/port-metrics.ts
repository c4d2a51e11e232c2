import { sum } from 'd3';
import type { Figures, PortFigures } from '../../engine/runtime/figures.ts';
import { formatLatency, formatNumber, formatPercent } from '../state/format.ts';
import type { TermId } from '../state/glossary.ts';

export interface PortMetric {
  /** Short enough for a button. */
  label: string;
  term: TermId;
  /** Counts become rates, since old samples span more time than new ones. */
  read: (port: PortFigures, spanSec: number) => number;
  /** What a mean over several samples is weighted by, for each second; time alone when absent. */
  weight?: (port: PortFigures) => number;
  format: (value: number) => string;
  /** The colour scale is fixed, so that a colour means the same in every lab and at every moment. */
  scale: { low: number; high: number; log?: boolean; ends: [string, string] };
  /** Only switches measure it. */
  switchesOnly?: boolean;
  /** What the ranking says when every port reads zero. */
  calm: string;
}

const PERCENT_SCALE: PortMetric['scale'] = { low: 0, high: 100, ends: ['0', '100%'] };

/** A row here adds a metric to the heatmap, its readout and the ranking. */
export const PORT_METRICS = {
  utilization: {
    label: 'Utilization',
    term: 'utilization',
    read: (port) => port.utilizationPercent,
    format: formatPercent,
    scale: PERCENT_SCALE,
    calm: 'No port is sending',
  },
  zeroCredit: {
    label: 'Zero credit',
    term: 'zeroCredit',
    read: (port) => port.zeroCreditPercent,
    format: formatPercent,
    scale: PERCENT_SCALE,
    calm: 'No port waits for credit',
  },
  queueing: {
    label: 'Queueing',
    term: 'queueUs',
    read: (port) => port.queueUs,
    weight: (port) => port.txFramesPerSec,
    format: formatLatency,
    scale: { low: 1, high: 1000, log: true, ends: ['1 µs', '1 ms+'] },
    switchesOnly: true,
    calm: 'No frame waits in a switch',
  },
  discards: {
    label: 'Discards',
    term: 'discardRate',
    read: (port, spanSec) => port.discards / spanSec,
    format: (perSec) => `${formatNumber(perSec)}/s`,
    scale: { low: 0.1, high: 1000, log: true, ends: ['0.1', '1k+ frames/s'] },
    calm: 'No frame is being dropped',
  },
} satisfies Record<string, PortMetric>;

export type PortMetricId = keyof typeof PORT_METRICS;

const spanSecOf = ({ fromUs, untilUs }: Figures): number => (untilUs - fromUs) / 1e6;

export function valueIn(sample: Figures, port: string, metric: PortMetric): number {
  const figures = sample.ports[port];
  return figures ? metric.read(figures, spanSecOf(sample)) : 0;
}

export function meanIn(samples: Figures[], port: string, metric: PortMetric): number {
  const weightOf = (sample: Figures): number => {
    const figures = sample.ports[port];
    return figures ? spanSecOf(sample) * (metric.weight?.(figures) ?? 1) : 0;
  };
  const total = sum(samples, weightOf);
  return total > 0 ? sum(samples, (sample) => weightOf(sample) * valueIn(sample, port, metric)) / total : 0;
}

/** A value's place on the metric's scale, from 0 to 1. */
export function heatOf(value: number, { scale: { low, high, log } }: PortMetric): number {
  if (value <= low) return 0;
  return Math.min(1, log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low));
}
