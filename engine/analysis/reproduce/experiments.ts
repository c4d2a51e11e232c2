import type { Lab } from '../../lab/schema.ts';
import { type Experiment, type ExperimentResult, judge } from './claim.ts';
import { REPORT_A } from './report-a.ts';
import { REPORT_B } from './report-b.ts';
import { REPORT_C } from './report-c.ts';
import { REPORT_D } from './report-d.ts';

/** In the order of their claims. */
export const EXPERIMENTS: Experiment[] = [...REPORT_A, ...REPORT_B, ...REPORT_C, ...REPORT_D];

/** `lab` is the bundled lab that the experiment names. */
export function runExperiment(id: string, lab: Lab, seed: number): ExperimentResult {
  const experiment = EXPERIMENTS.find((each) => each.id === id);
  if (!experiment) throw new Error(`There is no experiment named ${id}.`);
  const { readings, curves = [] } = experiment.run(lab, seed);
  return { id, claims: experiment.claims.map((claim) => judge(claim, readings[claim.id])), curves };
}
