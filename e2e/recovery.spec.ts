import { readFileSync } from 'node:fs';
import type { Page, Worker } from '@playwright/test';
import { expect, type LabDriver, test } from 'fabric-lab/playwright';
import { labFile } from './support.ts';

const notice = (page: Page) => page.locator('.engine-notice');
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const workerOf = (page: Page, kind: string) =>
  page.workers().findLast((each) => each.url().includes(kind)) as Worker;
const kill = (worker: Worker) => worker.evaluate(() => void setTimeout(() => self.close()));

/**
 * Runs first in each worker. It keeps the engine's latest instance in reach, notes the first moment that it is run
 * to, and overwrites its memory on the way to `wreckAtPs`: the traps that follow are the engine's own.
 */
function spy(wreckAtPs: number) {
  const seen = { wreck: () => {}, ranToPs: [] as number[] };
  Object.assign(self, { seen });
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, [module, imports]) {
      const { exports } = new Instance(module, imports);
      seen.wreck = () => void new Uint8Array((exports.memory as WebAssembly.Memory).buffer).fill(0xfe);
      const run = (untilPs: bigint) => {
        if (untilPs > 0n && seen.ranToPs.length === 0) seen.ranToPs.push(Number(untilPs));
        if (untilPs >= wreckAtPs) seen.wreck();
        return (exports.run as (untilPs: bigint) => number)(untilPs);
      };
      return { exports: { ...exports, run } };
    },
  });
}

async function spyOnWorkers(page: Page, wreckAtPs: () => number) {
  await page.route(/\.worker[^/]*\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${spy})(${wreckAtPs()});${await response.text()}` });
  });
}

async function screenOf(lab: LabDriver) {
  const figures = lab.page.getByRole('region', { name: 'Workload figures' }).getByRole('listitem').first();
  return [await lab.nowUs(), await figures.textContent(), await lab.view(), await lab.events()];
}

test.skip(({ shell }) => shell === 'electron', 'Playwright can’t rewrite what app:// serves');

test('a killed worker and a trap lose nothing, and a trap that repeats does not loop', async ({
  lab,
}, info) => {
  const { page } = lab;
  let wreckAtPs = Number.POSITIVE_INFINITY;
  await spyOnWorkers(page, () => wreckAtPs);
  await lab.openFile(labFile('ideal'));
  await lab.advance('100ms');
  await lab.console('sw1', 'portdisable 9');
  await lab.send({ do: 'set-link', port: 'db1:p0', meters: 500 });
  await lab.send({ do: 'set-workload', workload: 'scan', blockBytes: 65536, outstanding: 12 });
  await lab.advance('2s');
  await lab.send({ do: 'set-workload', workload: 'scan', outstanding: 1 });
  await lab.advance('100ms');
  const before = await screenOf(lab);
  const ahead = await lab.measure('200ms');
  await lab.rewind(`${before[0]}us`);

  await test.step('a killed worker’s run goes on from a checkpoint', async () => {
    await kill(workerOf(page, 'engine'));
    await expect(notice(page)).toContainText('has been recovered. Its worker stopped');
    await page.screenshot({ path: info.outputPath('recovered.png') });
    expect(await screenOf(lab)).toEqual(before);
    expect(await workerOf(page, 'engine').evaluate('seen.ranToPs[0]')).toBeGreaterThan(1e11);
    expect(await lab.measure('200ms')).toEqual(ahead);
    await button(page, 'Dismiss').click();
  });

  await test.step('so does one whose engine traps', async () => {
    await lab.advance('300ms');
    const shown = await screenOf(lab);
    wreckAtPs = (await lab.nowUs()) * 1e6 + 1;
    await workerOf(page, 'engine').evaluate('seen.wreck()');
    await expect(lab.advance('100ms')).rejects.toThrow('WebAssembly');
    await expect(notice(page)).toContainText('with all that you had done');
    expect(await screenOf(lab)).toEqual(shown);
    await expect(page.getByText('Edited', { exact: true })).toBeVisible();
  });

  await test.step('a snapshot is written though its worker has died', async () => {
    await lab.snapshot(info.outputPath('first.labsnap'));
    await kill(workerOf(page, 'packer'));
    await lab.snapshot(info.outputPath('second.labsnap'));
    expect(readFileSync(info.outputPath('second.labsnap'))).toEqual(
      readFileSync(info.outputPath('first.labsnap')),
    );
  });

  await test.step('after three stops at one point it waits, and the work can be saved', async () => {
    for (const said of ['It has stopped here before', 'It has stopped here before', 'Recover the run']) {
      await expect(lab.advance('100ms')).rejects.toThrow('WebAssembly');
      await expect(notice(page)).toContainText(said);
    }
    await page.screenshot({ path: info.outputPath('stopped.png') });
    await expect(button(page, 'Play')).toBeDisabled();
    const file = info.outputPath('saved.lab.yaml');
    await lab.receiveFile(file, () => button(page, 'Save the lab').click());
    expect(readFileSync(file, 'utf8')).toMatch(/meters: 500.*outstanding: 1/s);
  });

  await test.step('a run that can’t be replayed is rewound, with its actions and consoles', async () => {
    await lab.rewind('2s');
    wreckAtPs = 1e12;
    await kill(workerOf(page, 'engine'));
    await expect(notice(page)).toContainText('could not be replayed to 2.00 s');
    await lab.rewind('900ms');
    expect((await lab.view()).lab.links[0]?.meters).toBe(500);
    expect(await lab.console('sw1', 'switchshow')).toMatch(/^ +9 .*Disabled/m);
  });
});

test('a story, a study and a ticket outlive their workers', async ({ lab }) => {
  const { page } = lab;
  let wreckAtPs = Number.POSITIVE_INFINITY;
  await spyOnWorkers(page, () => wreckAtPs);
  await lab.open('congestion');
  await lab.advance('100ms');
  const before = await screenOf(lab);
  await lab.present();
  await kill(workerOf(page, 'engine'));
  await expect(notice(page)).toContainText('It is paused at 0.10 s');
  expect(await screenOf(lab)).toEqual(before);

  await lab.openFile(labFile('ideal'));
  await expect(notice(page)).toBeHidden();
  wreckAtPs = 1e9;
  await button(page, 'Studies').click();
  await button(page, /^Run/).click();
  await expect(page.getByRole('region', { name: 'Studies' })).toContainText('WebAssembly');

  // These end themselves as their job arrives.
  await page.route(/(pool|ticket)\.worker/, async (route) => {
    const response = await route.fetch();
    const dying =
      'addEventListener("message", (e) => e.data.lifeline || (e.stopImmediatePropagation(), close()));';
    await route.fulfill({ response, body: dying + (await response.text()) });
  });
  await button(page, /^Run/).click();
  await expect(page.getByRole('region', { name: 'Studies' })).toContainText(
    'worker stopped: the browser ended it',
  );
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('break-fix\n');
  await expect(page.getByRole('dialog')).toContainText('worker stopped: the browser ended it');
});

test('a worker that hangs is reported, and can be interrupted', async ({ lab }) => {
  const { page } = lab;
  await page.clock.install();
  await lab.openFile(labFile('ideal'));
  await lab.advance('200ms');
  const before = await screenOf(lab);
  await workerOf(page, 'engine').evaluate('void setTimeout(() => { for (;;); })');
  await page.clock.runFor(15_000);
  await expect(notice(page)).toContainText('not answering');
  await button(page, 'Interrupt and recover').click();
  await expect(notice(page)).toContainText('has been recovered');
  expect(await screenOf(lab)).toEqual(before);
});

test('a part that crashes leaves the others alive, and can be tried again', async ({ lab }, info) => {
  const { page } = lab;
  const crashed = page.getByRole('alert').filter({ hasText: 'could not be drawn' });
  // React meets this error as it builds an element, inside whichever part is being drawn.
  await page.evaluate(() => {
    const { setAttribute } = Element.prototype;
    Element.prototype.setAttribute = function (name, value) {
      const pattern = document.body.dataset.crash;
      if (pattern && name === 'class' && new RegExp(pattern).test(value)) throw new Error('Out of paint');
      setAttribute.call(this, name, value);
    };
  });
  const crashOn = (pattern: string) =>
    page.evaluate((text) => void Object.assign(document.body.dataset, { crash: text }), pattern);

  await crashOn('^(topo|inspect-|sidebar-page|timebar|toolbar)');
  await lab.openFile(labFile('converged'));
  await expect(crashed).toHaveCount(5);
  expect((await lab.measure('200ms')).total.completed).toBeGreaterThan(0);
  await expect(page.getByRole('region', { name: 'Workload figures' })).toContainText('IOPS');
  await page.screenshot({ path: info.outputPath('regions.png') });
  await crashOn('');
  while (await crashed.count()) await button(page, 'Try again').first().click();

  const tabs = await page.getByRole('tablist', { name: 'Panels' }).getByRole('tab').all();
  for (const tab of tabs.toReversed()) {
    await crashOn('^(?!ui-|lucide|muted$)');
    await tab.dispatchEvent('mousedown');
    await expect(crashed).toHaveCount(1);
    await crashOn('');
    await button(page, 'Try again').click();
    await expect(crashed).toHaveCount(0);
  }

  await crashOn('palette');
  await page.keyboard.press('ControlOrMeta+k');
  const dialog = page.getByRole('dialog', { name: 'Search could not be drawn' });
  await expect(dialog).toBeVisible();
  await page.screenshot({ path: info.outputPath('dialog.png') });
  await button(page, 'Cancel').click();
  await expect(dialog).toBeHidden();
  await expect(page.getByRole('timer')).toHaveText('0.20 s');
});
