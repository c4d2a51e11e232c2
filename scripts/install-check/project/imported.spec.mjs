import { expect, test } from 'fabric-lab/playwright';

test('works when imported', async ({ lab }) => {
  await lab.open('fabriclab: 1\nname: Imported');
  expect((await lab.view()).lab.name).toBe('Imported');
});
