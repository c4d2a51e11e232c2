import { format, type ScaleContinuousNumeric, scaleLinear, scaleLog } from 'd3';

export type Scale = ScaleContinuousNumeric<number, number>;

export interface Axis {
  domain: [number, number];
  log?: boolean;
  tickLabel: (value: number) => string;
}

export const compactTick = format('~s');
export const plainTick = format(',~f');

export function latencyTick(us: number): string {
  if (us === 0) return '0';
  if (us >= 1e6) return `${plainTick(us / 1e6)} s`;
  return us >= 1e3 ? `${plainTick(us / 1e3)} ms` : `${plainTick(us)} µs`;
}

export const timeTick = (us: number): string => `${plainTick(us / 1e6)} s`;

export function scaleOf({ domain, log }: Axis, range: [number, number]): Scale {
  return log ? scaleLog(domain, range) : scaleLinear(domain, range);
}

export function ticksOf(axis: Axis, count: number): number[] {
  if (!axis.log) return scaleLinear(axis.domain, [0, 1]).ticks(count);
  const [low, high] = axis.domain.map((end) => Math.round(Math.log10(end))) as [number, number];
  const stride = Math.ceil((high - low) / (count + 1));
  return Array.from({ length: Math.floor((high - low) / stride) + 1 }, (_, at) => 10 ** (low + at * stride));
}
