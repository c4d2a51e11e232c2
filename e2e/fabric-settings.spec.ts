import { expect, test } from 'fabric-lab/playwright';
import { labFile, type } from './support.ts';

test.beforeEach(async ({ lab }) => {
  await lab.openFile(labFile('port-channel'));
  await lab.advance('500ms');
});

test('an ISL joins a port channel, and takes a list of VSANs', async ({ lab }) => {
  await lab.click('link', 'edge:fc1/32 to core:fc1/32');
  await type(lab, 'Bundle', 'po1');
  await lab.advance('100ms');
  await expect(lab.inspector).toContainText('Port channel members2 of 2 up');
  await expect(lab.page.getByLabel('bundle po1', { exact: true })).toBeVisible();
  await type(lab, 'Allowed VSANs', 'all of them');
  await expect(lab.page.getByText('Allowed VSANs takes numbers').first()).toBeVisible();
  await type(lab, 'Allowed VSANs', '1, 20');
  await expect.poll(async () => (await lab.view()).lab.links[2]?.vsans).toEqual([1, 20]);
});

test('a port in another VSAN loses its path, and so does a LIF without NPIV', async ({ lab }) => {
  const status = async () => {
    await lab.advance('300ms');
    return (await lab.view()).workloads.scan?.status;
  };
  await lab.click('port', 'edge:fc1/1');
  await type(lab, 'VSAN', '20');
  expect(await status()).toBe('idle');
  await type(lab, 'VSAN', '1');
  expect(await status()).toBe('running');

  await lab.click('port', 'aff:n1-2a');
  await expect(lab.inspector).toContainText(/Virtual port aff:n1-2a\/fcpWWPN.{23}WWNN.{23}FCID02\w{4}/);
  await lab.click('switch', 'core');
  await lab.inspector.getByRole('switch', { name: 'NPIV' }).click();
  expect(await status()).toBe('idle');
});

test('a mark on the time bar traces its alarm', async ({ lab }) => {
  await lab.page
    .getByRole('region', { name: 'Time bar' })
    .getByRole('button', { name: /Alarm busy/ })
    .click();
  await expect(lab.page.getByRole('region', { name: 'Alert', exact: true })).toContainText(
    'above the threshold of 500',
  );
});
