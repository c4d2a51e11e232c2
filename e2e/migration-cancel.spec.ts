import { expect, test } from 'fabric-lab/playwright';
import { expectWithin } from './support.ts';

test('a cancelled migration leaves the VM where it was, at its old speed', async ({ lab }) => {
  await lab.open('vm-migration');
  await lab.advance('200ms');
  const before = (await lab.measure('300ms')).total;
  await lab.send({ do: 'migrate-vm', vm: 'VM21', to: 'NVMe200' });
  await lab.advance('500ms');

  await lab.click('vm', 'VM21');
  const summary = lab.inspector.getByRole('region', { name: 'Migration' });
  await expect(summary).toContainText('Copying');
  await summary.getByRole('button', { name: 'Cancel migration' }).click();
  await lab.advance('200ms');
  await expect(summary).toContainText('Cancelled');
  await expect(summary).toContainText('VM21 stayed on FCP200');

  const after = await lab.measure('300ms');
  expect(after.vms.VM21?.datastore).toBe('FCP200');
  expectWithin(after.total.mbPerSec, before.mbPerSec, 5);
  await expect(summary).toContainText(/Failed I\/Os0$/);
});

test('the wizard goes no further while the destination is out of reach', async ({ lab }) => {
  await lab.open('vm-migration');
  await lab.advance('200ms');
  await lab.click('vm', 'VM21');
  await lab.inspector.getByRole('button', { name: 'Migrate storage…' }).click();
  const wizard = lab.page.getByRole('dialog', { name: 'Migrate VM21' });
  const next = wizard.getByRole('button', { name: 'Next' });
  await next.click();
  await wizard.getByRole('radio', { name: 'NVMe200' }).click();
  await expect(next).toBeEnabled();

  await lab.send({ do: 'set-volume', volume: 'NVMe200', hosts: [] });
  await lab.advance('200ms');
  await expect(wizard).toContainText(/checks? failed/);
  await expect(next).toBeDisabled();
});
