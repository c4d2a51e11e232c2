// One point of a study: a lab, run to steady state and measured by batch means.
import type { Lab } from '../lab/schema.ts';
import type { Figures, WorkloadFigures } from '../runtime/figures.ts';
import { Simulation } from '../runtime/simulation.ts';
import { PS_PER_US } from '../runtime/units.ts';
import type { LabView } from '../runtime/view.ts';

/** Plain data, so that it can go to a worker. Every running workload of the lab is measured, together. */
export interface PointJob {
  lab: Lab;
  seed: number;
}

export interface Point
  extends Pick<WorkloadFigures, 'iops' | 'mbPerSec' | 'latencyUs' | 'breakdownUs' | 'failed'> {
  /** Half-widths of the 95% confidence intervals. */
  ci95: { iops: number; meanUs: number };
  /** False when the figures were still drifting as the run ended. */
  steady: boolean;
  /** Means over the hosts, and over the array nodes, that did any work. */
  hostCpuPercent: number;
  arrayCpuPercent: number;
}

export interface Measurement {
  point: Point;
  figures: Figures;
  view: LabView;
}

const LOGIN_US = 3000;
/** A lab that completes nothing in this long is idle. */
const PATIENCE_US = 20e6;
/** A batch is long enough to hold this many I/Os and this many mean latencies, so that batches are nearly independent. */
const BATCH_IOS = 1000;
const BATCH_LATENCIES = 6;
const LONGEST_BATCH_US = 5e6;
const WARM_UP_BATCHES = 2;
const FEWEST_BATCHES = 8;
const MOST_BATCHES = 24;
const WANTED_PRECISION = 0.01;
const DRIFT_LIMIT = 0.03;

const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

function halfWidth95(values: number[]): number {
  const centre = mean(values);
  const freedom = values.length - 1;
  const variance = values.reduce((sum, value) => sum + (value - centre) * (value - centre), 0) / freedom;
  // Student's t, by a series that is within 0.3% from seven degrees of freedom up.
  const t = 1.96 + 2.372 / freedom + 2.823 / (freedom * freedom);
  return t * Math.sqrt(variance / values.length);
}

/** The two halves of the run differ by more than chance and by more than a little. */
function drifts(values: number[]): boolean {
  const half = Math.floor(values.length / 2);
  const [early, late] = [values.slice(0, half), values.slice(half)];
  const gap = Math.abs(mean(early) - mean(late));
  return gap > DRIFT_LIMIT * mean(values) && gap > halfWidth95(early) + halfWidth95(late);
}

function runFor(simulation: Simulation, spanUs: number): Figures {
  simulation.advanceTo(simulation.nowPs + BigInt(Math.ceil(spanUs * PS_PER_US)));
  simulation.takeSamples();
  return simulation.measured();
}

/** Runs in ever longer spans until one is long enough for a batch, and gives the length that a batch needs. */
function findBatchUs(simulation: Simulation): number {
  for (let spanUs = 1000; ; spanUs *= 2) {
    simulation.startMeasuring();
    const { iops, latencyUs } = runFor(simulation, spanUs).total;
    if (iops === 0 && simulation.nowUs < PATIENCE_US) continue;
    if (iops === 0) return 1000;
    const neededUs = Math.min(
      LONGEST_BATCH_US,
      Math.max((BATCH_IOS / iops) * 1e6, BATCH_LATENCIES * latencyUs.mean),
    );
    if (spanUs * 2 >= neededUs) return neededUs;
  }
}

function busyMean(percents: number[]): number {
  return mean(percents.filter((percent) => percent > 0));
}

export function measure({ lab, seed }: PointJob): Measurement {
  const simulation = new Simulation(lab, { seed });
  runFor(simulation, LOGIN_US);
  const batchUs = findBatchUs(simulation);
  runFor(simulation, WARM_UP_BATCHES * batchUs);
  simulation.startMeasuring();
  const batches = { iops: [] as number[], meanUs: [] as number[] };
  const precise = (values: number[]): boolean => halfWidth95(values) <= WANTED_PRECISION * mean(values);
  let figures = simulation.measured();
  while (batches.iops.length < MOST_BATCHES) {
    const before = figures.total;
    figures = runFor(simulation, batchUs);
    const { completed, latencyUs } = figures.total;
    const ios = completed - before.completed;
    batches.iops.push((ios / batchUs) * 1e6);
    batches.meanUs.push(
      ios > 0 ? (latencyUs.mean * completed - before.latencyUs.mean * before.completed) / ios : 0,
    );
    if (batches.iops.length >= FEWEST_BATCHES && precise(batches.iops) && precise(batches.meanUs)) break;
  }
  const { iops, mbPerSec, latencyUs, breakdownUs, failed } = figures.total;
  const point: Point = {
    iops,
    mbPerSec,
    latencyUs,
    breakdownUs,
    failed,
    ci95: { iops: halfWidth95(batches.iops), meanUs: halfWidth95(batches.meanUs) },
    steady: !drifts(batches.iops) && !drifts(batches.meanUs),
    hostCpuPercent: busyMean(Object.values(figures.hosts).map(({ cpuPercent }) => cpuPercent)),
    arrayCpuPercent: busyMean(Object.values(figures.arrays).flatMap(({ nodeCpuPercent }) => nodeCpuPercent)),
  };
  return { point, figures, view: simulation.view() };
}
