import { describe, expect, it } from 'vitest';
import manual from '../../../docs/model.md?raw';
import { claimRow, testClaims } from '../../testing/claims.ts';
import { judge } from './claim.ts';
import { EXPERIMENTS } from './experiments.ts';

const numbered = (report, count) => Array.from({ length: count }, (_, index) => `${report}${index + 1}`);

it('there are the 41 claims of the four reports, in order', () => {
  const ids = EXPERIMENTS.flatMap(({ claims }) => claims.map(({ id }) => id));
  expect(ids).toEqual([...numbered('A', 16), ...numbered('B', 8), ...numbered('C', 10), ...numbered('D', 7)]);
});

describe('a verdict', () => {
  it.each([
    ['gain', 53, [48, 58], [47.9, 58.1]],
    ['at-least', 34, [32, 90], [31.9]],
    ['cpu', 35, [32, 38], [31.9, 38.1]],
    ['absolute', 250, [225, 275], [224, 276]],
    ['test', 90, [90], [89.9]],
  ])('by the %s rule', (rule, published, met, missed) => {
    const verdict = (value) => judge({ rule, published }, { value }).verdict;
    expect([...met, ...missed].map(verdict)).toEqual([
      ...met.map(() => 'met'),
      ...missed.map(() => 'missed'),
    ]);
  });

  it('is a miss, with its reason, when a side condition fails or a curve cannot be read', () => {
    const claim = { rule: 'gain', published: 50 };
    expect(judge(claim, { value: 50, holds: false })).toMatchObject({
      verdict: 'missed',
      note: 'The test fails.',
    });
    expect(judge(claim, { value: undefined })).toMatchObject({
      verdict: 'missed',
      simulated: null,
      note: expect.stringContaining('do not both reach'),
    });
  });
});

describe('the reports, and the table of them in docs/model.md', () => {
  testClaims(1, (claim) =>
    expect(manual.split('\n').find((line) => line.startsWith(`| ${claim.id} |`))).toBe(claimRow(claim)),
  );
});
