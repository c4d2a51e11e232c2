import { expect, test } from 'vitest';
import { linearRange, logRange, rangeWithoutSpikes } from './value-range.ts';

const steady = (value) => Array.from({ length: 50 }, () => value);

test('a linear axis runs from zero to a round number above the peak', () => {
  expect(linearRange(590, 4).domain).toEqual([0, 800]);
  expect(linearRange(0, 4).domain).toEqual([0, 1]);
});

test('one spike after an outage is left off the scale, and reported', () => {
  expect(rangeWithoutSpikes([[...steady(900), 4_000_000]], 5)).toEqual({
    domain: [0, 1000],
    clippedPeak: 4_000_000,
  });
});

test('a threefold rise, or a workload that is always slow, stays on the scale', () => {
  expect(rangeWithoutSpikes([[...steady(900), 2700]], 3)).toEqual({ domain: [0, 3000] });
  expect(rangeWithoutSpikes([steady(100), steady(100), [45_000]], 5)).toEqual({ domain: [0, 50_000] });
});

test('a log axis spans whole decades', () => {
  expect(logRange(440, 4_000_000).domain).toEqual([100, 10_000_000]);
  expect(logRange(Infinity, 0).domain).toEqual([1, 10]);
});
