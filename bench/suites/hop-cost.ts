// What a frame hop costs in an estate of 10,000 ports, against one of 100.
import { runTrial, warmedUp } from '../engine-trial.ts';
import { estate } from '../estate.ts';
import type { Finding, Suite } from '../finding.ts';
import { table } from '../table.ts';
import { type Trial, typical, withRange } from '../trial.ts';

const RUNS = 5;
const GOAL_TIMES = 2;
/** Logins are over by then. */
const WARM_UP_MS = 20;

/** The spans give each estate a few million hops a run. */
const LOADS = [
  { name: 'every host at 1,000 IOPS', traffic: 1000, smallMs: 5000, largeMs: 100 },
  { name: 'every host flat out', traffic: 'closed-loop', smallMs: 500, largeMs: 4 },
] as const;

const nsPerHop = (trial: Trial): number => (trial.cpuSeconds * 1e9) / trial.frameHops;

function compare({ name, traffic, smallMs, largeMs }: (typeof LOADS)[number]): {
  row: string[];
  finding: Finding;
} {
  const smallLab = warmedUp(estate(100, { traffic }), WARM_UP_MS);
  const largeLab = warmedUp(estate(10_000, { traffic }), WARM_UP_MS);
  const runs = Array.from({ length: RUNS }, () => ({
    small: runTrial(smallLab, smallMs),
    large: runTrial(largeLab, largeMs),
  }));
  const [small, large] = [runs.map((run) => run.small), runs.map((run) => run.large)];
  const times = typical(large, nsPerHop) / typical(small, nsPerHop);
  return {
    row: [name, withRange(small, nsPerHop, 0), withRange(large, nsPerHop, 0)],
    finding: {
      measure: `Cost of a hop at 10,000 ports against 100, ${name}`,
      result: `${times.toFixed(1)} times`,
      goal: `${GOAL_TIMES} times`,
      met: times <= GOAL_TIMES,
    },
  };
}

export const measure: Suite = async () => {
  const results = LOADS.map(compare);
  return {
    details: table([
      ['Load', 'ns a hop, 100 ports', 'ns a hop, 10,000 ports'],
      ...results.map(({ row }) => row),
    ]),
    findings: results.map(({ finding }) => finding),
  };
};
