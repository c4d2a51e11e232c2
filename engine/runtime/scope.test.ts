import { expect, it } from 'vitest';
import { Bench } from '../testing/bench.ts';
import { editedBench } from '../testing/random-edits.ts';

it.each([6, 7, 8, 9, 10, 20])('syncing only what changed equals syncing everything: seed %i', (seed) => {
  const { lab, bench } = editedBench(seed);
  const { sim: whole } = new Bench(lab);
  for (const { atPs, action } of bench.sim.log) {
    whole.advanceTo(atPs);
    whole.inspect(({ state }) => Reflect.deleteProperty(state, 'synced'));
    whole.apply(action);
  }
  whole.advanceTo(bench.sim.nowPs);
  const results = (sim) => [sim.eventsSince(0), sim.view(), sim.measured(), sim.counts];
  expect(results(bench.sim)).toEqual(results(whole));
});
