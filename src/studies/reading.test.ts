import { expect, test } from 'vitest';
import { readingText, startingDirection, startingValue } from './reading.ts';

const curve = (...places) => places.map(([rate, latencyUs]) => ({ rate, latencyUs }));
const fcp = curve([100e3, 300], [200e3, 450], [300e3, 500]);
const nvme = curve([100e3, 200], [300e3, 330], [306e3, 450]);

test('the line reads as the reports do, either way round', () => {
  const [level, upright] = [
    { at: 'latencyUs', value: 450 },
    { at: 'rate', value: 300e3 },
  ];
  expect(readingText(fcp, nvme, level, 'iops')).toBe('+53% IOPS at 450 µs');
  expect(readingText(nvme, fcp, level, 'mbPerSec')).toBe('−35% MB/s at 450 µs');
  expect(readingText(fcp, nvme, upright, 'iops')).toBe('34% lower latency at 300K IOPS');
  expect(readingText(nvme, fcp, upright, 'iops')).toBe('52% higher latency at 300K IOPS');
  expect(readingText(fcp, fcp, level, 'iops')).toBe('Same IOPS at 450 µs');
  expect(readingText(fcp, nvme, { at: 'latencyUs', value: 250 }, 'iops')).toBeUndefined();
});

test('the line starts where it crosses both curves', () => {
  const value = startingValue([fcp, nvme], 'latencyUs', 2000);
  expect(value).toBeGreaterThanOrEqual(300);
  expect(value).toBeLessThanOrEqual(450);
  expect(startingDirection([fcp, nvme])).toBe('latencyUs');
  expect(startingDirection([fcp, curve([100e3, 100], [300e3, 110])])).toBe('rate');
});
