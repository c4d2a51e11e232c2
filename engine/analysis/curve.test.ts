import { expect, test } from 'vitest';
import { gainPercentAt, latencyAt, leastReductionPercent, rateAt, reductionPercentAt } from './curve.ts';

const curve = (...places) => places.map(([rate, latencyUs]) => ({ rate, latencyUs }));
const slow = curve([100, 200], [200, 300], [300, 700]);
const fast = curve([150, 100], [300, 200], [450, 400]);

test('a curve is read along straight pieces, at its points too, and never beyond its ends', () => {
  expect([200, 250, 500, 700].map((us) => rateAt(slow, us))).toEqual([100, 150, 250, 300]);
  expect(latencyAt(slow, 275)).toBe(600);
  expect([rateAt(slow, 199), rateAt(slow, 701), latencyAt(slow, 301), rateAt([], 1)]).toEqual(
    Array(4).fill(undefined),
  );
});

test('a gain is read at one latency and a reduction at one rate, where both curves reach', () => {
  expect(gainPercentAt(slow, fast, 300)).toBeCloseTo(100 * (375 / 200 - 1));
  expect(reductionPercentAt(slow, fast, 300)).toBeCloseTo(100 * (1 - 200 / 700));
  expect(gainPercentAt(slow, fast, 500)).toBeUndefined();
  expect(reductionPercentAt(slow, fast, 120)).toBeUndefined();
});

test('the least reduction is the least anywhere that the curves overlap', () => {
  const everywhere = Array.from({ length: 151 }, (_, at) => reductionPercentAt(slow, fast, 150 + at));
  expect(leastReductionPercent(slow, fast)).toBeCloseTo(Math.min(...everywhere));
  expect(leastReductionPercent(slow, curve([400, 1], [500, 2]))).toBeUndefined();
});
