import { expect, type LabDriver, test } from 'fabric-lab/playwright';
import { expectWithin, labFile, type } from './support.ts';

const iops = async (lab: LabDriver, workload: string, span = '300ms') =>
  (await lab.measure(span)).workloads[workload]?.iops ?? 0;

const press = (lab: LabDriver, name: string) =>
  lab.inspector.getByRole('button', { name, exact: true }).click();

const faultsListed = (lab: LabDriver) =>
  lab.inspector.getByRole('list', { name: 'Faults in force' }).getByRole('listitem');

async function giveAmount(lab: LabDriver, text: string) {
  await lab.page.getByRole('dialog').getByRole('textbox').fill(text);
  await lab.page.keyboard.press('Enter');
}

test('no I/O fails through a pulled cable and a takeover', async ({ lab }) => {
  const optimizedTargets = async (volume: string) =>
    (await lab.view()).paths
      .filter((path) => path.volume === volume && path.state === 'optimized')
      .map(({ target }) => target.slice(0, 'aff:n1'.length));
  const bothRun = async () => {
    const { workloads } = await lab.measure('300ms');
    expect(workloads['scsi-io']?.iops).toBeGreaterThan(0);
    expect(workloads['nvme-io']?.iops).toBeGreaterThan(0);
  };
  await lab.open('path-failover');
  await lab.advance('500ms');
  await lab.click('volume', 'lun1');
  await expect(lab.inspector.getByRole('list', { name: 'Paths from db1' }).getByRole('listitem')).toHaveCount(
    4,
  );

  await lab.choose('link', 'db1:p0 to mds-a:fc1/1', 'Pull cable');
  expect(await iops(lab, 'nvme-io')).toBeGreaterThan(0);
  await lab.advance('5500ms');
  await bothRun();
  await lab.page.keyboard.press('Escape');
  await expect(faultsListed(lab)).toHaveText([/Cable pulled/]);
  await press(lab, 'Plug cable in');
  await lab.advance('500ms');

  const latencyUs = async () => (await lab.measure('300ms')).workloads['scsi-io']?.latencyUs.mean ?? 0;
  const directUs = await latencyUs();
  await lab.choose('port', 'aff:n1-2a', 'Pull cable');
  await lab.choose('port', 'aff:n1-2b', 'Pull cable');
  await lab.advance('5500ms');
  expect(await latencyUs()).toBeGreaterThan(1.1 * directUs);
  await lab.page.keyboard.press('Escape');
  for (const left of [2, 1]) {
    await expect(faultsListed(lab)).toHaveCount(left);
    await faultsListed(lab).getByRole('button', { name: 'Plug cable in' }).first().click();
  }
  await lab.advance('500ms');

  await lab.choose('array', 'aff', 'Take over node 2');
  await expect(lab.element('fault', 'aff: Node 2 taken over')).toBeVisible();
  await lab.advance('8s');
  await bothRun();
  expect(await optimizedTargets('ns1')).toEqual(['aff:n1', 'aff:n1']);
  await lab.choose('array', 'aff', 'Give back node 2');
  await lab.advance('8s');
  await bothRun();
  expect(await optimizedTargets('ns1')).toEqual(['aff:n2', 'aff:n2']);

  // The overview counts failures since power-on.
  await lab.page.keyboard.press('Escape');
  await expect(lab.inspector).toContainText(/Failed I\/Os0$/);
  await expect(faultsListed(lab)).toHaveCount(0);
});

test('quarantine frees the victim of a slow drain, and a stuck port loses frames', async ({ lab }) => {
  const { page } = lab;
  await lab.open('slow-drain');
  await lab.advance('1s');
  const healthy = await iops(lab, 'oltp');
  await lab.advanceUntil(({ alerts }) => alerts.length > 0, { within: '3s' });
  expect(await iops(lab, 'oltp')).toBeLessThan(healthy / 2);

  await page.getByRole('button', { name: 'Slow drain at backup1:p0 Trace it' }).click();
  await expect(lab.element('culprit', 'backup1:p0')).toBeVisible();
  await expect(lab.element('victim', 'db1:p0')).toBeVisible();
  await expect(page.getByLabel('back-pressure from edge:47 to core:47')).toBeAttached();
  await expect(lab.element('host', 'web1').locator('xpath=ancestor::*[@data-dimmed="true"]')).toBeAttached();
  await expect(lab.inspector).not.toContainText('No ISL is in the tree');

  await lab.inspector.getByRole('switch', { name: 'Quarantine edge:0' }).click();
  await lab.advance('500ms');
  const { workloads } = await lab.measure('500ms');
  expect(workloads.oltp?.iops).toBeGreaterThan(0.9 * healthy);
  expectWithin(workloads.backup?.mbPerSec, 100, 5);
  await expect(lab.element('former victim', 'db1:p0')).toBeVisible();

  await lab.click('host', 'backup1');
  await type(lab, 'Drain rate', '0');
  expect((await lab.measure('2500ms')).ports['edge:0']?.timeoutDiscards).toBeGreaterThan(0);
  await page.getByRole('tab', { name: 'Events' }).click();
  await expect(page.getByRole('region', { name: 'Bottom panels' })).toContainText('reset its link');
});

test('two fabrics merge when the guide is followed', async ({ lab }) => {
  const { page } = lab;
  const isl = 'east:47 to west:47';
  const openBackupZone = () =>
    page.getByRole('list', { name: 'Defined zones' }).getByText('app1_backup').click();
  const activate = async () => {
    await page.getByRole('button', { name: 'Activate', exact: true }).click();
    await expect(page.getByText('No pending changes')).toBeVisible();
  };
  await lab.open('fabric-merge');
  await lab.advance('300ms');
  expect(await iops(lab, 'backup')).toBe(0);
  await lab.click('link', isl);
  await expect(lab.inspector).toContainText(/Why it is segmented.*domain ID 1/);

  await lab.click('switch', 'west');
  await type(lab, 'Configured domain', '2');
  await lab.advance('300ms');
  await lab.click('link', isl);
  await expect(lab.inspector).toContainText(/Why it is segmented.*(prod_cfg|app1_backup)/);

  await page.getByRole('tab', { name: 'Zoning' }).click();
  await page.getByRole('radio', { name: 'Zones' }).click();
  await openBackupZone();
  await page.getByRole('button', { name: 'Remove app1:p0' }).click();
  await activate();
  await lab.advance('300ms');
  await expect(lab.element('link', isl)).toHaveAttribute('data-state', 'segmented');

  await press(lab, 'Reset link');
  await lab.advance('500ms');
  await expect(lab.element('link', isl)).toHaveAttribute('data-state', 'up');
  expect((await lab.view()).fabrics).toHaveLength(1);

  await openBackupZone();
  await page.getByLabel('New member', { exact: true }).fill('app1:p0');
  await page.keyboard.press('Enter');
  await activate();
  await lab.advance('500ms');
  expectWithin(await iops(lab, 'backup'), 1600, 3);
});

test('a long ISL says that it lacks credits, and carries more with more', async ({ lab }) => {
  await lab.open('long-distance');
  await lab.advance('300ms');
  await expect(
    lab.page.getByRole('region', { name: 'Topology' }).getByText('50 km', { exact: true }),
  ).toBeVisible();
  await lab.click('link', 'city:47 to vault:47');
  await expect(lab.inspector).toContainText(/With 100 of the 8\d\d that it needs/);
  await type(lab, 'Buffer credits', '400');
  await lab.advance('200ms');
  // 400 frames to each round trip of 500 µs. A read of 64 KiB takes 32, and one more for its response.
  expectWithin((await lab.measure('1s')).total.mbPerSec, ((400 / 33) * 65_536) / 500, 3);

  await type(lab, 'Buffer credits', '100');
  await lab.click('workload', 'restore');
  await type(lab, 'Block size', '1');
  await lab.advance('200ms');
  // Each read now takes two credits.
  expectWithin((await lab.measure('300ms')).total.mbPerSec, (50 * 1024) / 500, 3);
});

test('lost credits and a bad optic raise alerts that offer their cures', async ({ lab }) => {
  const { page } = lab;
  await lab.openFile(labFile('ideal'));
  await lab.advance('300ms');
  await lab.choose('port', 'sw1:0', 'Lose credits at sw1:0…');
  await giveAmount(lab, 'many');
  await expect(page.getByRole('dialog')).toContainText('Credits to lose takes a whole number');
  await giveAmount(lab, '3');
  await expect(page.getByRole('dialog')).toBeHidden();
  await lab.advance('200ms');
  await lab.click('alert', 'Lost credit at sw1:0');
  await press(lab, 'Reset link');
  await lab.advance('300ms');
  expect((await lab.view()).ports['sw1:0']?.lostCredits).toBe(0);
  await expect(lab.inspector).toContainText('Cleared');
  await page.keyboard.press('Escape');

  await lab.choose('link', 'db1:p0 to sw1:0', 'Degrade the optic of sw1:0…');
  await giveAmount(lab, '5');
  await expect(lab.element('fault', 'sw1: Bad optic')).toBeVisible();
  await lab.advanceUntil(({ alerts }) => alerts.some(({ cause }) => cause === 'link-integrity'));
  await page.getByRole('button', { name: '1 alert', exact: true }).click();
  await page.getByRole('menuitem').first().click();
  await press(lab, 'Replace the optic');
  await lab.advanceUntil(({ alerts }) => alerts.every(({ clearedUs }) => clearedUs), { step: '1s' });
  await expect(lab.element('fault', 'sw1: Bad optic')).toBeHidden();
});

test('a fault can be caused and repaired by keyboard alone', async ({ lab }) => {
  const { keyboard } = lab.page;
  const command = async (words: string) => {
    await keyboard.press('ControlOrMeta+k');
    await lab.page.getByRole('combobox', { name: 'Search commands' }).fill(words);
    await keyboard.press('Enter');
  };
  await lab.openFile(labFile('ideal'));
  await lab.advance('300ms');
  await command('sw1');
  await command('fail switch');
  await expect(lab.element('fault', 'sw1: Switch failed')).toBeVisible();
  await lab.advance('100ms');
  expect(await iops(lab, 'scan')).toBe(0);
  await keyboard.press('Escape');
  await command('repair sw1');
  await expect(lab.element('fault', 'sw1: Switch failed')).toBeHidden();
  await lab.advance('6s');
  expect(await iops(lab, 'scan')).toBeGreaterThan(0);
});
