// The evidence page's experiments. Results live in memory only, and all are of one seed.
import { create } from 'zustand';
import type { Experiment, ExperimentResult } from '../../engine/analysis/reproduce/claim.ts';
import { EXPERIMENTS } from '../../engine/analysis/reproduce/experiments.ts';
import type { JobPool } from '../../engine/jobs/job-pool.ts';
import { type BundledLab, listBundledLabs } from '../files/bundled.ts';
import { createPool } from '../studies/pool.ts';

export interface EvidenceState {
  seed: number;
  /** By experiment: its result, or why it has none. */
  outcomes: Record<string, ExperimentResult | Error | undefined>;
  /** Experiments in the pool's order, so the first are the ones being simulated. */
  pending: string[];
  /** How many the present run has taken on. */
  started: number;
}

export const useEvidence = create<EvidenceState>(() => ({ seed: 1, outcomes: {}, pending: [], started: 0 }));

let pool: JobPool | undefined;

export function labOf(experiment: Experiment): BundledLab | undefined {
  return listBundledLabs().find(({ id }) => id === experiment.lab);
}

export function resultOf({ outcomes }: EvidenceState, id: string): ExperimentResult | undefined {
  const outcome = outcomes[id];
  return outcome instanceof Error ? undefined : outcome;
}

/** What stands in for a verdict while there is none. */
export type Wait = 'not-run' | 'queued' | 'running' | 'failed';

export function waitOf({ pending, outcomes }: EvidenceState, id: string): Wait {
  const place = pending.indexOf(id);
  if (place >= 0) return place < (pool?.size ?? 0) ? 'running' : 'queued';
  return outcomes[id] instanceof Error ? 'failed' : 'not-run';
}

export function cancelRun(): void {
  pool?.cancel();
  pool = undefined;
  useEvidence.setState({ pending: [], started: 0 });
}

async function simulate(experiment: Experiment, on: JobPool): Promise<void> {
  const { id } = experiment;
  const lab = labOf(experiment)?.lab;
  const outcome = lab
    ? await on
        .run({ kind: 'experiment', id, lab, seed: useEvidence.getState().seed })
        .catch((error: Error) => error)
    : new Error(`The bundled lab ${experiment.lab} is missing.`);
  if (on !== pool) return;
  useEvidence.setState(({ outcomes, pending }) => ({
    outcomes: { ...outcomes, [id]: outcome },
    pending: pending.filter((other) => other !== id),
  }));
  if (useEvidence.getState().pending.length === 0) cancelRun();
}

export function runExperiments(experiments: Experiment[]): void {
  const { outcomes, pending, started } = useEvidence.getState();
  const added = experiments.filter(({ id }) => !pending.includes(id));
  if (added.length === 0) return;
  pool ??= createPool();
  const on = pool;
  useEvidence.setState({
    outcomes: { ...outcomes, ...Object.fromEntries(added.map(({ id }) => [id, undefined])) },
    pending: [...pending, ...added.map(({ id }) => id)],
    started: started + added.length,
  });
  // Later, so that one which fails at once can't end the pool under the others.
  for (const experiment of added) queueMicrotask(() => void simulate(experiment, on));
}

export function runRemaining(): void {
  runExperiments(EXPERIMENTS.filter(({ id }) => !resultOf(useEvidence.getState(), id)));
}

export function runAll(seed: number): void {
  cancelRun();
  useEvidence.setState({ seed });
  runExperiments(EXPERIMENTS);
}
