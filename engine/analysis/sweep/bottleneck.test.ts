import { expect, test } from 'vitest';
import { BIG_READS, labFrom, simple, twoSwitches } from '../../testing/bench.ts';
import { measure } from '../point.ts';
import { findBottleneck } from './bottleneck.ts';

const deep = { outstanding: 64 };
const big = { ...BIG_READS, blockBytes: 65_536, outstanding: 32 };
const DRIVES = { drives: 4, driveAccessUs: 500 };

test.each([
  ['array-cpu', 'a', simple({ workload: deep, array: { cores: 2, scsiCpuUs: 50 } })],
  [
    'array-cpu',
    'a',
    simple({ workload: deep, array: { cores: 2, scsiCpuUs: 50 }, volume: { queueDepth: 16 } }),
  ],
  [
    'volume-cores',
    'v',
    simple({
      workload: deep,
      array: { cores: 16, coresPerVolume: 2, scsiCpuUs: 50, ...DRIVES, drives: 400 },
    }),
  ],
  [
    'drives',
    'a',
    simple({ workload: deep, array: { cores: 16, coresPerVolume: 2, scsiCpuUs: 50, ...DRIVES } }),
  ],
  [
    'drives',
    'a',
    simple({ workload: { ...deep, readPercent: 0 }, array: DRIVES, volume: { queueDepth: 16 } }),
  ],
  ['link', 't:8', twoSwitches({ workload: big, isls: [{ gbps: 8 }] })],
  ['link', 's:8', twoSwitches({ workload: { ...big, readPercent: 0 }, isls: [{ gbps: 8 }] })],
  ['credits', 't:8', twoSwitches({ workload: big, isls: [{ meters: 20_000, credits: 8 }] })],
  ['credits', 's:0', twoSwitches({ workload: big, ports: { 'h:p0': { drainMbPerSec: 200 } } })],
  ['read-limit', 'h:p0', simple({ workload: big, ports: { 'h:p0': { readLimitMbPerSec: 300 } } })],
  ['read-limit', 'h:p0', simple({ workload: big, host: { adapterMbPerSec: 900 } })],
  ['host-cpu', 'h', simple({ workload: deep, host: { cores: 2, scsiCpuUs: 50 } })],
  ['host-queue', 'h', simple({ workload: deep, host: { scsiQueueDepth: 8 } })],
  ['outstanding', undefined, simple({ workload: { outstanding: 2 }, array: { cores: 8, scsiCpuUs: 20 } })],
  [
    'outstanding',
    undefined,
    twoSwitches({ workload: { outstanding: 2 }, isls: [{ meters: 50_000, credits: 500 }] }),
  ],
])('%#: finds a planted limit of %s at %s', (kind, subject, lab) => {
  const found = findBottleneck(measure({ lab: labFrom(lab), seed: 1 }));
  expect([found.kind, found.subject], found.text).toEqual([kind, subject]);
});
