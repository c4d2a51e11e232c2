import { protocol } from '../lab/fields.ts';
import {
  type Figures,
  type FlowFigures,
  LATENCY_PARTS,
  type PortFigures,
  TRAFFIC,
  type WorkloadFigures,
} from '../runtime/figures.ts';

type Mean = (a: number, b: number) => number;

function meanBy(weightA: number, weightB: number): Mean {
  const total = weightA + weightB;
  return (a, b) => (total > 0 ? (a * weightA + b * weightB) / total : 0);
}

function means<Key extends string>(
  keys: readonly Key[],
  a: Record<Key, number>,
  b: Record<Key, number>,
  mean: Mean,
): Record<Key, number> {
  const result = {} as Record<Key, number>;
  for (const key of keys) result[key] = mean(a[key], b[key]);
  return result;
}

/** A thing that is in one span only did nothing in the other. */
function zeroed<Value>(value: Value): Value {
  if (typeof value === 'number') return 0 as Value;
  if (Array.isArray(value)) return value.map(zeroed) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, zeroed(part)])) as Value;
}

function mergeEach<Item>(
  a: Record<string, Item>,
  b: Record<string, Item>,
  merge: (a: Item, b: Item) => Item,
): Record<string, Item> {
  const merged: Record<string, Item> = {};
  for (const key in a) merged[key] = merge(a[key] as Item, b[key] ?? zeroed(a[key] as Item));
  for (const key in b) merged[key] ??= merge(zeroed(b[key] as Item), b[key] as Item);
  return merged;
}

function mergeWorkload(a: WorkloadFigures, b: WorkloadFigures, overTime: Mean): WorkloadFigures {
  const overIos = meanBy(a.completed, b.completed);
  return {
    iops: overTime(a.iops, b.iops),
    mbPerSec: overTime(a.mbPerSec, b.mbPerSec),
    outstanding: overTime(a.outstanding, b.outstanding),
    completed: a.completed + b.completed,
    failed: a.failed + b.failed,
    latencyUs: {
      mean: overIos(a.latencyUs.mean, b.latencyUs.mean),
      p50: overIos(a.latencyUs.p50, b.latencyUs.p50),
      // Percentiles can't be merged. The worse p99 bounds the true one, and keeps spikes in sight.
      p99: Math.max(a.latencyUs.p99, b.latencyUs.p99),
      max: Math.max(a.latencyUs.max, b.latencyUs.max),
    },
    breakdownUs: means(LATENCY_PARTS, a.breakdownUs, b.breakdownUs, overIos),
  };
}

/** Written out, since a large lab merges thousands at each sample. */
function mergePort(a: PortFigures, b: PortFigures, overTime: Mean, byRate: typeof meanBy): PortFigures {
  return {
    state: b.state,
    txMbPerSec: overTime(a.txMbPerSec, b.txMbPerSec),
    rxMbPerSec: overTime(a.rxMbPerSec, b.rxMbPerSec),
    txFramesPerSec: overTime(a.txFramesPerSec, b.txFramesPerSec),
    utilizationPercent: overTime(a.utilizationPercent, b.utilizationPercent),
    zeroCreditPercent: overTime(a.zeroCreditPercent, b.zeroCreditPercent),
    pausedPercent: overTime(a.pausedPercent, b.pausedPercent),
    discards: a.discards + b.discards,
    timeoutDiscards: a.timeoutDiscards + b.timeoutDiscards,
    crcErrors: a.crcErrors + b.crcErrors,
    pauseFrames: a.pauseFrames + b.pauseFrames,
    pauseFramesReceived: a.pauseFramesReceived + b.pauseFramesReceived,
    bufferDrops: a.bufferDrops + b.bufferDrops,
    fcoeDrops: a.fcoeDrops + b.fcoeDrops,
    oversizeDrops: a.oversizeDrops + b.oversizeDrops,
    retransmissions: a.retransmissions + b.retransmissions,
    congestionNotices: a.congestionNotices + b.congestionNotices,
    txMbPerSecByProtocol: means(TRAFFIC, a.txMbPerSecByProtocol, b.txMbPerSecByProtocol, overTime),
    utilizationPercentByProtocol: means(
      TRAFFIC,
      a.utilizationPercentByProtocol,
      b.utilizationPercentByProtocol,
      overTime,
    ),
    queueUs: byRate(a.txFramesPerSec, b.txFramesPerSec)(a.queueUs, b.queueUs),
  };
}

function mergeFlow(a: FlowFigures, b: FlowFigures, overTime: Mean, overIos: Mean): FlowFigures {
  return {
    iops: overTime(a.iops, b.iops),
    mbPerSec: overTime(a.mbPerSec, b.mbPerSec),
    outstanding: overTime(a.outstanding, b.outstanding),
    completionUs: overIos(a.completionUs, b.completionUs),
    fabricWaitUs: overIos(a.fabricWaitUs, b.fabricWaitUs),
  };
}

/** Two consecutive spans as one: rates weighted by time, latencies by I/Os, counts added. */
export function mergeFigures(earlier: Figures, later: Figures): Figures {
  const earlierUs = earlier.untilUs - earlier.fromUs;
  const laterUs = later.untilUs - later.fromUs;
  const overTime = meanBy(earlierUs, laterUs);
  const byRate = (a: number, b: number): Mean => meanBy(a * earlierUs, b * laterUs);
  return {
    fromUs: earlier.fromUs,
    untilUs: later.untilUs,
    total: mergeWorkload(earlier.total, later.total, overTime),
    workloads: mergeEach(earlier.workloads, later.workloads, (a, b) => mergeWorkload(a, b, overTime)),
    ports: mergeEach(earlier.ports, later.ports, (a, b) => mergePort(a, b, overTime, byRate)),
    hosts: mergeEach(earlier.hosts, later.hosts, (a, b) => ({
      cpuPercent: overTime(a.cpuPercent, b.cpuPercent),
      cpuPercentByProtocol: means(protocol.options, a.cpuPercentByProtocol, b.cpuPercentByProtocol, overTime),
    })),
    databases: mergeEach(earlier.databases, later.databases, (a, b) => ({
      ...means(['transactionsPerMinute', 'newOrdersPerMinute', 'cpuPercent'], a, b, overTime),
      ...means(['transactionsPerCoreMinute'], a, b, byRate(a.cpuPercent, b.cpuPercent)),
    })),
    lan: mergeEach(earlier.lan, later.lan, (a, b) => ({
      mbPerSec: overTime(a.mbPerSec, b.mbPerSec),
      retransmissions: a.retransmissions + b.retransmissions,
    })),
    arrays: mergeEach(earlier.arrays, later.arrays, (a, b) => ({
      ...means(['cpuPercent', 'cacheHitPercent'], a, b, overTime),
      nodeCpuPercent: b.nodeCpuPercent.map((percent, node) => overTime(a.nodeCpuPercent[node] ?? 0, percent)),
    })),
    vms: mergeEach(earlier.vms, later.vms, (a, b) => {
      const migration = b.migration ?? a.migration;
      const copyMbPerSec = overTime(a.migration?.copyMbPerSec ?? 0, b.migration?.copyMbPerSec ?? 0);
      return migration ? { ...b, migration: { ...migration, copyMbPerSec } } : b;
    }),
    flows: mergeEach(earlier.flows, later.flows, (a, b) => mergeFlow(a, b, overTime, byRate(a.iops, b.iops))),
  };
}
