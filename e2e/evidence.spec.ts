import { readFileSync } from 'node:fs';
import { expect, test } from 'fabric-lab/playwright';
import { EXPERIMENTS, runExperiment } from '../engine/analysis/reproduce/experiments.ts';
import { readLab } from '../engine/lab/read.ts';
import { expectWithin, type } from './support.ts';

const SHORT = 'A-a300';
const SEED = 7;

function inNode(id: string, seed: number) {
  const file = `${EXPERIMENTS.find((each) => each.id === id)?.lab}.lab.yaml`;
  const lab = readLab(readFileSync(new URL(`../public/labs/${file}`, import.meta.url)), file);
  return { lab, claims: runExperiment(id, lab, seed).claims };
}

test('the evidence page simulates a claim, and shows no figure that it has not', async ({ lab }) => {
  const { page } = lab;
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await button('Evidence').click();
  await expect(page.getByRole('progressbar')).toBeVisible();
  await page.getByRole('textbox', { name: 'Seed' }).fill(String(SEED));
  await page.keyboard.press('Enter');
  await button('Cancel').click();
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect(page.locator('[data-claim]')).toHaveCount(41);
  const last = page.locator('[data-claim="D7"]');
  await expect(last).toContainText('Not run');
  await expect(last.locator('[data-figure="simulated"]')).toHaveText('–');

  const experiment = page.locator(`[data-experiment="${SHORT}"]`);
  await experiment.getByRole('button', { name: /^(Run|Rerun)$/ }).click();
  const expected = inNode(SHORT, SEED);
  expect(expected.claims).not.toHaveLength(0);
  for (const { id, verdict, simulated } of expected.claims) {
    const row = page.locator(`[data-claim="${id}"]`);
    await expect(row).toContainText(new RegExp(verdict, 'i'));
    const shown = Number.parseFloat(await row.locator('[data-figure="simulated"]').innerText());
    expect(Math.abs(shown - (simulated ?? Number.NaN))).toBeLessThan(0.051);
  }
  await expect(last).toContainText('Not run');

  await experiment.getByRole('button', { name: 'Open the lab' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(expected.lab.name);
  await button('Labs').click();
  await page.getByRole('menuitem', { name: 'Evidence' }).click();
  await button('Cancel').click();
  await expect(experiment.getByRole('button', { name: 'Rerun' })).toBeEnabled();
  await button('Back').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(expected.lab.name);
});

test('a database’s transactions follow its settings', async ({ lab }) => {
  await lab.open('database');
  await lab.advance('100ms');
  await lab.click('workload', 'scsi-db1');
  await expect(lab.inspector.getByRole('textbox', { name: 'Rate cap' })).toHaveCount(0);
  await type(lab, 'Users', '6');
  await type(lab, 'Reads per transaction', '3');
  const settings = async () => (await lab.view()).lab.workloads['scsi-db1'];
  await expect.poll(settings).toMatchObject({ outstanding: 6, transaction: { reads: 3 } });
  await lab.advance('300ms');
  const { workloads } = await lab.measure('1s');
  const shown = await lab.inspector.locator('.inspect-row', { hasText: 'Transactions a minute' }).innerText();
  // Three reads and a commit.
  expectWithin(Number(shown.replace(/\D/g, '')), (60 * (workloads['scsi-db1']?.iops ?? 0)) / 4, 5);
});
