import { expect, it } from 'vitest';
import { labFrom, simple } from '../testing/bench.ts';
import { seeds } from '../testing/random-fabric.ts';
import { checkRewind, runTo, seek } from '../testing/rewinding.ts';
import { Recording } from './recording.ts';

const MS = 1_000_000_000n;
const lab = labFrom(simple({ workload: { rateIops: 10_000, outstanding: 8 } }));
const completed = ({ simulation }) => simulation.measured().workloads.w.completed;

it.each(seeds(1, 6))('rewind and replay equal the straight run: seed %i', checkRewind);

it('does again what was done, until an action starts a branch', () => {
  const recording = new Recording(lab, { spacingHops: 2000 });
  runTo(recording, 200n * MS);
  recording.apply({ do: 'stop-workload', workload: 'w' });
  runTo(recording, 400n * MS);
  const stoppedAt200 = completed(recording);
  seek(recording, 100n * MS);
  expect(() => recording.apply({ do: 'stop-workload', workload: 'x' })).toThrow('no workload');
  runTo(recording, 400n * MS);
  expect(completed(recording)).toBe(stoppedAt200);
  seek(recording, 100n * MS);
  recording.apply({ do: 'set-workload', workload: 'w', readPercent: 100 });
  expect([recording.endPs, recording.log.length]).toEqual([100n * MS, 1]);
  seek(recording, 400n * MS);
  expect(Math.abs(completed(recording) - stoppedAt200 - 2000)).toBeLessThanOrEqual(2);
});

it('keeps its checkpoints within the budget, and spread over the run', () => {
  const budgetBytes = 8 * new Recording(lab).simulation.checkpoint().memory.length;
  const recording = new Recording(lab, { spacingHops: 1000, budgetBytes });
  runTo(recording, 2000n * MS);
  expect(recording.checkpointBytes).toBeLessThanOrEqual(budgetBytes);
  expect(recording.jumpToward(1500n * MS)).toBe('checkpoint');
  expect(recording.simulation.nowPs).toBeGreaterThan(500n * MS);
});

it('keeps no more checkpoints after five minutes than at them, and keeps them spread', () => {
  const recording = new Recording(labFrom(simple({ workload: { rateIops: 1 } })));
  const runFor = (seconds) => {
    for (let step = 0; step < seconds; step++) recording.advanceTo(recording.simulation.nowPs + 1000n * MS);
    return recording.checkpointTimesPs;
  };
  const early = runFor(300);
  recording.apply({ do: 'set-workload', workload: 'w', rateIops: 20_000, outstanding: 8 });
  const late = runFor(25);
  expect(late).toHaveLength(early.length);
  expect(late.filter((atPs) => atPs > 300_000n * MS).length).toBeGreaterThanOrEqual(2);
  expect(late.filter((atPs) => atPs < 150_000n * MS).length).toBeGreaterThan(10);
});

it('rewinds to before the run that it was opened from, and comes back to the same figures', () => {
  const first = new Recording(lab, { seed: 9 });
  runTo(first, 150n * MS);
  const opened = new Recording(lab, { saved: first.simulation.save() });
  runTo(opened, 300n * MS);
  const figures = opened.simulation.measured();
  seek(opened, 120n * MS);
  seek(first, 120n * MS);
  expect(opened.simulation.measured()).toEqual(first.simulation.measured());
  runTo(opened, 300n * MS);
  expect(opened.simulation.measured()).toEqual(figures);
});
