import { expect, it } from 'vitest';
import { EXPERIMENTS, runExperiment } from '../analysis/reproduce/experiments.ts';
import { bundledLab } from './bench.ts';

const UNJUDGED = {
  C8: 'inconsistent',
  ...Object.fromEntries([11, 12, 13, 14, 15, 16].map((number) => [`A${number}`, 'illustrative'])),
};

/** One test for each experiment: every claim that can be judged is met. `inspect` may check more. */
export function testClaims(seed, inspect = () => {}) {
  it.each(EXPERIMENTS.map(({ id, lab }) => [id, lab]))(`%s meets its claims with seed ${seed}`, (id, lab) => {
    const { claims, curves } = runExperiment(id, bundledLab(lab), seed);
    expect(claims.map((claim) => [claim.id, claim.verdict])).toEqual(
      claims.map((claim) => [claim.id, UNJUDGED[claim.id] ?? 'met']),
    );
    expect(claims.filter(({ simulated }) => simulated === null)).toEqual([]);
    expect(curves.flatMap(({ points }) => points).filter(({ failed }) => failed > 0)).toEqual([]);
    for (const claim of claims) inspect(claim);
  });
}

/** A claim's row of the table in docs/model.md. */
export function claimRow({ id, statement, published, simulated, unit, rule, verdict, basis }) {
  const figure = (value) => `${value}${unit === '%' ? '' : ' '}${unit}`;
  const shown = Number(simulated.toFixed(unit === 'ms' ? 2 : 1));
  return `| ${id} | ${statement} | ${rule === 'test' ? 'test: ' : ''}${figure(published)} | ${figure(shown)} | ${verdict} | ${basis} |`;
}
