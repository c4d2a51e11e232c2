import { expect, test } from 'fabric-lab/playwright';
import { shownMbPerSec, trafficPixels } from './support.ts';

test('zoning a host starts its traffic, and unzoning stops it', async ({ lab }) => {
  const { page } = lab;
  const cell = page.getByRole('gridcell', { name: 'db1:p0 to flash:n1p1' });
  const activate = async ({ anyway = false } = {}) => {
    const button = page.getByRole('button', { name: 'Activate', exact: true });
    await button.click();
    if (anyway) await page.getByRole('button', { name: 'Activate anyway' }).click();
    await expect(button).toBeDisabled();
  };

  await lab.open('first-zone');
  expect((await lab.measure('300ms')).total.completed).toBe(0);
  expect(await trafficPixels(lab)).toBe(0);
  await lab.click('workload', 'oltp');
  await expect(lab.inspector).toContainText(/Why it is idle.*zon/);

  await page.getByRole('tab', { name: 'Zoning' }).click();
  await cell.click();
  await expect(cell).toHaveAttribute('aria-selected', 'true');
  expect((await lab.measure('300ms')).total.completed, 'a pending edit changes nothing').toBe(0);

  await activate();
  await lab.advance('200ms');
  const { workloads } = await lab.measure('200ms');
  expect(workloads.oltp?.iops).toBeGreaterThan(1000);
  expect(workloads.web?.iops, 'the other host is still unzoned').toBe(0);
  expect(await shownMbPerSec(lab, 'oltp')).toBeGreaterThan(8);
  expect(await trafficPixels(lab)).toBeGreaterThan(0);
  expect((await lab.events()).some(({ kind, atUs }) => kind === 'rscn' && atUs >= 600_000)).toBe(true);

  await cell.click();
  await expect(cell).toHaveAttribute('aria-selected', 'false');
  await activate({ anyway: true });
  await lab.advance('200ms');
  expect((await lab.measure('200ms')).total.completed).toBe(0);
  await expect(lab.element('workload', 'oltp')).toContainText('Idle');
  expect(await trafficPixels(lab)).toBe(0);
});
