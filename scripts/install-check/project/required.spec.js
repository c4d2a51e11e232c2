const { expect, test } = require('fabric-lab/playwright');

test('works when required', async ({ lab }) => {
  await lab.open({ fabriclab: 1, name: 'Required' });
  expect((await lab.view()).lab.name).toBe('Required');
});
