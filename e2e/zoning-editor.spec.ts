import { expect, test } from 'fabric-lab/playwright';

test.beforeEach(async ({ lab }) => {
  await lab.open('first-zone');
  await lab.advance('100ms');
  await lab.page.getByRole('tab', { name: 'Zoning' }).click();
});

test('a zone made in the editors starts traffic, and one cell can be cleared from it', async ({ lab }) => {
  const { page } = lab;
  const enter = async (label: string, text: string) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };
  const activate = async () => {
    await page.getByRole('button', { name: 'Activate', exact: true }).click();
    await expect(page.getByText('No pending changes')).toBeVisible();
    await lab.advance('200ms');
    return (await lab.measure('100ms')).workloads;
  };
  await page.getByRole('radio', { name: 'Zones' }).click();
  await page.getByRole('button', { name: 'New zone' }).click();
  await enter('Name', '1st');
  await expect(page.getByText('Start with a letter')).toBeVisible();
  await enter('Name', 'all');
  await expect(page.getByRole('list', { name: 'Defined zones' })).toContainText('all');
  await enter('New member', 'db9:p0');
  await expect(page.getByText('db9:p0 is no host or array port')).toBeVisible();
  for (const member of ['db1:p0', 'web1:p0', 'flash:n1p1', 'flash:n2p1']) {
    await enter('New member', member);
    await expect(page.getByRole('button', { name: `Remove ${member}` })).toBeVisible();
  }
  await page.getByRole('radio', { name: 'Configurations' }).click();
  await page.getByRole('button', { name: 'New configuration' }).click();
  await page.getByRole('checkbox', { name: 'all' }).click();
  await expect(page.getByText('4 pairs gained, 0 lost')).toBeVisible();
  const zoned = await activate();
  expect(zoned.oltp?.iops).toBeGreaterThan(0);
  expect(zoned.web?.iops).toBeGreaterThan(0);

  await page.getByRole('radio', { name: 'Matrix' }).click();
  await page.getByRole('gridcell', { name: 'db1:p0 to flash:n2p1' }).click();
  await expect(page.getByText('0 pairs gained, 1 lost')).toBeVisible();
  await activate();
  const live = (await lab.view()).paths.filter(({ state }) => state !== 'dead');
  expect(live.map(({ initiator, target }) => `${initiator} ${target}`).sort()).toEqual([
    'db1:p0 flash:n1p1',
    'web1:p0 flash:n1p1',
    'web1:p0 flash:n2p1',
  ]);
});

test('the matrix works by keyboard, and Discard drops the edit', async ({ lab }) => {
  const { page } = lab;
  const cell = page.getByRole('gridcell', { name: 'web1:p0 to flash:n2p1' });
  await page.getByRole('gridcell', { name: 'db1:p0 to flash:n1p1' }).focus();
  for (const key of ['ArrowDown', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expect(cell).toBeFocused();
  await expect(cell).toHaveText('To add');
  await page.getByRole('button', { name: 'Discard' }).click();
  await expect(cell).toHaveText('');
  expect((await lab.view()).fabrics[0]?.zoning.defined).toEqual({ aliases: {}, zones: {}, configs: {} });
});

test('on Fabric OS, an active configuration shuts an open default zone', async ({ lab }) => {
  const { page } = lab;
  await lab.open('first-zone');
  await page.getByRole('tab', { name: 'Zoning' }).click();
  const panel = page.getByRole('tabpanel', { name: 'Zoning' });
  const allowed = panel.getByRole('grid').getByText('Allowed', { exact: true });
  await panel.getByRole('gridcell').first().click();
  await panel.getByRole('switch', { name: 'Open default zone' }).click();
  await expect(panel).toContainText('0 pairs gained, 3 lost');
  await expect(panel).toContainText('Leaves web with no path');

  await panel.getByRole('button', { name: 'Activate', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('web1 → web-files');
  await page.getByRole('button', { name: 'Activate anyway' }).click();
  await expect(panel).toContainText('Open, ignored');
  await lab.advance('500ms');
  await expect(allowed).toHaveCount(1);
  expect((await lab.view()).workloads.web?.status).toBe('idle');

  await panel.getByRole('button', { name: 'Deactivate' }).click();
  await expect(panel).not.toContainText('Open, ignored');
  await lab.advance('500ms');
  expect((await lab.view()).workloads.web?.status).toBe('running');
});
