import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Core } from './core.ts';

/** Delays that tie, share a slot, straddle the wheel's reach and its span, and lie far beyond. */
const delayPs = fc.oneof(
  fc.integer({ min: 0, max: 3 }),
  fc.integer({ min: 0, max: 100_000 }),
  fc.integer({ min: -3, max: 3 }).map((offset) => 2 ** 27 - 2 ** 15 + offset),
  fc.integer({ min: 2 ** 27 - 70_000, max: 2 ** 27 + 70_000 }),
  fc.integer({ min: 0, max: 4 }).map((laps) => laps * 2 ** 26),
  fc.integer({ min: 0, max: 2 ** 30 }),
);
const step = fc.oneof(
  { weight: 6, arbitrary: fc.record({ setIn: delayPs }) },
  { weight: 2, arbitrary: fc.record({ tieWith: fc.nat() }) },
  { weight: 4, arbitrary: fc.record({ runFor: delayPs }) },
  { weight: 1, arbitrary: fc.record({ addPorts: fc.integer({ min: 1, max: 150 }) }) },
);

describe.each([true, false])('the event queue, with assertions %s', (assertions) => {
  it('gives events in the order of a sorted list, ties by age, while the wheel grows', () => {
    const check = (steps) => {
      const core = new Core(assertions);
      const { call } = core;
      const waiting = [];
      let ids = 0;
      const set = (atPs) => {
        waiting.push({ atPs, id: ++ids });
        waiting.sort((a, b) => Number(a.atPs - b.atPs));
        call.setTimer(atPs, ids);
      };
      const runTo = (untilPs) => {
        const due = waiting[0]?.atPs <= untilPs ? waiting.shift() : undefined;
        call.run(untilPs);
        const [, id] = core.readList(call.pendingNotices());
        call.listClear(call.pendingNotices());
        expect({ atPs: call.nowPs(), id }).toEqual(due ?? { atPs: untilPs, id: undefined });
      };
      for (const { setIn, tieWith, runFor, addPorts } of steps) {
        if (setIn !== undefined) set(call.nowPs() + BigInt(setIn));
        if (tieWith !== undefined && waiting.length > 0) set(waiting[tieWith % waiting.length].atPs);
        if (runFor !== undefined) runTo(call.nowPs() + BigInt(runFor));
        for (let port = 0; port < addPorts; port++) call.newPort(0, false, false);
      }
      while (waiting.length > 0) runTo(2n ** 50n);
    };
    fc.assert(fc.property(fc.array(step, { maxLength: 120, size: 'max' }), check), { seed: 1, numRuns: 150 });
  });
});
