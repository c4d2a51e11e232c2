import { expect, it } from 'vitest';
import { volumeRatesOf } from './lookups.ts';

it('sums a sample by the paths of the view that asks, whichever asked first', () => {
  const sample = {
    ports: {},
    flows: { a: { iops: 1, mbPerSec: 10 }, b: { iops: 2, mbPerSec: 20 } },
  } as never;
  const viewOf = (...ids) => ({ paths: ids.map((id) => ({ id, volume: 'data' })) }) as never;
  expect(volumeRatesOf(viewOf(), sample).size).toBe(0);
  expect(volumeRatesOf(viewOf('a', 'b'), sample).get('data')).toEqual({ iops: 3, mbPerSec: 30 });
});
