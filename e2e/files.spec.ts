import { readFileSync } from 'node:fs';
import { expect, test } from 'fabric-lab/playwright';
import { labFile, type } from './support.ts';

test('a bad file lists every problem by line, and leaves the open lab alone', async ({ lab }) => {
  const { page } = lab;
  await lab.open('vm-migration');
  await lab.advance('200ms');
  const before = await lab.view();

  await lab.chooseFile(labFile('broken'), () => page.keyboard.press('ControlOrMeta+o'));
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([
    /broken\.lab\.yaml:7.*No port p9 on db1/,
    /broken\.lab\.yaml:8.*sw2/,
  ]);
  await page.getByRole('button', { name: 'OK' }).click();

  expect(await lab.nowUs()).toBe(200_000);
  expect(await lab.view()).toEqual(before);
  expect((await lab.measure('100ms')).total.iops).toBeGreaterThan(0);
});

test('a saved lab reopens with its edits, its layout and its comments', async ({ lab }, testInfo) => {
  const { page } = lab;
  await lab.openFile(labFile('ideal'));
  await lab.click('workload', 'scan');
  await type(lab, 'Outstanding', '5');
  const start = await lab.element('switch', 'sw1').boundingBox();
  if (!start) throw new Error('The switch is not on screen.');
  await page.mouse.move(start.x + 60, start.y + 12);
  await page.mouse.down();
  await page.mouse.move(start.x + 60, start.y + 92, { steps: 4 });
  await page.mouse.up();
  const drop = async () =>
    ((await lab.element('switch', 'sw1').boundingBox())?.y ?? 0) -
    ((await lab.element('host', 'db1').boundingBox())?.y ?? 0);
  expect(await drop()).toBeGreaterThan(30);
  await expect(page.getByText('Edited')).toBeVisible();

  const path = testInfo.outputPath('mine.lab.yaml');
  await lab.saveAs(path);
  await expect(page.getByText('Edited')).toBeHidden();
  expect(readFileSync(path, 'utf8')).toContain('# Ideal devices');

  await lab.open('first-zone');
  await lab.chooseFile(path, () => page.keyboard.press('ControlOrMeta+o'));
  await expect(page.getByRole('heading', { name: 'One ideal path' })).toBeVisible();
  expect((await lab.view()).lab.workloads.scan?.outstanding).toBe(5);
  expect(await drop()).toBeGreaterThan(30);
});

test('leaving or restarting an edited lab asks first', async ({ lab }) => {
  const { page } = lab;
  await lab.openFile(labFile('ideal'));
  await lab.send({ do: 'stop-workload', workload: 'scan' });
  const leave = async (answer: string) => {
    await page.getByRole('button', { name: 'Labs', exact: true }).click();
    await page.getByRole('menuitem', { name: 'Bundled labs' }).click();
    await page.getByRole('menuitem', { name: 'Your first zone' }).click();
    await page.getByRole('dialog').getByRole('button', { name: answer }).click();
  };
  await leave('Cancel');
  await expect(lab.element('workload', 'scan')).toContainText('Stopped');

  await page.getByRole('button', { name: 'Restart' }).click();
  await page.getByRole('button', { name: 'Keep my changes' }).click();
  await expect(page.getByRole('button', { name: 'Pause', exact: true })).toBeVisible();
  await expect(lab.element('workload', 'scan')).toContainText('Stopped');

  await leave('Don’t save');
  await expect(page.getByRole('heading', { name: 'Your first zone' })).toBeVisible();
});

test('a file dropped on the gallery opens, and its text stays text', async ({ lab }) => {
  const text = readFileSync(labFile('ideal'), 'utf8').replace('One ideal path', '<b>Dropped</b>');
  const dataTransfer = await lab.page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], 'dropped.lab.yaml'));
    return transfer;
  }, text);
  await lab.page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(lab.page.getByRole('heading', { name: '<b>Dropped</b>' })).toBeVisible();
});
