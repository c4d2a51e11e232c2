import type { Exhibit } from '../exhibit.ts';
import type { PlotAxis } from './plot.ts';

const plain = new Intl.NumberFormat('en-US', { maximumFractionDigits: 3 }).format;
const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 2 }).format;

function latencyTick(us: number): string {
  if (us === 0) return '0';
  if (us >= 1e6) return `${plain(us / 1e6)} s`;
  return us >= 1e3 ? `${plain(us / 1e3)} ms` : `${plain(us)} µs`;
}

export const IOPS_AXIS: PlotAxis = { title: 'IOPS', tick: compact };
export const RATE_AXIS: PlotAxis = { title: 'MB/s', tick: plain };
export const LATENCY_AXIS: PlotAxis = { title: 'Latency', tick: latencyTick };
export const percentAxis = (title: string): PlotAxis => ({
  title,
  tick: (percent) => `${percent}%`,
  domain: [0, 100],
});

export function timeAxis({ history, nowUs }: Exhibit): PlotAxis & { domain: [number, number] } {
  const untilUs = Math.max(nowUs, history.at(-1)?.untilUs ?? 1);
  return { title: 'Simulated time', tick: (us) => `${plain(us / 1e6)} s`, domain: [0, untilUs] };
}
