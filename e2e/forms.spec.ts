import { expect, test } from 'fabric-lab/playwright';

test('a lab from a template is extended, renamed, scripted and trimmed through the forms', async ({
  lab,
}) => {
  const { page } = lab;
  const dialog = page.getByRole('dialog');
  const press = (name: string) => dialog.getByRole('button', { name, exact: true }).click();
  const pick = (name: string) => page.getByRole('menuitem', { name }).click();
  const command = async (name: string) => {
    await page.keyboard.press('Control+k');
    await page.keyboard.type(name);
    await page.keyboard.press('Enter');
  };
  const edit = async (thing: string, item: string) => {
    await page.getByRole('button', { name: `Edit ${thing}`, exact: true }).click();
    await pick(item);
  };
  const present = () => page.evaluate(() => window.fabriclab.view().lab);
  const iops = (workload: string) =>
    page.evaluate(async (name) => {
      await window.fabriclab.measure('100ms');
      return (await window.fabriclab.measure('100ms')).workloads[name]?.iops;
    }, workload);

  await command('New lab');
  await dialog.getByLabel('Hosts').fill('900');
  await press('Create');
  await expect(dialog.getByRole('alert')).toContainText('1 to 46 hosts');
  await dialog.getByLabel('Hosts').fill('2');
  await press('Create');
  await page.waitForFunction(() => window.fabriclab.nowUs() > 0);
  expect(await iops('host2-io')).toBeCloseTo(2000, -2);

  await edit('the lab', 'New volume');
  await dialog.getByLabel('Name').fill('logs');
  await dialog.getByRole('combobox', { name: 'Protocol' }).click();
  await page.getByRole('option', { name: 'NVMe/FC' }).click();
  await press('Create');
  await edit('logs', 'New workload');
  await dialog.getByLabel('Name').fill('redo');
  await dialog.getByRole('textbox', { name: 'Rate cap' }).fill('500');
  await dialog.getByRole('switch', { name: 'Zone and map' }).click();
  await press('Create');
  await expect(dialog).toBeHidden();
  expect(await iops('redo')).toBe(0);

  await page.locator('.inspect').getByRole('button', { name: 'host1', exact: true }).click();
  await edit('host1', 'Zone and map');
  await expect(dialog.getByRole('list', { name: 'Changes' })).toHaveText('Map logs to host1');
  await press('Zone and map');
  await expect(dialog).toBeHidden();
  await page.keyboard.press('F2');
  await dialog.getByLabel('Name').fill('host2');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('already named host2');
  await dialog.getByLabel('Name').fill('oracle');
  await page.keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  expect(await iops('redo')).toBeCloseTo(500, -2);

  await edit('oracle', 'Port settings');
  await press('Add a setting');
  await pick('WWPN');
  await dialog.getByRole('textbox', { name: 'WWPN' }).fill('10:00:00:00:c9:00:00:01');
  await press('Apply');
  await expect(page.locator('.inspect')).toContainText('10:00:00:00:c9:00:00:01');

  await page.evaluate(() => window.fabriclab.send({ do: 'stop-workload', workload: 'redo' }));
  await command('Timeline');
  await press('Add “Stop redo”');
  await dialog.getByLabel('Time').fill('10min');
  await press('Add');
  await expect(dialog.getByRole('list', { name: 'Entries' })).toContainText('Stop redo');
  await press('Done');
  expect((await present()).workloads.redo?.running).toBeUndefined();

  await edit('oracle', 'Delete');
  await expect(dialog).toContainText('2 workloads: host1-io and redo');
  await expect(dialog).toContainText('1 timeline entry');
  await press('Delete');
  await expect(dialog).toBeHidden();
  expect(Object.keys((await present()).workloads)).toEqual(['host2-io']);
});
