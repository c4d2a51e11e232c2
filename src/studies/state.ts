import { create } from 'zustand';
import type { PresetId } from '../../engine/analysis/presets.ts';
import { AXES, type AxisId, readValues } from '../../engine/analysis/sweep/axes.ts';
import { planSweep, type SweepRequest } from '../../engine/analysis/sweep/plan.ts';
import type { SweepResult } from '../../engine/analysis/sweep/result.ts';
import { runSweep } from '../../engine/analysis/sweep/sweep.ts';
import { Cancelled, type JobPool } from '../../engine/jobs/job-pool.ts';
import type { Protocol } from '../../engine/lab/fields.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { useDocument } from '../state/document.ts';
import { labToSave } from '../state/engine.ts';
import { useView } from '../state/view.ts';
import type { Metrics } from './curves.ts';
import { createPool } from './pool.ts';

/** What is absent follows the lab. */
export interface Setup {
  over: AxisId;
  valuesText?: string;
  preset?: PresetId;
  protocols?: Protocol[];
}

export interface Study {
  /** The lab as it was when the study started. */
  lab: Lab;
  result: SweepResult;
}

interface StudiesState extends Metrics {
  open: boolean;
  setup: Setup;
  status: 'ready' | 'running' | 'finished' | 'cancelled';
  /** Rises with each run. */
  runId: number;
  study: Study | null;
  /** It outlasts the open lab, so that two files can be compared. */
  pinned: Study | null;
  error: string | null;
}

const FRESH = { setup: { over: 'load' }, status: 'ready', study: null, error: null } as const;

export const useStudies = create<StudiesState>(() => ({
  ...FRESH,
  open: false,
  runId: 0,
  pinned: null,
  rate: 'iops',
  latency: 'mean',
}));

let running: JobPool | undefined;

export function toggleStudies(): void {
  useStudies.setState(({ open }) => ({ open: !open }));
}

export function changeSetup(change: Partial<Setup>): void {
  useStudies.setState(({ setup }) => ({ setup: { ...setup, ...change }, error: null }));
}

export function usualValuesText(lab: Lab, over: AxisId): string {
  const { defaults, label } = AXES[over];
  return defaults(lab).map(label).join(', ');
}

function requestOf({ over, valuesText, preset, protocols }: Setup): SweepRequest {
  return {
    over,
    preset,
    protocols,
    values: valuesText === undefined ? undefined : readValues(over, valuesText),
  };
}

export function cancelStudy(): void {
  if (!running) return;
  running.cancel();
  running = undefined;
  useStudies.setState({ status: 'cancelled' });
}

/** A set-up that is refused leaves the last result in place. */
export async function runStudy(): Promise<void> {
  if (running) return;
  const pool = createPool();
  const { setup, status, study, runId } = useStudies.getState();
  const update = (change: Partial<StudiesState>): void => {
    if (running === pool) useStudies.setState(change);
  };
  running = pool;
  try {
    const lab = await labToSave();
    const plan = planSweep(lab, requestOf(setup));
    update({ status: 'running', error: null, runId: runId + 1 });
    await runSweep(
      plan,
      (job) => pool.run({ kind: 'point', job }),
      (result) => update({ study: { lab, result } }),
    );
    update({ status: 'finished' });
  } catch (error) {
    if (!(error instanceof Cancelled))
      update({ status, study, error: error instanceof Error ? error.message : String(error) });
  } finally {
    pool.cancel();
    if (running === pool) running = undefined;
  }
}

export function pinStudy(): void {
  useStudies.setState(({ study }) => ({ pinned: study }));
}

export function unpinStudy(): void {
  useStudies.setState({ pinned: null });
}

useDocument.subscribe(({ labId }, before) => {
  if (labId === before.labId) return;
  cancelStudy();
  useStudies.setState({ ...FRESH, open: false });
});

// What is chosen from the palette or an alert is shown in the lab.
useView.subscribe(({ selection }, before) => {
  if (selection && selection !== before.selection) useStudies.setState({ open: false });
});
