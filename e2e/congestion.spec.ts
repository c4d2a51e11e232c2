import { expect, type LabDriver, test } from 'fabric-lab/playwright';
import { expectWithin, type } from './support.ts';

/** 106.25 MB/s for each gigabit, and 60 bytes of framing to each 2,048. */
const linkMbPerSec = (gbps: number) => (gbps * 106.25 * 2048) / 2108;

async function rates(lab: LabDriver, span = '1s') {
  const { workloads } = await lab.measure(span);
  return { victim: workloads['victim-scan']?.mbPerSec ?? 0, bully: workloads['bully-scan']?.mbPerSec ?? 0 };
}

async function pick(lab: LabDriver, list: string, option: string) {
  await lab.inspector.getByRole('combobox', { name: list }).click();
  await lab.page.getByRole('option', { name: option, exact: true }).click();
}

/** Runs until the bully has been named, and gives the victim's rate from before it began. */
async function provoke(lab: LabDriver) {
  await lab.open('congestion');
  await lab.advance('1s');
  const alone = (await rates(lab, '900ms')).victim;
  expectWithin(alone, linkMbPerSec(16), 3);
  await expect(lab.page.getByRole('button', { name: 'Alerts', exact: true })).toBeVisible();
  await lab.advanceUntil(({ alerts }) => alerts.length > 0, { within: '2s' });
  return alone;
}

test('from the alert to the culprit to the cure, by mouse', async ({ lab }) => {
  const { page } = lab;
  const alone = await provoke(lab);
  expect((await rates(lab)).victim).toBeLessThanOrEqual(alone / 2);
  await expect(page.getByRole('button', { name: '1 alert', exact: true })).toBeVisible();

  await lab.click('alert', 'Oversubscription at bully:p0');
  await expect(lab.element('culprit', 'bully:p0')).toBeVisible();
  await expect(lab.element('victim', 'warehouse:p0')).toBeVisible();
  await expect(page.getByLabel('back-pressure from bully:p0 to san64b:1')).toBeAttached();
  await expect(page.getByLabel('back-pressure from san64b:8 to fs9200:n1p1')).toBeAttached();
  await expect(page.getByRole('region', { name: 'Alert', exact: true })).toContainText(
    'bully:p0 asks for data faster than its 8G link carries it',
  );
  await expect(lab.inspector).toContainText('No ISL is in the tree');
  await expect(lab.inspector).toContainText('reads are not limited');

  await pick(lab, 'HBA mode of bully:p0', 'Moderate');
  await lab.advance('7s');
  const cured = await rates(lab, '3s');
  expect(cured.victim).toBeGreaterThanOrEqual(0.9 * alone);
  expect(cured.bully).toBeGreaterThanOrEqual(linkMbPerSec(8) / 2);
  await expect(lab.inspector).toContainText(/reads limited to \d+ MB\/s/);
  await expect(lab.element('former victim', 'warehouse:p0')).toBeVisible();

  await page.keyboard.press('Escape');
  await expect(lab.element('culprit', 'bully:p0')).toBeHidden();
  await page.getByRole('button', { name: 'Alerts', exact: true }).click();
  await expect(
    page.getByRole('menuitem', { name: /Oversubscription at bully:p0.*cleared at/ }),
  ).toBeVisible();
  await page.keyboard.press('Escape');

  await lab.click('host', 'bully');
  await expect(lab.inspector.getByRole('list', { name: 'FPINs received by bully:p0' })).toContainText(
    'Congestion: oversubscription',
  );
  await lab.choose('host', 'warehouse', 'Stop workload');
  await lab.advance('3s');
  expectWithin((await rates(lab)).bully, linkMbPerSec(8), 3);
});

test('the other cures can be compared in place, and the focus follows the trouble', async ({ lab }) => {
  const { page } = lab;
  const alone = await provoke(lab);
  const victimShare = async () => {
    await lab.advance('1500ms');
    return (await rates(lab)).victim / alone;
  };
  await page.keyboard.press('a');

  await type(lab, 'Fixed read limit of bully:p0', '500');
  expect(await victimShare()).toBeGreaterThan(0.9);
  expectWithin((await rates(lab)).bully, 500, 3);
  await type(lab, 'Fixed read limit of bully:p0', '');
  await lab.inspector.getByRole('switch', { name: 'Quarantine san64b:1' }).click();
  expect(await victimShare()).toBeLessThan(0.5);
  await expect(lab.element('victim', 'warehouse:p0')).toBeVisible();

  await type(lab, 'Queue depth', '1');
  expect(await victimShare()).toBeGreaterThan(0.9);
  await type(lab, 'Queue depth', '');
  expect(await victimShare()).toBeLessThan(0.5);

  await pick(lab, 'Ingress limit of san64b:1', 'Dynamic');
  await lab.advance('3s');
  expect(await victimShare()).toBeGreaterThan(0.9);
});
