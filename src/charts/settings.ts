import { create } from 'zustand';

export const WINDOWS = {
  short: { label: '10 s', spanUs: 10e6 },
  medium: { label: '30 s', spanUs: 30e6 },
  long: { label: '2 min', spanUs: 120e6 },
  all: { label: 'All', spanUs: Number.POSITIVE_INFINITY },
};
export type WindowId = keyof typeof WINDOWS;
export type Statistic = 'mean' | 'p99';
export type Metric = 'iops' | 'mbPerSec' | 'latency';

interface ChartSettings {
  window: WindowId;
  logLatency: boolean;
  statistic: Statistic;
  /** The one chart shown when there is no room for three. */
  metric: Metric;
  filter: string;
  /** In a story, protocols are what is compared, so workloads take their protocol's colour. */
  byProtocol: boolean;
}

/** Outside the panels, so that choices outlast a change of tab. */
export const useChartSettings = create<ChartSettings>(() => ({
  window: 'medium',
  logLatency: false,
  statistic: 'mean',
  metric: 'mbPerSec',
  filter: '',
  byProtocol: false,
}));
