import { expect, test } from 'fabric-lab/playwright';
import { labFile } from './support.ts';

test('rewind, replay, branch, and compare', async ({ lab }) => {
  const { page } = lab;
  const bar = page.getByRole('region', { name: 'Time bar' });
  const clock = page.getByRole('timer');
  const edited = page.getByText('Edited', { exact: true });
  const figures = page.getByRole('region', { name: 'Workload figures' }).getByRole('listitem').first();
  const screen = async () => [await figures.textContent(), await lab.view(), await lab.events()];

  await lab.openFile(labFile('ideal'));
  await lab.advance('500ms');
  const early = await screen();
  await lab.advance('500ms');
  await lab.send({ do: 'set-workload', workload: 'scan', outstanding: 1 });
  await lab.advance('1s');
  const end = await screen();
  expect(end[0]).not.toBe(early[0]);
  await expect(edited).toBeVisible();

  // The bar spans ten seconds.
  const { x = 0, y = 0, width = 0 } = (await bar.locator('.timebar-track').boundingBox()) ?? {};
  await page.mouse.move(x + width * 0.2, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.05, y + 10, { steps: 8 });
  await page.mouse.up();
  await expect(clock).toHaveText('0.50 s');
  expect(await screen()).toEqual(early);
  await expect(edited).toBeHidden();
  await expect(page.locator('.chart-ahead path').first()).toHaveAttribute('d', /L/);
  await page.keyboard.press('ArrowRight');
  await expect(clock).toHaveText('0.60 s');
  await lab.advance('1400ms');
  expect(await screen()).toEqual(end);

  await bar.getByRole('button', { name: /^1\.00 s/ }).click();
  await expect(clock).toHaveText('1.00 s');
  await bar.getByRole('button', { name: 'Go to end' }).click();
  await expect(clock).toHaveText('2.00 s');
  await expect(lab.rewind('3s')).rejects.toThrow('has not reached');

  await lab.rewind('500ms');
  await lab.send({ do: 'set-workload', workload: 'scan', outstanding: 4 });
  await expect(page.getByText('New branch from 0.50 s').first()).toBeVisible();
  await lab.advance('500ms');
  expect((await lab.measure('500ms')).total.outstanding).toBeCloseTo(4, 1);
  const curve = page.locator('.chart-branch').first();
  await expect(curve).toContainText('Branch 1');
  await page.getByRole('button', { name: 'Hide Branch 1' }).click();
  await expect(curve).toBeHidden();
  await page.getByRole('button', { name: 'Forget Branch 1' }).click();
  await expect(page.getByRole('list', { name: 'Abandoned branches' })).toBeHidden();

  await lab.send({ do: 'undo' });
  await expect(edited).toBeHidden();
});
