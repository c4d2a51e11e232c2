import { expect, test } from 'fabric-lab/playwright';
import { expectWithin, shownMbPerSec } from './support.ts';

test('moving VM21 to NVMe dips, then more than doubles its throughput', async ({ lab }) => {
  const { page } = lab;
  await lab.open('vm-migration');
  await lab.advance('200ms');
  const before = (await lab.measure('1s')).total;
  expectWithin(before.mbPerSec, 250, 10);
  expectWithin(before.latencyUs.mean, 1000, 20);
  expectWithin(await shownMbPerSec(lab, 'VM21-io'), 250, 10);
  await expect(lab.element('vm', 'VM21')).toContainText('on FCP200');

  await lab.click('vm', 'VM21');
  await lab.inspector.getByRole('button', { name: 'Migrate storage…' }).click();
  const wizard = page.getByRole('dialog', { name: 'Migrate VM21' });
  await wizard.getByRole('button', { name: 'Next' }).click();
  await wizard.getByRole('radio', { name: 'NVMe200' }).click();
  await wizard.getByRole('button', { name: 'Next' }).click();
  await wizard.getByRole('button', { name: 'Finish' }).click();
  await expect(wizard).toBeHidden();

  await lab.advance('500ms');
  const during = (await lab.measure('500ms')).total;
  expect(during.mbPerSec).toBeLessThan(0.9 * before.mbPerSec);
  expect(during.mbPerSec).toBeGreaterThan(0);
  await expect(lab.element('vm', 'VM21')).toContainText(/Migrating [1-9]\d?%/);

  await lab.advanceUntil(({ migrations }) => migrations[0]?.phase === 'done', { step: '500ms' });
  await lab.advance('200ms');
  expectWithin((await lab.measure('1s')).total.mbPerSec, 590, 10);
  expectWithin(await shownMbPerSec(lab, 'VM21-io'), 590, 10);
  await expect(lab.element('vm', 'VM21')).toContainText('on NVMe200');
  await expect(lab.inspector).toContainText('Completed');

  // The overview counts failures since power-on, so none can hide between the measured spans.
  await page.getByRole('button', { name: 'Clear the selection' }).click();
  await expect(lab.inspector).toContainText(/Failed I\/Os0$/);
});
