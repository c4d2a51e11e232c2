import { expect, type LabDriver, test } from 'fabric-lab/playwright';
import { expectWithin, labFile, shownMbPerSec, trafficPixels, type } from './support.ts';

async function settled(lab: LabDriver) {
  await lab.advance('300ms');
  return (await lab.measure('500ms')).total;
}

test.beforeEach(async ({ lab }) => {
  await lab.openFile(labFile('ideal'));
  await lab.advance('200ms');
});

test('a workload follows its settings while it runs', async ({ lab }) => {
  await lab.click('workload', 'scan');
  // Each I/O takes the array's 1 ms and a few microseconds on the wire.
  await type(lab, 'Outstanding', '8');
  expectWithin((await settled(lab)).iops, 8000, 2);

  await type(lab, 'Rate cap', '1,000');
  await type(lab, 'Block size', '16');
  expectWithin((await settled(lab)).mbPerSec, 16.384, 1);
  expectWithin(await shownMbPerSec(lab, 'scan'), 16.384, 2);

  await lab.inspector.getByRole('button', { name: 'Mix in another size' }).click();
  await type(lab, 'Share of size 2', '25');
  expectWithin((await settled(lab)).mbPerSec, 0.75 * 16.384 + 0.25 * 65.536, 10);

  await lab.inspector.getByRole('slider', { name: 'Reads' }).press('Home');
  await lab.advance('100ms');
  expect((await lab.measure('100ms')).ports['db1:p0']?.rxMbPerSec).toBe(0);

  await lab.inspector.getByRole('button', { name: 'Stop workload' }).click();
  expect((await settled(lab)).iops).toBe(0);
});

test('a bad value or a refused action says why, and changes nothing', async ({ lab }) => {
  await lab.click('workload', 'scan');
  await type(lab, 'Outstanding', '0');
  await expect(lab.page.getByText('Outstanding takes a whole number from 1 to 65,536').first()).toBeVisible();
  await expect(lab.inspector.getByRole('textbox', { name: 'Outstanding' })).toHaveValue('2');
  await expect(lab.send({ do: 'link-down', port: 'db1:p9' })).rejects.toThrow(/p9/);
  await expect(lab.page.getByText('Edited')).toBeHidden();
});

test('a link can be slowed, stretched, pulled and plugged in', async ({ lab }) => {
  const { page } = lab;
  const link = 'db1:p0 to sw1:0';
  await lab.send({ do: 'set-workload', workload: 'scan', blockBytes: 262_144, outstanding: 16 });
  await lab.click('link', link);
  await lab.inspector.getByRole('combobox', { name: 'Link speed' }).click();
  await page.getByRole('option', { name: '4G', exact: true }).click();
  // 4.25 Gbaud at 10 bits a byte, and 60 bytes of framing to each 2,048.
  expectWithin((await settled(lab)).mbPerSec, (425 * 2048) / 2108, 2);

  await type(lab, 'Length', '20000');
  await type(lab, 'Buffer credits', '10');
  // Ten frames to each round trip of 200 µs and one frame time.
  expectWithin((await settled(lab)).mbPerSec, (10 * 2048) / 205, 4);

  await lab.click('link', link, { button: 'right' });
  await page.getByRole('menuitem', { name: 'Pull cable' }).click();
  expect((await settled(lab)).iops).toBe(0);
  await expect(lab.element('link', link)).toHaveAttribute('data-state', 'down');
  expect(await trafficPixels(lab)).toBe(0);

  await lab.inspector.getByRole('button', { name: 'Plug cable in' }).click();
  await lab.advanceUntil(({ workloads }) => workloads.scan?.status === 'running');
  expect((await settled(lab)).iops).toBeGreaterThan(0);
});

test('a device parameter can be overridden and reset', async ({ lab }) => {
  await lab.click('array', 'flash');
  await lab.inspector.getByText('Model parameters').click();
  await type(lab, 'Cache service time', '4000');
  expectWithin((await settled(lab)).latencyUs.mean, 4000, 1);
  await lab.inspector.getByRole('button', { name: 'Reset Cache service time' }).click();
  expectWithin((await settled(lab)).latencyUs.mean, 104, 5);
});

test('masking a volume idles its workload, which says why', async ({ lab }) => {
  await lab.click('volume', 'data');
  await lab.inspector.getByRole('switch', { name: 'Show data to db1' }).click();
  expect((await settled(lab)).iops).toBe(0);
  await lab.click('workload', 'scan');
  await expect(lab.inspector).toContainText(/Why it is idle.*(mask|map)/);
});
