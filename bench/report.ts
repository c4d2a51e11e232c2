import { PHASES, type Phase } from './fabric-lab.ts';
import { table } from './table.ts';
import { hopsPerCpuSecond, hopsPerIo, iops, median, realTimeFactor, type Trial } from './trial.ts';

type Measure = (trial: Trial) => number;

const millionHops: Measure = (trial) => hopsPerCpuSecond(trial) / 1e6;

function typical(trials: Trial[], measure: Measure, digits: number): string {
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return median(trials.map(measure)).toLocaleString('en-US', format);
}

function withRange(trials: Trial[], measure: Measure): string {
  const values = trials.map(measure);
  return `${typical(trials, measure, 2)} (${Math.min(...values).toFixed(2)} to ${Math.max(...values).toFixed(2)})`;
}

export function readsTable(trialsBySimulator: Record<string, Trial[]>): string {
  return table([
    ['Simulator', 'Million frame hops per CPU second', 'Simulated IOPS', 'Hops per I/O'],
    ...Object.entries(trialsBySimulator).map(([name, trials]) => [
      name,
      withRange(trials, millionHops),
      typical(trials, iops, 0),
      typical(trials, hopsPerIo, 3),
    ]),
  ]);
}

export function migrationTable(runs: Record<Phase, Trial>[]): string {
  return table([
    ['vm-migration', 'Times real time', 'Simulated seconds', 'Million frame hops per CPU second'],
    ...PHASES.map((phase) => {
      const trials = runs.map((run) => run[phase]);
      return [
        `${phase} the copy`,
        withRange(trials, realTimeFactor),
        typical(trials, (trial) => trial.simulatedMs / 1000, 1),
        typical(trials, millionHops, 2),
      ];
    }),
  ]);
}
