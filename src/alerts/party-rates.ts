import type { Figures } from '../../engine/runtime/figures.ts';

/** Trouble is found a few polls after it starts, so the rate from before it is taken from this much earlier. */
const BEFORE_US = 500_000;

/** Both directions together. */
export function portMbPerSec({ ports }: Figures, port: string): number {
  return (ports[port]?.rxMbPerSec ?? 0) + (ports[port]?.txMbPerSec ?? 0);
}

/** Undefined if the port was quiet then, or the run had only just begun. */
export function mbPerSecBefore(history: Figures[], port: string, raisedUs: number): number | undefined {
  const sample = history.findLast(({ untilUs }) => untilUs <= raisedUs - BEFORE_US);
  return (sample && sample.fromUs > 0 && portMbPerSec(sample, port)) || undefined;
}
