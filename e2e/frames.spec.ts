import { readFileSync } from 'node:fs';
import { expect, test } from 'fabric-lab/playwright';

test('a login is stepped through, replayed, exported, and set beside NVMe', async ({ lab }, info) => {
  const { page } = lab;
  const panel = page.getByRole('region', { name: 'Bottom panels' });
  const press = (name: string) => panel.getByRole('button', { name, exact: true }).click();
  const pick = async (menu: string, item: string) => {
    await press(menu);
    await page.getByRole('menuitem', { name: item }).click();
  };
  const list = panel.getByRole('grid', { name: 'Captured frames' });
  const selected = list.getByRole('row', { selected: true });
  const credits = panel.getByRole('meter', { name: 'Credits of rx1:p1' });
  const status = panel.locator('.frames-status');
  const filter = panel.getByRole('textbox', { name: 'Filter frames' });
  await lab.open('nvme-vs-fcp');

  await test.step('each step runs the lab to one frame, which spends a credit', async () => {
    await lab.choose('link', 'rx1:p1 to g620:1', 'Capture frames');
    await expect(page.getByLabel('Tap on rx1:p1')).toBeVisible();
    await press('Next frame');
    await expect(page.getByLabel('FLOGI from rx1:p1 to g620:1')).toBeVisible();
    await expect(credits).toHaveAttribute('aria-valuenow', '19');
    await page.keyboard.press('>');
    await expect(selected).toContainText('FLOGI accept');
    await list.press('ArrowDown');
    await expect(selected).toContainText('R_RDY');
    await expect(credits).toHaveAttribute('aria-valuenow', '20');
  });

  await test.step('a full buffer and a rewind are both named', async () => {
    await lab.advance('200ms');
    await expect(status).toContainText('Buffer full');
    await expect(status).toContainText('10,000 records');
    expect(await list.getByRole('row').count()).toBeLessThan(40);
    await lab.rewind('1ms');
    await expect(status).toContainText('Rewound');
    await expect(status).toContainText(/\D0 records/);
    await lab.advance('10ms');
  });

  await test.step('a replay has the login, its ladder and its bytes', async () => {
    await pick('Capture', 'Replay from power-on');
    await expect(status).toContainText('From power-on until');
    const ladder = panel.getByRole('list', { name: 'Ladder of Login: rx1:p1 to the fabric' });
    await ladder.getByRole('button', { name: /to Name server, PLOGI/ }).click();
    await expect(selected).toContainText('PLOGI');
    await panel.getByRole('radio', { name: 'Fields' }).click();
    await panel.getByRole('treeitem', { name: /^D_ID/ }).click();
    await expect(panel.locator('.hex-bytes [data-marked]')).toHaveText(['ff', 'ff', 'fc']);
  });

  await test.step('the filtered frames are exported', async () => {
    await filter.fill('nmae=flogi');
    await expect(status).toContainText('There is no field');
    await filter.fill('name=flogi');
    await expect(list).toHaveAttribute('aria-rowcount', '3');
    const path = info.outputPath('login.pcapng');
    await lab.receiveFile(path, () => press('Export the listed frames as pcapng…'));
    const file = readFileSync(path);
    const blocks = [];
    for (let at = 0; at < file.length; at += file.readUInt32LE(at + 4)) blocks.push(file.readUInt32LE(at));
    // A section, an interface and two packets.
    expect(blocks).toEqual([0x0a0d0d0a, 1, 6, 6]);
  });

  await test.step('the two protocols differ by their commands', async () => {
    await press('FCP vs NVMe');
    await expect(panel.getByRole('row', { name: /^Command 32 B 96 B/ })).toBeVisible();
    await press('Back');
    await expect(list).toBeVisible();
  });

  await test.step('a capture outlasts its link', async () => {
    await filter.fill('');
    await pick('Capture', 'From now, keeping the latest');
    await lab.advance('50ms');
    await expect(status).toContainText('10,000 records');
    await lab.click('link', 'rx1:p1 to g620:1', { button: 'right' });
    await page.getByRole('menuitem', { name: /^Delete/ }).click();
    await expect(status).toContainText('Link removed');
    await expect(status).toContainText('10,000 records');
  });
});
