import { writeFileSync } from 'node:fs';
import { expect, type LabDriver, test } from 'fabric-lab/playwright';
import { expectWithin } from './support.ts';

const HOST = '10:00:00:10:9b:00:00:01';
const ARRAY = '50:05:07:68:10:00:00:01';
const CFGSHOW = `Defined configuration:
 cfg:	prod	db_flash
 zone:	db_flash	db_hba0; flash_p0
 alias:	db_hba0	${HOST}
 alias:	flash_p0	${ARRAY}
Effective configuration:
 cfg:	prod
 zone:	db_flash	${HOST}
		${ARRAY}
`;
const SWITCHSHOW = `switchName:	edge1
switchDomain:	7
Index Port Address Media Speed State Proto
==========================================
  4   4   070400   id    N16   Online      FC  F-Port  ${HOST}
  9   9   070900   id    N16   Online      FC  F-Port  ${ARRAY}
`;
const JOBS =
  '[global]\ninclude shared.fio\n[slow]\nrate_iops=500\n[fast]\nstonewall\nrate_iops=2000\nfsync=8\n';

async function drop({ page }: LabDriver, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(contents)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.locator('body').dispatchEvent('drop', { dataTransfer });
}

test('an admin copies a fabric, loads it, rehearses a change and exports it', async ({ lab }, testInfo) => {
  const { page } = lab;
  const dialog = page.getByRole('dialog');
  const press = (name: string) => dialog.getByRole('button', { name, exact: true }).click();
  const confirm = async (name: string) => {
    await press(name);
    await expect(dialog).toBeHidden();
  };

  await expect(page.getByRole('button', { name: 'Import…' })).toBeVisible();
  await drop(lab, { 'switchshow.txt': SWITCHSHOW, 'cfgshow.txt': CFGSHOW });
  await expect(dialog.getByRole('row', { name: /db_flash/ })).toContainText('Active');
  await confirm('Build the lab');
  expect((await lab.measure('200ms')).total.iops).toBeGreaterThan(0);
  const built = await lab.view();
  expect(Object.keys(built.ports)).toEqual(expect.arrayContaining(['edge1:4', 'edge1:9']));

  await drop(lab, { 'jobs.fio': '[job]\nbssplit=4k/80:8k/80' });
  await expect(dialog.getByRole('listitem')).toHaveText(/add up to 160.*jobs\.fio:2/);
  await confirm('OK');
  expect(await lab.view()).toEqual(built);

  await drop(lab, { 'shared.fio': 'direct=1\ntime_based\nruntime=10m', 'jobs.fio': JOBS });
  await dialog.getByRole('tab', { name: /Warnings/ }).click();
  await expect(dialog.getByRole('listitem')).toHaveText(/flushes are not simulated.*jobs\.fio:8/);
  await dialog.getByRole('combobox', { name: 'Phase length' }).click();
  await page.getByRole('option', { name: 'At most 1 s each' }).click();
  await confirm('Apply');
  expectWithin((await lab.measure('1s')).workloads.slow?.iops, 500, 2);
  expectWithin((await lab.measure('200ms')).workloads.fast?.iops, 2000, 2);

  await page.keyboard.press('ControlOrMeta+i');
  await dialog
    .getByRole('textbox')
    .fill(
      `zonecreate "spare", "${HOST}; 10:00:00:10:9b:00:00:02"\ncfgcreate "test", "spare"\ncfgenable "test"`,
    );
  await press('Preview');
  await expect(dialog).toContainText('activates test');
  await expect(dialog).toContainText('with no path');
  await confirm('Apply anyway');
  await lab.advance('200ms');
  expect((await lab.measure('100ms')).total.iops).toBe(0);

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('Export zoning');
  await page.keyboard.press('Enter');
  await dialog.getByRole('radio', { name: 'Cisco NX-OS' }).click();
  const script = await dialog.getByRole('textbox', { name: 'Script' }).inputValue();
  expect(script).toContain('zoneset activate name test vsan 1');
  await page.keyboard.press('Escape');

  const path = testInfo.outputPath('script.txt');
  writeFileSync(path, script.replace('activate name test', 'activate name prod'));
  await page.keyboard.press('ControlOrMeta+i');
  await lab.chooseFile(path, () => press('Choose files…'));
  await dialog.getByRole('radio', { name: 'Replace' }).click();
  await confirm('Apply');
  await lab.advance('200ms');
  expect((await lab.measure('200ms')).total.iops).toBeGreaterThan(0);
});
