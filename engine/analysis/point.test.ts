import { expect, test } from 'vitest';
import { expectWithin, labFrom, simple } from '../testing/bench.ts';
import { measure } from './point.ts';

const pointOf = (data, seed = 1) => measure({ lab: labFrom(simple(data)), seed }).point;

test('the 95% interval covers a known mean about 95 times in 100', () => {
  // An exponential service time adds its mean to the fixed time on the wire.
  const workload = { blockBytes: 512, outstanding: 1 };
  const wireUs = pointOf({ workload }).latencyUs.mean - 100;
  const array = { serviceUs: 400, variationPercent: 100 };
  const points = Array.from({ length: 60 }, (_, seed) => pointOf({ workload, array }, seed));
  const within = (widths) =>
    points.filter(({ latencyUs, ci95 }) => Math.abs(latencyUs.mean - 400 - wireUs) <= widths * ci95.meanUs)
      .length;
  expect(within(1)).toBeGreaterThanOrEqual(52);
  // A quarter of the interval holds 40% of means, so one that is far too wide fails here.
  expect(within(0.25)).toBeLessThanOrEqual(36);
  expect(points.filter(({ steady }) => steady).length).toBeGreaterThanOrEqual(58);
}, 60_000);

test('a point obeys Little’s law and the utilization law', () => {
  const point = pointOf({
    workload: { outstanding: 16 },
    host: { cores: 4, scsiCpuUs: 10 },
    array: { cores: 8, scsiCpuUs: 40, variationPercent: 50 },
  });
  expectWithin((point.iops * point.latencyUs.mean) / 1e6, 16, 1);
  expectWithin(point.hostCpuPercent, (point.iops * 10) / 4 / 1e4, 2);
  expectWithin(point.arrayCpuPercent, (point.iops * 40) / 8 / 1e4, 2);
});

test('a write cache that fills during the run makes the point unsteady', () => {
  const array = { drives: 1, driveAccessUs: 1000, writeCacheMib: 24 };
  const workload = { readPercent: 0, outstanding: 4 };
  expect(pointOf({ workload, array }).steady).toBe(false);
  expect(pointOf({ workload, array: { ...array, writeCacheMib: 100_000 } }).steady).toBe(true);
});

test('an idle lab measures nothing', () => {
  expect(pointOf({ zones: {} }).iops).toBe(0);
});
