import { expect, type LabDriver, test } from 'fabric-lab/playwright';
import { labFile } from './support.ts';

const openTab = (lab: LabDriver, name: string) => lab.page.getByRole('tab', { name, exact: true }).click();
const sharesIn = (lab: LabDriver) =>
  lab.page.getByRole('tabpanel').getByRole('region', { name: 'ETS shares' });
const actions = async (lab: LabDriver) => (await lab.events()).filter(({ kind }) => kind === 'action').length;
const ets = async (lab: LabDriver) => (await lab.view()).lab.devices.nexus?.ets;

async function choose(lab: LabDriver, field: string, option: string) {
  await lab.page.getByRole('tabpanel').getByRole('combobox', { name: field, exact: true }).click();
  await lab.page.getByRole('option', { name: option, exact: true }).click();
}

/** On screen and as measured, each class uses its share of the array's port to within 3 points. */
async function expectShares(lab: LabDriver, fcoe: number) {
  await lab.advance('300ms');
  const {
    fcp = 0,
    iscsi = 0,
    nfs = 0,
    smb = 0,
  } = (await lab.measure('500ms')).ports['fas3170:e1a']?.utilizationPercentByProtocol ?? {};
  for (const [name, share, measured] of [
    ['FCoE', fcoe, fcp],
    ['Other', 100 - fcoe, iscsi + nfs + smb],
  ] as const) {
    expect(Math.abs(measured - share)).toBeLessThanOrEqual(3);
    const row = sharesIn(lab).getByRole('listitem', { name, exact: true });
    await expect(row.locator('[data-figure="guaranteed"]')).toHaveText(`${share}%`);
    const shown = async () => Number.parseFloat(await row.locator('[data-figure="actual"]').innerText());
    await expect.poll(async () => Math.abs((await shown()) - share)).toBeLessThanOrEqual(3);
  }
}

test('the traffic follows an ETS slider', async ({ lab }) => {
  const { page } = lab;
  await lab.open('unified-storage');
  await openTab(lab, 'Ethernet');
  await lab.advance('1s');
  await choose(lab, 'Link and direction', 'fas3170:e1a → nexus:e1/9');
  await expectShares(lab, 50);

  const slider = sharesIn(lab).getByRole('slider', { name: 'FCoE share' });
  const track = await sharesIn(lab).locator('.ui-slider-root').first().boundingBox();
  if (!track) throw new Error('The slider is not in sight');
  await slider.hover();
  await page.mouse.down();
  await page.mouse.move(track.x + 0.7 * track.width, track.y + track.height / 2, { steps: 8 });
  await expect(sharesIn(lab).getByRole('slider', { name: 'Other share' })).toHaveAttribute(
    'aria-valuenow',
    '30',
  );
  expect(await actions(lab)).toBe(0);
  await page.mouse.up();
  await expect.poll(() => ets(lab)).toEqual({ fcoe: 70, other: 30 });
  await expectShares(lab, 70);
  expect(await actions(lab)).toBe(1);
  await expect(page.locator('.ets-lines text')).toContainText([
    'FCoE 50%',
    'Other 50%',
    'FCoE 70%',
    'Other 30%',
  ]);

  // A held key repeats, and is still one action.
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down('PageDown');
  await page.keyboard.up('PageDown');
  await expect.poll(() => ets(lab)).toEqual({ fcoe: 20, other: 80 });
  await expectShares(lab, 20);
  expect(await actions(lab)).toBe(2);

  await sharesIn(lab).getByRole('button', { name: 'Own class for NFS' }).click();
  await expect.poll(() => ets(lab)).toEqual({ fcoe: 20, nfs: 20, other: 60 });
  await choose(lab, 'Strict priority', 'FCoE');
  await sharesIn(lab).getByRole('switch', { name: 'QCN' }).click();
  await expect
    .poll(async () => (await lab.view()).lab.devices.nexus)
    .toMatchObject({ strictPriority: 'fcoe', qcn: true });

  await lab.open('slow-drain');
  await expect(page.getByRole('tab', { name: 'Ethernet' })).toHaveCount(0);
  await expect(page.getByRole('tab', { name: 'Performance' })).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('option', { name: /^Show Flows/ })).toHaveCount(1);
  await expect(page.getByRole('option', { name: /^Show Ethernet/ })).toHaveCount(0);
});

test('the congestion views find an MTU mismatch, and the matrix marks FCoE', async ({ lab }) => {
  const { page } = lab;
  await lab.open('unified-storage');
  await lab.advance('500ms');
  await lab.send({ do: 'set-device', device: 'nexus', mtu: 1500 });
  await lab.advance('400ms');
  await openTab(lab, 'Congestion');
  const worst = page.getByRole('region', { name: 'Worst ports' }).getByRole('listitem').first();
  await choose(lab, 'Port metric', 'Oversize drops');
  await expect(worst).toHaveText(/^nexus:e1\/9\D*[1-9][\d,.]*\/s/);
  await choose(lab, 'Port metric', 'Retransmissions');
  await expect(worst).toHaveText(/^fas3170:e1a\D*[1-9][\d,.]*\/s/);

  await openTab(lab, 'Zoning');
  await expect(page.getByRole('columnheader', { name: /^e1a/ })).toContainText('FCoE');
  await expect(page.getByRole('columnheader', { name: /^0a/ })).not.toContainText('FCoE');
});

test('a VM moves from iSCSI to NFS but not to SMB, beside a LAN stream', async ({ lab }) => {
  const { page } = lab;
  await lab.openFile(labFile('converged'));
  await lab.advance('1s');
  await expect(
    page.getByRole('region', { name: 'Workload figures' }).getByRole('button', { name: /^backup/ }),
  ).toHaveText(/LAN–(199|200|201)–/);

  await lab.click('vm', 'db');
  await lab.inspector.getByRole('button', { name: /^Migrate/ }).click();
  const wizard = page.getByRole('dialog');
  const next = wizard.getByRole('button', { name: 'Next' });
  await next.click();
  await expect(wizard.locator('label', { hasText: 'Unsupported' })).toContainText('share');
  await wizard.getByRole('radio', { name: 'share' }).check();
  await expect(wizard).toContainText('ESXi does not support SMB datastores');
  await expect(next).toBeDisabled();
  await wizard.getByRole('radio', { name: 'export' }).check();
  await next.click();
  await wizard.getByRole('button', { name: 'Finish' }).click();
  await lab.advanceUntil(({ migrations }) => migrations[0]?.phase === 'done');
  expect((await lab.view()).workloads.oltp?.protocol).toBe('nfs');
});
