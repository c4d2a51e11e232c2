import { expect, test } from 'fabric-lab/playwright';

test('a student takes a ticket, finds the fault at the consoles, and closes it', async ({ lab }) => {
  const { page } = lab;
  const dialog = page.getByRole('dialog', { name: 'Break-fix' });
  const finish = page.getByRole('button', { name: 'Finish' });
  await page.getByRole('button', { name: 'Take a ticket…' }).click();
  await expect(dialog).toContainText('room for all 20 faults');
  await dialog.getByLabel('Seed or student’s name').fill('18');
  await dialog.getByRole('button', { name: 'Take the ticket' }).click();
  await expect(page.locator('blockquote')).toContainText('db1 has 1 path to orders');
  await lab.advance('500ms');
  await expect(finish).toBeDisabled();
  await expect(lab.inspector).not.toContainText('Port disabled');

  expect(await lab.console('core-b', 'show flogi database')).toContain('fc1/2 ');
  expect(await lab.console('core-a', 'show flogi database')).not.toContain('fc1/2 ');
  expect(await lab.console('core-a', 'show interface fc1/2')).toMatch(/administratively down/i);
  await lab.console('core-a', 'configure terminal\ninterface fc1/2\nno shutdown\nend');
  await lab.advance('700ms');
  await finish.click();
  await expect(page.getByRole('region', { name: 'Score' })).toContainText('10 of 10 points');
  await expect(page.getByText('core-a:fc1/2, the port of db1:p0, is disabled.')).toBeVisible();

  await page.getByRole('button', { name: 'Another ticket…' }).click();
  await expect(dialog.getByRole('combobox', { name: 'Lab' })).toContainText('Two sites, four fabrics');
});
