// A queueing approximation of a test bed, quick enough to search on. It gives no figure that is shown anywhere.
import type { Curve } from '../../engine/analysis/curve.ts';
import type { Preset } from '../../engine/analysis/presets.ts';
import { LOAD_SHARES } from '../../engine/analysis/variants.ts';
import type { ParameterName } from '../../engine/catalog/parameters.ts';

export type Values = Record<ParameterName, number>;

/** What the stand-in needs to know of a lab. */
export interface Bed {
  /** Array nodes that serve one protocol. */
  nodes: number;
  storedGib: number;
  /** An empty fabric's delay one way, and its time for each KiB. */
  crossingUs: number;
  usPerKib: number;
  /** What the narrowest set of links carries. */
  linksMbPerSec: number;
}

/** Paced arrivals are far more regular than Poisson ones: their squared coefficient of variation. */
const ARRIVAL_VARIABILITY = 0.3;

/** Erlang's C, by way of the recursion for B. */
function chanceOfWaiting(servers: number, load: number): number {
  let blocking = 1;
  for (let count = 1; count <= servers; count++) blocking = (load * blocking) / (count + load * blocking);
  return blocking / (1 - (load / servers) * (1 - blocking));
}

export interface Estimate {
  curve: Curve;
  mostIops: number;
  /** Of the narrowest links, at the most. */
  linkShare: number;
}

export function estimate(bed: Bed, host: Values, array: Values, preset: Preset, nvme: boolean): Estimate {
  const redoShare = (preset.redo?.percent ?? 0) / 100;
  const kibOf = (bytes: unknown): number => Number(bytes ?? 0) / 1024;
  const kib = (1 - redoShare) * kibOf(preset.blockBytes) + redoShare * kibOf(preset.redo?.blockBytes);
  const writes = 1 - ((1 - redoShare) * preset.readPercent) / 100;
  const misses =
    (1 - writes) * (preset.randomPercent / 100) * Math.max(0, 1 - array.cacheGib / bed.storedGib);
  const mediaCpuUs =
    writes * (nvme ? array.nvmeWriteCpuUs : array.scsiWriteCpuUs) +
    misses * (nvme ? array.nvmeMissCpuUs : array.scsiMissCpuUs);
  const cpuUs = (nvme ? array.nvmeCpuUs : array.scsiCpuUs) + mediaCpuUs + (kib * array.cpuNsPerKib) / 1000;
  const hostUs = (nvme ? host.nvmeCpuUs : host.scsiCpuUs) + (kib * host.cpuNsPerKib) / 1000;
  const wireUs = (2 + 2 * writes) * bed.crossingUs + kib * bed.usPerKib;
  const mediaUs =
    misses * ((nvme ? 0 : array.scsiResumeUs) + array.driveAccessUs + (kib * 1024) / array.driveMbPerSec) +
    writes * array.mirrorUs;
  const unloadedUs = hostUs + wireUs + cpuUs + array.serviceUs + mediaUs;
  const mostIops = (bed.nodes * array.cores * 1e6) / cpuUs;
  const linkShare = (mostIops * kib * 1024) / 1e6 / bed.linksMbPerSec;
  const variability = (ARRIVAL_VARIABILITY + (array.variationPercent / 100) ** 2) / 2;
  const points = LOAD_SHARES.map((share) => {
    const coreWaitUs =
      (chanceOfWaiting(array.cores, share * array.cores) * cpuUs * variability) / (array.cores * (1 - share));
    const linkLoad = Math.min(0.98, share * linkShare);
    const linkWaitUs = (kib * bed.usPerKib * variability * linkLoad) / (1 - linkLoad);
    return { rate: share * mostIops, latencyUs: unloadedUs + coreWaitUs + linkWaitUs };
  });
  return { curve: [...points, { rate: mostIops, latencyUs: 5000 }], mostIops, linkShare };
}
