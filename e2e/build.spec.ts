import type { Locator } from '@playwright/test';
import { expect, type LabDriver, test } from 'fabric-lab/playwright';
import { expectWithin, labFile } from './support.ts';

type Spot = Locator | [number, number];

async function pointAt(spot: Spot): Promise<[number, number]> {
  if (Array.isArray(spot)) return spot;
  await spot.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await spot.boundingBox()) ?? {};
  return [x + width / 2, y + height / 2];
}

function hands(lab: LabDriver) {
  const { page } = lab;
  const carry = async (from: Spot, to: Spot) => {
    await page.mouse.move(...(await pointAt(from)));
    await page.mouse.down();
    await page.mouse.move(...(await pointAt(to)));
  };
  return {
    carry,
    async drag(from: Spot, to: Spot) {
      await carry(from, to);
      await page.mouse.up();
    },
    button: (name: string) => page.getByRole('button', { name, exact: true }),
    plug: (device: string) => page.locator(`[data-device="${device}"] .canvas-plug`),
    /** Waits for an edit, by the name that Undo gives it. */
    done: (label: string) =>
      expect(page.getByRole('button', { name: 'Undo', exact: true })).toHaveAttribute(
        'aria-description',
        new RegExp(`^${label}`),
      ),
  };
}

test('a dual fabric is built with the mouse, rewound, branched, and migrates across a snapshot', async ({
  lab,
}, testInfo) => {
  const { page } = lab;
  const { carry, drag, button, plug, done } = hands(lab);
  const dialog = page.getByRole('dialog');
  const submit = async (name: string) => {
    await dialog.getByRole('button', { name, exact: true }).click();
    await expect(dialog).toBeHidden();
  };
  await button('New lab…').click();
  await page.getByRole('radio', { name: 'Empty' }).check();
  await submit('Create');
  await expect(page.getByText('Build your fabric here')).toBeVisible();
  await button('Pause').click();

  const devices = [
    ['Hosts', 'ESXi 7', 'esxi1', 360, 230],
    ['Switches', 'Brocade G620', 'switch1', 600, 150],
    ['Switches', 'Brocade G620', 'switch2', 600, 310],
    ['Arrays', 'IBM FlashSystem', 'array1', 840, 230],
  ] as const;
  for (const [kind, model, name, x, y] of devices) {
    await page.getByRole('radio', { name: kind }).click();
    await drag(page.getByRole('button', { name: `Add ${model}` }), [x, y]);
    await done(`Add ${name}`);
  }
  const [host, array] = [lab.element('host', 'esxi1'), lab.element('array', 'array1')];
  expect((await pointAt(host)).map((px) => Math.round(px / 5) * 5)).toEqual([360, 230]);

  await carry(plug('esxi1'), array);
  await expect(page.locator('.canvas-caption')).toContainText('Direct attach is not simulated');
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await carry(plug('esxi1'), lab.element('switch', 'switch1'));
  await page.mouse.move(...(await pointAt(page.locator('[data-tray-port="switch1:7"]'))));
  await page.mouse.up();
  await done('Cable esxi1:p0 to switch1:7');
  for (const [from, to] of [
    ['esxi1', 'switch2'],
    ['array1', 'switch1'],
    ['array1', 'switch2'],
  ] as const) {
    const { length } = (await lab.view()).links;
    await drag(plug(from), lab.element('switch', to));
    await expect(page.locator('.topo-cable')).toHaveCount(length + 1);
  }

  const unzoned = () => dialog.getByRole('switch', { name: 'Zone and map' }).click();
  await drag(button('Add Datastore'), array);
  await unzoned();
  await submit('Create');
  await drag(button('Add VM'), host);
  await dialog.getByRole('textbox', { name: /Disk/ }).fill('1');
  await unzoned();
  await submit('Create');
  await drag(button('Add Datastore'), array);
  await unzoned();
  await submit('Create');
  await lab.advance('200ms');
  expect((await lab.view()).workloads['vm1-io']?.status).toBe('idle');
  await lab.choose('host', 'esxi1', 'Zone and map…');
  await submit('Zone and map');

  await button('Play').click();
  await expect(lab.element('workload', 'vm1-io')).toContainText(/[1-9][\d.]*\sMB\/s/);
  await lab.advance('500ms');
  const branchUs = Math.ceil((await lab.nowUs()) / 1e5) * 1e5;
  expectWithin((await lab.measure('1s')).total.iops, 2000, 5);
  const built = await lab.view();
  expect(built.fabrics).toHaveLength(2);
  expect(new Set(built.paths.map(({ initiator }) => initiator)).size).toBe(2);
  await lab.choose('workload', 'vm1-io', 'Stop workload');
  await lab.advance('200ms');
  expect((await lab.measure('200ms')).total.iops).toBe(0);

  const handle = page.getByRole('slider', { name: 'Moment on show' });
  const [x, y] = await pointAt(handle);
  const left = (await page.locator('.timebar-track').boundingBox())?.x ?? 0;
  await drag(handle, [left + ((x - left) * branchUs) / (await lab.nowUs()), y]);
  await expect.poll(() => lab.nowUs()).toBe(branchUs);
  expect((await lab.view()).workloads['vm1-io']?.status).toBe('running');

  await lab.choose('vm', 'vm1', 'Migrate storage…');
  await dialog.getByRole('button', { name: 'Next' }).click();
  await dialog.getByRole('radio', { name: 'datastore2' }).click();
  await dialog.getByRole('button', { name: 'Next' }).click();
  await submit('Finish');
  await expect(page.getByRole('list', { name: 'Abandoned branches' })).toContainText('Branch 1');
  await lab.advanceUntil(({ migrations: [first] }) => (first?.copiedBytes ?? 0) > 2 ** 28);
  const [midway] = (await lab.view()).migrations;
  expect(midway?.phase).toBe('copying');

  const path = testInfo.outputPath('estate.labsnap');
  await lab.receiveFile(path, async () => {
    await button('Labs').click();
    await page.getByRole('menuitem', { name: 'Save snapshot…' }).click();
  });
  const savedUs = await lab.nowUs();
  page.on('dialog', (leaving) => leaving.accept());
  await page.reload();
  await lab.chooseFile(path, () => button('Open a file…').click());
  await expect(lab.element('vm', 'vm1')).toContainText(/Migrating [2-9]\d%/);
  expect(await lab.nowUs()).toBe(savedUs);
  // A snapshot keeps the 32 MiB batches that are complete; the one that was being copied starts again.
  const batches = Math.floor((midway?.copiedBytes ?? 0) / 2 ** 25);
  expect((await lab.view()).migrations[0]?.copiedBytes).toBe(batches * 2 ** 25);
  expect((await lab.view()).lab.devices).toEqual(built.lab.devices);

  await lab.advanceUntil(({ migrations }) => migrations[0]?.phase === 'done', { step: '500ms' });
  await expect(lab.element('vm', 'vm1')).toContainText('on datastore2');
  // The branch that stopped the workload was left behind.
  await lab.advance('200ms');
  expectWithin((await lab.measure('500ms')).total.iops, 2000, 5);
});

test('things are selected, moved, noted, found and deleted together, and it all undoes', async ({ lab }) => {
  const { page } = lab;
  const { drag, button, done } = hands(lab);
  const press = (keys: string) => page.keyboard.press(keys);
  await lab.openFile(labFile('ideal'));
  await lab.advance('200ms');
  const start = (await lab.view()).lab;
  const [host, near] = [lab.element('host', 'db1'), lab.element('switch', 'sw1')];
  const [hostAt, switchAt] = [await pointAt(host), await pointAt(near)];

  await page.keyboard.down('Shift');
  await drag([245, 50], [switchAt[0], 390]);
  await page.keyboard.up('Shift');
  await expect(page.getByRole('toolbar', { name: 'Selection' })).toContainText('2 selected');
  await drag(switchAt, [switchAt[0], switchAt[1] - 60]);
  await done('Move 2 things');
  expect((await pointAt(host))[1]).toBeCloseTo(hostAt[1] - 60, -0.5);
  await press('ControlOrMeta+z');
  await expect(button('Redo')).toHaveAttribute('aria-description', 'Move 2 things');
  expect(await pointAt(host)).toEqual(hostAt);

  await lab.click('switch', 'sw1');
  await press('ArrowUp');
  await done('Move sw1');
  await press('ControlOrMeta+d');
  await done('Duplicate sw1');
  await press('c');
  await page.getByRole('dialog').getByRole('button', { name: 'Cable', exact: true }).press('Enter');
  await done('Cable db1:p1 to sw2:0');
  await drag(lab.element('port', 'sw2:0'), near);
  await done('Recable db1:p1 to sw1');

  await press('n');
  const editor = page.getByRole('textbox', { name: 'Note' });
  await editor.fill('<b>Ask</b> about DR');
  await editor.press('Enter');
  await done('Add a note');
  await press('ControlOrMeta+f');
  await page.keyboard.type('about DR');
  await press('Enter');
  await expect(button('note <b>Ask</b> about DR')).toHaveAttribute('aria-pressed', 'true');

  await press('ControlOrMeta+a');
  await press('Delete');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('Build your fabric here')).toBeVisible();
  await lab.advance('200ms');
  for (const tab of await page.getByRole('region', { name: 'Bottom panels' }).getByRole('tab').all()) {
    await tab.click();
    await expect(page.getByText('could not be drawn')).toHaveCount(0);
  }
  for (let step = 0; step < 6; step++) await press('ControlOrMeta+z');
  await expect(button('Undo')).toBeDisabled();
  expect((await lab.view()).lab).toEqual(start);
});
