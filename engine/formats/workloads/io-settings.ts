import { LIMITS } from '../../lab/fields.ts';
import { grouped } from '../../lab/wording.ts';
import type { BlockBytes, IoSettings } from './model.ts';
import type { Place, Reading } from './reading.ts';

export interface SizeShare {
  bytes: number;
  percent: number;
}

/** As many as a lab's workload can list. */
const MOST_SIZES = 64;
const RATE_RANGE_IOPS = [0.001, 1e9] as const;

export const rounded = (value: number): number => Math.round(value * 1e6) / 1e6;

export function meanBytes(sizes: SizeShare[]): number {
  const total = sizes.reduce((sum, { percent }) => sum + percent, 0);
  return sizes.reduce((sum, { bytes, percent }) => sum + bytes * percent, 0) / total;
}

/** Equally likely sizes in steps. A long run of them is thinned evenly, which keeps its ends and its mean. */
export function sizesBetween(lowBytes: number, highBytes: number, stepBytes: number): SizeShare[] {
  const steps = Math.floor((highBytes - lowBytes) / stepBytes);
  const count = Math.min(steps + 1, MOST_SIZES);
  return Array.from({ length: count }, (_, index) => ({
    bytes: lowBytes + stepBytes * Math.round((index * steps) / Math.max(1, count - 1)),
    percent: 100 / count,
  }));
}

/** Joins neighbouring sizes at their mean until a lab can list them. */
function thinned(sizes: SizeShare[]): SizeShare[] {
  const sorted = sizes.toSorted((a, b) => a.bytes - b.bytes);
  const width = Math.ceil(sorted.length / MOST_SIZES);
  return Array.from({ length: Math.ceil(sorted.length / width) }, (_, index) => {
    const group = sorted.slice(index * width, (index + 1) * width);
    return {
      bytes: Math.round(meanBytes(group)),
      percent: group.reduce((sum, size) => sum + size.percent, 0),
    };
  });
}

/** Sizes in the form that a lab takes: each once, within its limits, and adding up to 100. */
export function blockBytesOf(sizes: SizeShare[], place: Place, reading: Reading): BlockBytes {
  const shares = new Map<number, number>();
  for (const { bytes, percent } of sizes.filter((size) => size.percent > 0)) {
    if (bytes > LIMITS.blockBytes)
      reading.refuse(place, `this has blocks of ${grouped(bytes)} bytes; the limit is 16 MiB a block`);
    shares.set(bytes, (shares.get(bytes) ?? 0) + percent);
  }
  const total = [...shares.values()].reduce((sum, percent) => sum + percent, 0);
  const merged = [...shares].map(([bytes, percent]) => ({ bytes, percent: (percent * 100) / total }));
  if (merged.length === 1 && merged[0]) return merged[0].bytes;
  const listed = merged.length > MOST_SIZES ? thinned(merged) : merged;
  return listed.map(({ bytes, percent }) => ({ bytes, percent: rounded(percent) }));
}

export function withinLimits(settings: IoSettings, place: Place, reading: Reading): IoSettings {
  const most = LIMITS.outstandingPerWorkload;
  if (settings.outstanding > most) {
    const cause = `this keeps ${grouped(settings.outstanding)} I/Os in flight`;
    reading.refuse(place, `${cause}; the limit is ${grouped(most)} outstanding I/Os a workload`);
  }
  const [slowest, fastest] = RATE_RANGE_IOPS;
  const { rateIops } = settings;
  return {
    ...settings,
    readPercent: rounded(settings.readPercent),
    randomPercent: rounded(settings.randomPercent),

    rateIops: rateIops === null ? null : Math.min(fastest, Math.max(slowest, rounded(rateIops))),
  };
}
