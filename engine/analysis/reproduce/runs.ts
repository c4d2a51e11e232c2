// The runs that experiments are made of.

import type { Protocol } from '../../lab/fields.ts';
import type { Lab } from '../../lab/schema.ts';
import type { Figures } from '../../runtime/figures.ts';
import type { Simulation } from '../../runtime/simulation.ts';
import { asCurve, gainPercentAt, leastReductionPercent, reductionPercentAt } from '../curve.ts';
import { measure, type Point } from '../point.ts';
import { PRESETS, type PresetId } from '../presets.ts';
import {
  atRate,
  LOAD_SHARES,
  mapWorkloads,
  protocolOf,
  type Trial,
  trialOf,
  withPreset,
} from '../variants.ts';
import type { Claim, Experiment } from './claim.ts';

export const gainPercent = (from: number, to: number): number => 100 * (to / from - 1);
export const reductionPercent = (from: number, to: number): number => 100 * (1 - to / from);

export function measureFor(simulation: Simulation, spanMs: number): Figures {
  simulation.startMeasuring();
  simulation.advanceTo(simulation.nowPs + BigInt(spanMs) * 1_000_000_000n);
  return simulation.measured();
}

export function protocolTrial(lab: Lab, protocol: Protocol): Trial {
  return trialOf(lab, (workload) => protocolOf(lab, workload) === protocol);
}

/** One protocol's workloads running a preset, with `threads` each or else as many as the lab gives them. */
export function presetTrial(lab: Lab, protocol: Protocol, preset: PresetId, threads?: number): Trial {
  const trial = mapWorkloads(protocolTrial(lab, protocol), (workload) => ({
    ...workload,
    outstanding: threads ?? workload.outstanding,
  }));
  return withPreset(
    trialOf(trial.lab, () => true),
    PRESETS[preset],
  );
}

export function pointOf({ lab }: Trial, seed: number): Point {
  return measure({ lab, seed }).point;
}

function loadCurve(trial: Trial, seed: number): Point[] {
  const most = pointOf(trial, seed);
  return [...LOAD_SHARES.map((share) => pointOf(atRate(trial, share * most.iops), seed)), most];
}

/** A report's pair of claims about one workload: NVMe/FC's gain at a latency, and how much lower its latency is. */
export interface Comparison {
  lab: string;
  preset: PresetId;
  threads?: number;
  gain: { id: string; percent: number; atUs: number };
  lower: { id: string; percent: number; atIops?: number };
}

export function comparison(
  { lab, preset, threads, gain, lower }: Comparison,
  report: Claim['report'],
  method: string,
): Experiment {
  const { title } = PRESETS[preset];
  const where = lower.atIops ? `at ${lower.atIops / 1000}K IOPS` : 'at every load';
  const common = { report, unit: '%', basis: 'fitted', method } as const;
  return {
    id: `${report}-${preset}`,
    title,
    lab,
    readAt: { latencyUs: gain.atUs, iops: lower.atIops },
    claims: [
      {
        ...common,
        id: gain.id,
        statement: `${title}: more IOPS with NVMe/FC at ${gain.atUs} µs`,
        published: gain.percent,
        rule: 'gain',
      },
      {
        ...common,
        id: lower.id,
        statement: `${title}: lower latency ${where}, by at least`,
        published: lower.percent,
        rule: 'at-least',
      },
    ],
    run(bed, seed) {
      const curves = (['fcp', 'nvme-fc'] as const).map((protocol) => ({
        protocol,
        points: loadCurve(presetTrial(bed, protocol, preset, threads), seed),
      }));
      const [fcp = [], nvme = []] = curves.map(({ points }) => asCurve(points));
      const reduction = lower.atIops
        ? reductionPercentAt(fcp, nvme, lower.atIops)
        : leastReductionPercent(fcp, nvme);
      return {
        curves,
        readings: {
          [gain.id]: { value: gainPercentAt(fcp, nvme, gain.atUs) },
          [lower.id]: { value: reduction },
        },
      };
    },
  };
}

export interface DatabaseRun {
  transactionsPerMinute: number;
  newOrdersPerMinute: number;
  mbPerSec: number;
  cpuPercent: number;
}

/** All the lab's databases together. */
export function databaseRun(figures: Figures): DatabaseRun {
  const databases = Object.values(figures.databases);
  const sum = (key: keyof (typeof databases)[number]): number =>
    databases.reduce((total, each) => total + each[key], 0);
  return {
    transactionsPerMinute: sum('transactionsPerMinute'),
    newOrdersPerMinute: sum('newOrdersPerMinute'),
    mbPerSec: figures.total.mbPerSec,
    cpuPercent: sum('cpuPercent'),
  };
}
