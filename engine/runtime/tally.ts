import type { Core } from './core.ts';
import { LATENCY_PARTS, type LatencyPart, type WorkloadFigures } from './figures.ts';
import { HISTOGRAM_BITS, Histogram, Workload } from './generated/bindings.ts';
import type { Ref } from './heap.ts';
import { PS_PER_NS, PS_PER_SEC, PS_PER_US } from './units.ts';

const SUMS = ['completed', 'failed', 'bytes', 'latencyPs', 'inFlightPs', ...LATENCY_PARTS] as const;

/** Completed I/O in a form that adds up, across time and across workloads. */
export interface Tally {
  spanPs: number;
  sums: Record<(typeof SUMS)[number], number>;
  buckets: Map<number, number>;
  minPs: number;
  maxPs: number;
}

const NO_SUMS = Object.fromEntries(SUMS.map((name) => [name, 0])) as Tally['sums'];

export function emptyTally(): Tally {
  return { spanPs: 0, sums: { ...NO_SUMS }, buckets: new Map(), minPs: Number.POSITIVE_INFINITY, maxPs: 0 };
}

/** Adds all but the span: workloads side by side share theirs. */
export function addTally(into: Tally, from: Tally): void {
  for (const name of SUMS) into.sums[name] += from.sums[name];
  for (const [bucket, count] of from.buckets)
    into.buckets.set(bucket, (into.buckets.get(bucket) ?? 0) + count);
  into.minPs = Math.min(into.minPs, from.minPs);
  into.maxPs = Math.max(into.maxPs, from.maxPs);
}

export function joinTallies(consecutive: readonly Tally[]): Tally {
  const joined = emptyTally();
  for (const tally of consecutive) {
    addTally(joined, tally);
    joined.spanPs += tally.spanPs;
  }
  return joined;
}

/** What a workload has done since `collected`, which this brings up to date. */
export function drainWorkload(core: Core, ref: Ref<Workload>, collected: Tally): Tally {
  const workload = core.at(Workload, ref);
  const tally = emptyTally();
  const advance = (name: (typeof SUMS)[number], total: number): void => {
    tally.sums[name] = total - collected.sums[name];
    collected.sums[name] = total;
  };
  advance('completed', workload.completed);
  advance('failed', workload.failed);
  advance('bytes', workload.bytes);
  advance('latencyPs', workload.latencyPs);
  advance('hostQueue', workload.hostQueuePs);
  advance('hostCpu', workload.hostCpuPs);
  advance('fabricWait', workload.fabricWaitPs);
  advance('wire', workload.wirePs);
  advance('arrayQueue', workload.arrayQueuePs);
  advance('arrayService', workload.arrayServicePs);
  advance('inFlightPs', core.call.levelIntegralPs(workload.inFlight));

  const histogram = core.at(Histogram, workload.latency);
  if (histogram.end === 0) return tally;
  const { first } = histogram;
  const counts = core.buckets(histogram);
  for (let offset = 0; offset < counts.length; offset++) {
    const count = counts[offset] as number;
    if (count > 0) tally.buckets.set(first + offset, count);
  }
  tally.minPs = histogram.minPs;
  tally.maxPs = histogram.maxPs;
  core.call.clearHistogram(workload.latency);
  return tally;
}

function bucketMiddlePs(bucket: number): number {
  const shift = Math.max(0, (bucket >> HISTOGRAM_BITS) - 1);
  return (bucket - (shift << HISTOGRAM_BITS) + 0.5) * Number(1n << BigInt(shift)) * PS_PER_NS;
}

function percentilesUs(tally: Tally, shares: number[]): number[] {
  const buckets = Int32Array.from(tally.buckets.keys()).sort();
  return shares.map((share) => {
    let left = Math.ceil(share * tally.sums.completed);
    for (const bucket of buckets) {
      left -= tally.buckets.get(bucket) ?? 0;
      if (left <= 0) return Math.min(tally.maxPs, Math.max(tally.minPs, bucketMiddlePs(bucket))) / PS_PER_US;
    }
    return 0;
  });
}

export function ratio(amount: number, per: number): number {
  return per > 0 ? amount / per : 0;
}

export function tallyFigures(tally: Tally, spanPs: number = tally.spanPs): WorkloadFigures {
  const { sums } = tally;
  const meanUs = (totalPs: number): number => ratio(totalPs, sums.completed) / PS_PER_US;
  const [p50 = 0, p99 = 0] = percentilesUs(tally, [0.5, 0.99]);
  const breakdownUs = {} as Record<LatencyPart, number>;
  for (const part of LATENCY_PARTS) breakdownUs[part] = meanUs(sums[part]);
  return {
    iops: ratio(sums.completed, spanPs / PS_PER_SEC),
    mbPerSec: ratio(sums.bytes, spanPs / PS_PER_US),
    completed: sums.completed,
    failed: sums.failed,
    latencyUs: { mean: meanUs(sums.latencyPs), p50, p99, max: tally.maxPs / PS_PER_US },
    breakdownUs,
    outstanding: ratio(sums.inFlightPs, spanPs),
  };
}
