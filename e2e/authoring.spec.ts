import { readFileSync } from 'node:fs';
import { expect, test } from 'fabric-lab/playwright';
import { readLab } from '../engine/lab/read.ts';

test('an instructor makes an exercise by solving it, and saves it unsolved', async ({ lab }, testInfo) => {
  const { page } = lab;
  const editor = page.getByRole('complementary', { name: 'Exercise editor' });
  const press = (name: string) => editor.getByRole('button', { name }).first().click();

  await lab.open('first-zone');
  await lab.send({ do: 'set-workload', workload: 'oltp', rateIops: 500 });
  await page.getByRole('button', { name: 'Story', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Make an exercise' }).click();
  await editor.getByLabel('Step title').fill('Zone db1');
  await editor.getByLabel('Text', { exact: true }).fill('Zone **{wwpn db1:p0}** to the array.');
  await press('Preview');
  await expect(editor.locator('strong')).toHaveText((await lab.view()).nPorts['db1:p0']?.wwpn ?? '');

  await press('Record the solution');
  await expect(editor).toContainText('Recording.');
  await page.getByRole('tab', { name: 'Zoning' }).click();
  await page.getByRole('gridcell', { name: 'db1:p0 to flash:n1p1' }).click();
  await page.getByRole('button', { name: 'Activate', exact: true }).click();
  await press('db1 reaches db-data');
  await press('Stop');
  await press('db1 cannot talk to web1');

  await press('Add a check');
  const form = page.getByRole('dialog');
  await form.getByRole('combobox', { name: 'Host' }).click();
  await page.getByRole('option', { name: 'web1' }).click();
  await expect(form.getByRole('status')).toContainText('It has no path.');
  await form.getByRole('button', { name: 'Add', exact: true }).click();
  await press('Verify');
  await expect(editor).toContainText('Its solution does not pass. Not met: web1 reaches storage');
  await editor.getByRole('button', { name: 'Delete the check' }).last().click();
  await press('Verify');
  await expect(editor).toContainText('Verified: 1 sound step.');

  await press('Try it');
  await expect(page.getByRole('region', { name: 'Guide and outline' })).toContainText('db1 reaches db-data');
  await page.getByRole('button', { name: 'Back to editing' }).click();
  await press('Add a step');
  await expect.poll(async () => (await lab.view()).workloads.oltp?.status).toBe('running');
  await press('Done');
  await expect(editor).toBeHidden();

  const path = testInfo.outputPath('zone.lab.yaml');
  await lab.saveAs(path);
  const { exercise, zoning, workloads } = readLab(readFileSync(path), path);
  expect([zoning, workloads.oltp?.rateIops, exercise?.steps.length]).toEqual([[], 500, 2]);
  expect(exercise?.steps[0]).toMatchObject({
    checks: [{ check: 'reaches', host: 'db1', volume: 'db-data' }],
    keep: [{ check: 'isolated', between: ['db1', 'web1'] }],
    solution: expect.arrayContaining([expect.objectContaining({ do: 'activate-zoning' })]),
  });
});
