import { expect, it } from 'vitest';
import { formatBytes, formatIops, formatLatency, formatMbPerSec, sentence } from './format.ts';

it('keeps three digits, and changes unit where rounding would reach the next', () => {
  expect([0, 7.1, 999.4, 999.6, 12_340, 2.5e6].map(formatLatency)).toEqual([
    '0 µs',
    '7.10 µs',
    '999 µs',
    '1.00 ms',
    '12.3 ms',
    '2.50 s',
  ]);
  expect([0, 40, 950, 61_320, 999_900].map(formatIops)).toEqual(['0', '40', '950', '61.3k', '1.00M']);
  expect([99.97, 3200.4].map(formatMbPerSec)).toEqual(['100 MB/s', '3,200 MB/s']);
  expect([512, 4096, 1.5 * 2 ** 30].map(formatBytes)).toEqual(['512 B', '4 KiB', '1.5 GiB']);
});

it('makes a sentence of a reason without changing a name', () => {
  expect(
    ['no zone is active', 'db1 has no cable', 'not valid YAML', 'volume has no path', 'there is none'].map(
      sentence,
    ),
  ).toEqual([
    'No zone is active.',
    'db1 has no cable.',
    'Not valid YAML.',
    'volume has no path.',
    'There is none.',
  ]);
});
