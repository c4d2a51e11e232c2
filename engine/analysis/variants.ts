// The changes that a study makes to a lab before it measures a point.
import type { Protocol } from '../lab/fields.ts';
import { type Lab, WORKLOAD_DEFAULTS, type Workload } from '../lab/schema.ts';
import type { Preset } from './presets.ts';

/** A lab to study: its workloads all run from the start, and each has a weight, its part of the offered load. */
export interface Trial {
  lab: Lab;
  weights: Record<string, number>;
}

/** Offered loads as shares of the most that the lab does. They crowd toward the knee, where the curve bends. */
export const LOAD_SHARES = [0.1, 0.3, 0.5, 0.65, 0.77, 0.86, 0.92, 0.96, 0.99] as const;

export function volumeOf(lab: Lab, workload: Workload): string {
  return workload.volume ?? lab.vms[workload.vm ?? '']?.datastore ?? '';
}

export function protocolOf(lab: Lab, workload: Workload): Protocol | undefined {
  return lab.volumes[volumeOf(lab, workload)]?.protocol;
}

/** Keeps only the chosen workloads, started and uncapped, and drops the timeline. Load goes by outstanding I/Os. */
export function trialOf(lab: Lab, chosen: (workload: Workload, name: string) => boolean): Trial {
  const kept = Object.entries(lab.workloads).filter(([name, workload]) => chosen(workload, name));
  const workloads = kept.map(([name, { rateIops: _, ...workload }]) => [
    name,
    { ...workload, running: true },
  ]);
  const weights = kept.map(([name, { outstanding = WORKLOAD_DEFAULTS.outstanding }]) => [name, outstanding]);
  return {
    lab: { ...lab, workloads: Object.fromEntries(workloads), timeline: [] },
    weights: Object.fromEntries(weights),
  };
}

export function mapWorkloads(trial: Trial, change: (workload: Workload, name: string) => Workload): Trial {
  const entries = Object.entries(trial.lab.workloads).map(([name, workload]) => [
    name,
    change(workload, name),
  ]);
  return { ...trial, lab: { ...trial.lab, workloads: Object.fromEntries(entries) } };
}

/** Apply it after any change of queue depth, since a redo stream takes its share of the outstanding I/Os. */
export function withPreset(trial: Trial, { blockBytes, readPercent, randomPercent, redo }: Preset): Trial {
  const { lab, weights } = mapWorkloads(trial, (workload) => ({
    ...workload,
    blockBytes,
    readPercent,
    randomPercent,
  }));
  if (!redo) return { lab, weights };
  const { percent, ...shape } = redo;
  const split = { workloads: { ...lab.workloads }, weights: { ...weights } };
  for (const [name, workload] of Object.entries(lab.workloads)) {
    const threads = workload.outstanding ?? WORKLOAD_DEFAULTS.outstanding;
    split.workloads[`${name} redo`] = {
      ...workload,
      ...shape,
      outstanding: Math.ceil((threads * percent) / 100),
    };
    split.weights[`${name} redo`] = ((weights[name] ?? 0) * percent) / (100 - percent);
  }
  return { lab: { ...lab, workloads: split.workloads }, weights: split.weights };
}

/** Shares a total offered rate among the workloads. */
export function atRate(trial: Trial, iops: number): Trial {
  const total = Object.values(trial.weights).reduce((sum, weight) => sum + weight, 0);
  return mapWorkloads(trial, (workload, name) => ({
    ...workload,
    rateIops: (iops * (trial.weights[name] ?? 0)) / total,
  }));
}
