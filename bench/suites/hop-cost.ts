// What a frame hop costs in an estate of 10,000 ports, against one of 100.
import { runTrial, warmedUp } from '../engine-trial.ts';
import { type EstateOptions, estate } from '../estate.ts';
import type { Suite } from '../finding.ts';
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

function trialsOf(ports: number, traffic: EstateOptions['traffic'], runMs: number): Trial[] {
  const simulation = warmedUp(estate(ports, { traffic }), WARM_UP_MS);
  return Array.from({ length: RUNS }, () => runTrial(simulation, runMs));
}

export const measure: Suite = async () => {
  // The small estates go first, so that collecting a large one's garbage is not put down to them.
  const results = LOADS.map((load) => ({ ...load, small: trialsOf(100, load.traffic, load.smallMs) })).map(
    (load) => ({ ...load, large: trialsOf(10_000, load.traffic, load.largeMs) }),
  );
  return {
    details: table([
      ['Load', 'ns a hop, 100 ports', 'ns a hop, 10,000 ports'],
      ...results.map(({ name, small, large }) => [
        name,
        withRange(small, nsPerHop, 0),
        withRange(large, nsPerHop, 0),
      ]),
    ]),
    findings: results.map(({ name, small, large }) => {
      const times = typical(large, nsPerHop) / typical(small, nsPerHop);
      return {
        measure: `Cost of a hop at 10,000 ports against 100, ${name}`,
        result: `${times.toFixed(1)} times`,
        goal: `${GOAL_TIMES} times`,
        met: times <= GOAL_TIMES,
      };
    }),
  };
};
