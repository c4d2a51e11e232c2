import { expect, it } from 'vitest';
import { disagreements, median, realTimeFactor } from './trial.ts';

const TRIAL = { simulatedMs: 500, frameHops: 8000, ios: 1000, cpuSeconds: 0.25 };

it('takes medians by value', () => {
  expect([median([10, 9, 100]), median([4, 1, 2, 3])]).toEqual([10, 2.5]);
});

it('counts half a second simulated in a quarter as twice real time', () => {
  expect(realTimeFactor(TRIAL)).toBe(2);
});

it('accepts a comparison only of the same traffic', () => {
  expect(disagreements(TRIAL, { ...TRIAL, ios: 1005, frameHops: 8040, cpuSeconds: 9 })).toEqual([]);
  expect(disagreements(TRIAL, { ...TRIAL, ios: 1020, frameHops: 8160 })).toEqual([
    expect.stringContaining('IOPS'),
  ]);
  expect(disagreements(TRIAL, { ...TRIAL, frameHops: 6000 })).toEqual([
    expect.stringContaining('hops per I/O'),
  ]);
  const idle = { ...TRIAL, ios: 0, frameHops: 0 };
  expect(disagreements(idle, idle)).toHaveLength(2);
});
