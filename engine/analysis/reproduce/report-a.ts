import type { Protocol } from '../../lab/fields.ts';

import type { Lab, Workload } from '../../lab/schema.ts';
import { measure } from '../point.ts';
import { mapWorkloads, trialOf } from '../variants.ts';
import type { Claim, Experiment } from './claim.ts';
import {
  type Comparison,
  comparison,
  databaseRun,
  gainPercent,
  pointOf,
  presetTrial,
  protocolTrial,
  reductionPercent,
} from './runs.ts';

const LAB = 'nvme-vs-fcp';
const ORACLE_THREADS = 100;
const PROTOCOLS = ['fcp', 'nvme-fc'] as const;

export const COMPARISONS_A: Comparison[] = [
  {
    lab: LAB,
    preset: '4k-random-read',
    gain: { id: 'A1', percent: 53, atUs: 450 },
    lower: { id: 'A2', percent: 34 },
  },
  {
    lab: LAB,
    preset: '32k-sequential-read',
    gain: { id: 'A3', percent: 43, atUs: 145 },
    lower: { id: 'A4', percent: 11 },
  },
  {
    lab: LAB,
    preset: '64k-sequential-read',
    gain: { id: 'A5', percent: 23, atUs: 250 },
    lower: { id: 'A6', percent: 15 },
  },
  {
    lab: LAB,
    preset: 'oracle-80-20-redo',
    threads: ORACLE_THREADS,
    gain: { id: 'A7', percent: 57, atUs: 450 },
    lower: { id: 'A8', percent: 17 },
  },
  {
    lab: LAB,
    preset: 'oracle-80-20',
    threads: ORACLE_THREADS,
    gain: { id: 'A9', percent: 58, atUs: 375 },
    lower: { id: 'A10', percent: 18 },
  },
];

function illustrative(id: string, statement: string, published: number, unit: string, method: string): Claim {
  return { id, report: 'A', statement, published, unit, rule: 'illustrative', basis: 'emergent', method };
}

const a300: Experiment = {
  id: 'A-a300',
  title: 'A light load on an AFF A300',
  lab: LAB,
  claims: [
    illustrative(
      'A11',
      '4K random reads, 8 threads at depth 1: lower latency with NVMe/FC',
      50,
      '%',
      'Assumed: one server of the main test bed, with an A300 that has the A700s’s costs in place of its array.',
    ),
  ],
  run(lab, seed) {
    const devices = Object.entries(lab.devices).map(([name, device]) => [
      name,
      device.model === 'netapp-aff-a700s' ? { model: 'netapp-aff-a300' } : device,
    ]);
    const [fcp = 0, nvme = 0] = PROTOCOLS.map((protocol) => {
      const all = presetTrial(
        { ...lab, devices: Object.fromEntries(devices) },
        protocol,
        '4k-random-read',
        8,
      ).lab;
      return pointOf(
        trialOf(all, (_, name) => name === Object.keys(all.workloads)[0]),
        seed,
      ).latencyUs.mean;
    });
    return { readings: { A11: { value: reductionPercent(fcp, nvme) } } };
  },
};

const MOST_TARGETS = 6;
const FAST_BED =
  'Assumed: a 48-core Linux server on two 32G ports, and RAM targets of 20 µs with two cores, at 10 µs of CPU for a SCSI command and 5 µs for an NVMe one.';

/** One protocol's workloads on the first few targets. */
function fastTargets(lab: Lab, count: number, protocol: Protocol, settings: Workload): Lab {
  const all = protocolTrial(lab, protocol).lab;
  const used = Object.keys(all.workloads).slice(0, count);
  return mapWorkloads(
    trialOf(all, (_, name) => used.includes(name)),
    (workload) => ({ ...workload, ...settings }),
  ).lab;
}

function targetsForAMillion(lab: Lab, protocol: Protocol, seed: number): number | undefined {
  const counts = Array.from({ length: MOST_TARGETS }, (_, index) => index + 1);
  return counts.find(
    (count) =>
      measure({ lab: fastTargets(lab, count, protocol, { outstanding: 64 }), seed }).point.iops > 1e6,
  );
}

const emulex: Experiment = {
  id: 'A-fast-targets',
  title: 'One initiator against fast targets',
  lab: 'fast-targets',
  claims: [
    illustrative(
      'A12',
      'Fewer targets needed to pass a million IOPS, by at least',
      1,
      'targets',
      `The report says only “fewer”. ${FAST_BED}`,
    ),
    illustrative(
      'A13',
      'More 4K IOPS under moderate load',
      100,
      '%',
      `${FAST_BED} Two targets, eight I/Os each.`,
    ),
    illustrative('A14', 'Lower latency, by at least', 50, '%', 'The same run as A13.'),
    illustrative('A15', 'More IOPS for each unit of host CPU, by at least', 100, '%', 'The same run as A13.'),
    illustrative(
      'A16',
      'More PostgreSQL transactions',
      100,
      '%',
      'The bed of A13, with eight users a target; a transaction is 100 µs of CPU, ten 8 KiB reads and a commit.',
    ),
  ],
  run(lab, seed) {
    const [fcpTargets, nvmeTargets] = PROTOCOLS.map((protocol) => targetsForAMillion(lab, protocol, seed));
    const both = (workload: Workload): [ReturnType<typeof measure>, ReturnType<typeof measure>] => [
      measure({ lab: fastTargets(lab, 2, 'fcp', workload), seed }),
      measure({ lab: fastTargets(lab, 2, 'nvme-fc', workload), seed }),
    ];
    const [{ point: fcp }, { point: nvme }] = both({ outstanding: 8 });
    const transaction = { cpuUs: 100, reads: 10, redoBytes: 8192 };
    const [slow = 0, quick = 0] = both({ outstanding: 8, blockBytes: 8192, transaction }).map(
      ({ figures }) => databaseRun(figures).transactionsPerMinute,
    );
    return {
      readings: {
        A12: {
          value: fcpTargets && nvmeTargets && fcpTargets - nvmeTargets,
          note: `FCP needs ${fcpTargets ?? 'more than 6'}, and NVMe/FC ${nvmeTargets ?? 'more than 6'}.`,
        },
        A13: { value: gainPercent(fcp.iops, nvme.iops) },
        A14: { value: reductionPercent(fcp.latencyUs.mean, nvme.latencyUs.mean) },
        A15: { value: gainPercent(fcp.iops / fcp.hostCpuPercent, nvme.iops / nvme.hostCpuPercent) },
        A16: { value: gainPercent(slow, quick) },
      },
    };
  },
};

function method({ threads }: Comparison): string {
  const counts = threads
    ? `${threads} threads`
    : '128 threads for FCP and 512 for NVMe/FC, an imbalance that is the report’s own';
  return `We read the thread counts as each server’s: ${counts}.`;
}

export const REPORT_A: Experiment[] = [
  ...COMPARISONS_A.map((each) => comparison(each, 'A', method(each))),
  a300,
  emulex,
];
