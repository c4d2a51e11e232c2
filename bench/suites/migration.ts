// How much faster than real time the vm-migration lab can run.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { labsFolder } from '../../app/launcher/paths.ts';
import { runTrial, warmedUp } from '../engine-trial.ts';
import type { Suite } from '../finding.ts';
import { table } from '../table.ts';
import { millionHopsPerCpuSecond, realTimeFactor, type Trial, typical, withRange } from '../trial.ts';

const RUNS = 5;
const STEADY_MS = 2000;
const LONGEST_COPY_MS = 120_000;
const MOVE = { do: 'migrate-vm', vm: 'VM21', to: 'NVMe200' } as const;
const PHASES = ['before', 'during', 'after'] as const;

function runMigration(): Record<(typeof PHASES)[number], Trial> {
  const simulation = warmedUp(readFileSync(join(labsFolder(), 'vm-migration.lab.yaml'), 'utf8'));
  const before = runTrial(simulation, STEADY_MS);
  simulation.apply(MOVE);
  const during = runTrial(simulation, LONGEST_COPY_MS, ({ vms }) => vms[MOVE.vm]?.datastore === MOVE.to);
  if (during.simulatedMs >= LONGEST_COPY_MS) throw new Error('The migration did not finish.');
  return { before, during, after: runTrial(simulation, STEADY_MS) };
}

export const measure: Suite = async () => {
  const runs = Array.from({ length: RUNS }, runMigration);
  const phases = PHASES.map((phase) => ({ phase, trials: runs.map((run) => run[phase]) }));
  const rows = phases.map(({ phase, trials }) => [
    `${phase} the copy`,
    withRange(trials, realTimeFactor, 1),
    typical(trials, millionHopsPerCpuSecond).toFixed(2),
  ]);
  const slowest = Math.min(...phases.map(({ trials }) => typical(trials, realTimeFactor)));
  return {
    details: table([['vm-migration', 'Times real time', 'Million hops per CPU second'], ...rows]),
    findings: [
      {
        measure: 'vm-migration at its slowest',
        result: `${slowest.toFixed(1)} times real time`,
        goal: 'real time',
        met: slowest >= 1,
      },
    ],
  };
};
