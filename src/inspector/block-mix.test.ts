import { expect, it } from 'vitest';
import { blockBytesOf, mixOf, withoutShare, withShare } from './block-mix.ts';

const percents = (mix: { percent: number }[]) => mix.map(({ percent }) => percent);

it('keeps a mix at 100% as sizes come, change and go', () => {
  const two = withShare(mixOf(4096), 1, { bytes: 8192, percent: 25 });
  const three = withShare(two, 2, { bytes: 512, percent: 20 });
  expect(percents(three)).toEqual([60, 20, 20]);
  const alone = withShare(three, 0, { bytes: 4096, percent: 100 });
  expect(percents(withoutShare(alone, 0))).toEqual([50, 50]);
  expect(blockBytesOf(withoutShare(two, 0))).toBe(8192);
});
