import { bundledLabs } from 'virtual:bundled-labs';
import { expect, it } from 'vitest';
import { listBundledLabs } from './bundled.ts';

it('lists every bundled lab, the two introductions first', () => {
  const ids = listBundledLabs().map(({ id }) => id);
  expect(ids.toSorted()).toEqual(bundledLabs.map(({ id }) => id).toSorted());
  expect(ids.slice(0, 2)).toEqual(['vm-migration', 'first-zone']);
});
