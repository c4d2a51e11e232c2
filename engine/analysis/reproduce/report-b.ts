import type { Lab } from '../../lab/schema.ts';
import { Simulation } from '../../runtime/simulation.ts';
import { need } from '../../runtime/world.ts';
import { atRate } from '../variants.ts';
import type { Experiment } from './claim.ts';
import { type Comparison, comparison, measureFor, pointOf, presetTrial, reductionPercent } from './runs.ts';

const LAB = 'flexpod';
/** Sixteen LUNs at a depth of 32. */
const THREADS = 512;
const EQUAL_IOPS = 500_000;

export const COMPARISONS_B: Comparison[] = [
  {
    lab: LAB,
    preset: '4k-random-read',
    threads: THREADS,
    gain: { id: 'B1', percent: 65, atUs: 250 },
    lower: { id: 'B2', percent: 30, atIops: 680_000 },
  },
  {
    lab: LAB,
    preset: '8k-random-read',
    threads: THREADS,
    gain: { id: 'B3', percent: 57, atUs: 220 },
    lower: { id: 'B4', percent: 24, atIops: 600_000 },
  },
  {
    lab: LAB,
    preset: 'oracle-80-20',
    threads: THREADS,
    gain: { id: 'B5', percent: 56, atUs: 300 },
    lower: { id: 'B6', percent: 25, atIops: 700_000 },
  },
];

/** The first blade also reads the second's namespace, which the other node owns. */
function withTwoNamespaces(lab: Lab): Lab {
  const volume = { ...need(lab.volumes['blade2-ns']), hosts: ['blade1', 'blade2'] };
  const workload = { ...need(lab.workloads['blade1-nvme']), volume: 'blade2-ns' };
  return {
    ...lab,
    volumes: { ...lab.volumes, 'blade2-ns': volume },
    workloads: { ...lab.workloads, second: workload },
  };
}

function coexistence(lab: Lab, seed: number): number {
  const simulation = new Simulation(withTwoNamespaces(lab), { seed });
  const { flows } = measureFor(simulation, 50);
  const busy = simulation
    .view()
    .paths.filter(({ id, host }) => host === 'blade1' && need(flows[id]).iops > 0);
  const nvme = busy.filter(({ protocol }) => protocol === 'nvme-fc');
  const distinct = (names: string[]): number => new Set(names).size;
  return [
    nvme.length > 0 && busy.some(({ protocol }) => protocol === 'fcp'),
    nvme.some(
      ({ initiator }) =>
        distinct(nvme.filter((path) => path.initiator === initiator).map(({ target }) => target)) > 1,
    ),
    distinct(nvme.map(({ initiator }) => initiator)) > 1,
  ].filter(Boolean).length;
}

const resources: Experiment = {
  id: 'B-resources',
  title: 'CPU, and both protocols at once',
  lab: LAB,
  claims: [
    {
      id: 'B7',
      report: 'B',
      statement: 'NVMe/FC uses less of the hosts and of the array in all three workloads',
      published: 5,
      unit: '%',
      rule: 'test',
      basis: 'fitted',
      method: 'The least of the six savings in CPU, at 500K IOPS, must reach 5%.',
    },
    {
      id: 'B8',
      report: 'B',
      statement: 'One host uses FCP and NVMe at once, and several NVMe targets through one vHBA or several',
      published: 3,
      unit: 'checks',
      rule: 'test',
      basis: 'emergent',
      method: 'In one run, a blade must complete I/O in each of those three ways.',
    },
  ],
  run(lab, seed) {
    const savings = COMPARISONS_B.flatMap(({ preset }) => {
      const fcp = pointOf(atRate(presetTrial(lab, 'fcp', preset, THREADS), EQUAL_IOPS), seed);
      const nvme = pointOf(atRate(presetTrial(lab, 'nvme-fc', preset, THREADS), EQUAL_IOPS), seed);
      return (['hostCpuPercent', 'arrayCpuPercent'] as const).map((key) =>
        reductionPercent(fcp[key], nvme[key]),
      );
    });
    return { readings: { B7: { value: Math.min(...savings) }, B8: { value: coexistence(lab, seed) } } };
  },
};

const METHOD =
  'Each server has up to 512 I/Os outstanding with either protocol: its sixteen LUNs at a depth of 32.';

export const REPORT_B: Experiment[] = [
  ...COMPARISONS_B.map((each) => comparison(each, 'B', METHOD)),
  resources,
];
