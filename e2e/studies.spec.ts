import type { Page } from '@playwright/test';
import { expect, test } from 'fabric-lab/playwright';
import { expectWithin } from './support.ts';

const SLOW = { timeout: 200_000 };
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const progress = (page: Page) => page.getByRole('status', { name: 'Progress' });
const reading = (page: Page) => page.getByRole('status', { name: 'Reading' });

async function choose(page: Page, field: string, option: string) {
  await page.getByRole('combobox', { name: field }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

async function run(page: Page, points: number) {
  await button(page, 'Run study').click();
  await expect(button(page, 'Cancel')).toBeVisible();
  await expect(progress(page)).toHaveText(`${points} of ${points} points measured`, SLOW);
}

test('a load sweep draws two curves, which the line reads against each other', async ({ lab }) => {
  const { page } = lab;
  await lab.open('nvme-vs-fcp');
  await button(page, 'Studies').click();
  await run(page, 20);
  await expect(page.locator('[data-curve] .curve-point')).toHaveCount(20);
  await expect(page.getByRole('table', { name: 'Findings' })).toContainText(/SCSI FCP.*a700s node 2/);
  await expect(page.getByRole('list', { name: 'Notes' })).toContainText('Absolute IOPS are estimates');

  const line = page.getByRole('slider', { name: 'Reading line' });
  const value = async () => Number(await line.getAttribute('aria-valuenow'));
  const start = await value();
  await expect(reading(page)).toContainText(new RegExp(`\\+\\d+% IOPS at ${start} µs`));
  await line.press('ArrowUp');
  const stepped = await value();
  expect(stepped).toBeGreaterThan(start);
  await expect(reading(page)).toContainText(`IOPS at ${stepped} µs`);
  await line.locator('text').hover();
  await page.mouse.down();
  await page.mouse.move(700, 715, { steps: 3 });
  await page.mouse.up();
  await expect(reading(page)).toContainText('No reading at 0 µs');

  await page.getByRole('radio', { name: 'At a rate' }).click();
  await expect(reading(page)).toContainText(/\d+% lower latency at [\d.]+K IOPS/);
  const span = async () =>
    Number(await line.getAttribute('aria-valuemax')) - Number(await line.getAttribute('aria-valuemin'));
  const whole = await span();
  await button(page, 'Zoom in').click();
  expectWithin(await span(), whole / 1.5, 1);
});

test('the lab runs on during a study, and cancelling keeps the points so far', async ({ lab }) => {
  const { page } = lab;
  await lab.open('nvme-vs-fcp');
  await button(page, 'Play').click();
  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('studies');
  await page.keyboard.press('Enter');
  await choose(page, 'Sweep over', 'Block size');
  await page.getByRole('textbox', { name: 'Values' }).fill('4K, 4M, 8M');
  await button(page, 'Run study').click();
  await expect(progress(page)).toHaveText('2 of 6 points', SLOW);
  const thenUs = await lab.nowUs();
  await expect.poll(() => lab.nowUs()).toBeGreaterThan(thenUs);
  await button(page, 'Cancel').click();
  await expect(progress(page)).toHaveText('Cancelled after 2 of 6 points');
  await expect(page.getByLabel('IOPS by block size').locator('.curve-point')).toHaveCount(2);
  await expect.poll(() => page.workers().length).toBe(1);

  await page.getByRole('textbox', { name: 'Values' }).fill('4K, huge');
  await button(page, 'Run study').click();
  await expect(page.getByRole('alert')).toContainText('huge');
  await expect(page.getByLabel('IOPS by block size').locator('.curve-point')).toHaveCount(2);
});

test('a pinned result is compared with the changed lab', async ({ lab }) => {
  const { page } = lab;
  await lab.open('nvme-vs-fcp');
  await lab.send({ do: 'set-device', device: 'a700s', cores: 16 });
  await button(page, 'Studies').click();
  await page.getByRole('switch', { name: 'Study NVMe/FC' }).click();
  await page.getByRole('textbox', { name: 'Values' }).fill('50, 90');
  await run(page, 3);
  await button(page, 'Pin this result').click();
  await button(page, 'Back to the lab').click();
  await expect(lab.element('array', 'a700s')).toBeVisible();
  await lab.send({ do: 'set-device', device: 'a700s', cores: 8 });
  await button(page, 'Studies').click();
  await run(page, 3);

  await expect(page.getByRole('region', { name: 'Pinned result' })).toContainText('a700s cores 16 → 8');
  await expect(reading(page)).toContainText(/−\d+% IOPS at .* SCSI FCP against pinned/);
  const peaks = await page
    .getByRole('table', { name: 'Findings' })
    .locator('td:nth-child(2)')
    .allTextContents();
  expectWithin(Number.parseFloat(peaks[1] ?? ''), Number.parseFloat(peaks[0] ?? '') / 2, 3);
  await button(page, 'Unpin').click();
  await expect(page.locator('[data-curve]')).toHaveCount(1);
});

test('an idle lab says why it cannot be studied', async ({ lab }) => {
  await lab.open('first-zone');
  await button(lab.page, 'Studies').click();
  await button(lab.page, 'Run study').click();
  await expect(lab.page.getByRole('alert')).toContainText(/is idle.*zone/);
});
