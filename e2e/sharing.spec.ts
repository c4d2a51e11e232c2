import { readFileSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'fabric-lab/playwright';
import { LabDriver } from '../app/fixture/driver.ts';
import { browserShell } from '../app/fixture/shells.ts';
import { expectWithin } from './support.ts';

const HOSTILE = '=cmd() </script></title><!-- ]]> $& \u2028 <img src=x>';

function exported(lab: LabDriver, name: string, command: RegExp, inDialog?: () => Promise<unknown>) {
  const path = test.info().outputPath(name);
  return lab
    .receiveFile(path, async () => {
      await lab.page.getByRole('button', { name: 'Export', exact: true }).click();
      await lab.page.getByRole('menuitem', { name: command }).click();
      await inDialog?.();
    })
    .then(() => path);
}

test('export a run, and play with its leave-behind offline', async ({ lab, browser, shell }) => {
  test.skip(shell === 'electron', 'The files are opened in a browser');
  const press = (name: string) => () => lab.page.getByRole('button', { name, exact: true }).click();
  await lab.open('congestion');
  await lab.send({ do: 'edit-lab', name: HOSTILE, notes: { why: { text: HOSTILE, position: [0, 260] } } });
  await lab.advance('3s');

  const context = await browser.newContext({ offline: true });
  const requests: string[] = [];
  const complaints: string[] = [];
  context.on('request', (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  const page = await context.newPage();
  page.on('pageerror', ({ message }) => complaints.push(message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  const opened: string[] = [];
  const urlOf = (path: string) => opened[opened.push(pathToFileURL(path).href) - 1] as string;

  await test.step('pictures and data', async () => {
    await page.goto(urlOf(await exported(lab, 'topology.svg', /topology/, press('Save SVG'))));
    expect(await page.locator('parsererror, img').count()).toBe(0);
    expect(await page.locator('title').textContent()).toBe(`Topology of ${HOSTILE}`);
    const png = readFileSync(await exported(lab, 'chart.png', /chart/, press('Save PNG')));
    expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 2 * 960]);
    const rows = readFileSync(await exported(lab, 'data.csv', /data/, press('Save CSV')), 'utf8').split(
      '\r\n',
    );
    // Alone, the warehouse fills its 16G link.
    expectWithin(Number(rows.find((row) => row.startsWith('1,1.1,victim-scan'))?.split(',')[4]), 1640, 3);
  });

  await test.step('the report', async () => {
    const path = await exported(lab, 'report.html', /report/, async () => {
      await lab.page.getByRole('textbox', { name: 'Notes' }).fill(HOSTILE);
      await expect(lab.page.getByRole('checkbox', { name: 'Start bully-scan' })).toBeChecked();
      await press('Save report')();
    });
    await page.goto(urlOf(path));
    expect(await page.locator('h1, .notes').allTextContents()).toEqual([HOSTILE, HOSTILE]);
    await expect(page.getByRole('row', { name: /^victim-scan −\d\d%/ })).toBeVisible();
    await expect(page.getByRole('row', { name: /raised .*bully/ })).toBeVisible();
  });

  const path = await exported(lab, 'live.html', /leave-behind/);
  expect(statSync(path).size).toBeLessThan(5_000_000);
  const live = new LabDriver(await browserShell(page, urlOf(path)));
  const button = (name: string) => page.getByRole('button', { name, exact: true });

  await test.step('the leave-behind goes on from its snapshot, with consoles', async () => {
    await page.waitForFunction(() => window.fabriclab !== undefined);
    expect([await live.nowUs(), (await live.view()).lab.name]).toEqual([3e6, HOSTILE]);
    expect(await page.evaluate(() => [...document.fonts].some(({ status }) => status === 'loaded'))).toBe(
      true,
    );
    await live.send({ do: 'stop-workload', workload: 'bully-scan' });
    await live.advance('200ms');
    expectWithin((await live.measure('300ms')).workloads['victim-scan']?.mbPerSec, 1640, 3);
    await page.getByRole('tab', { name: 'Console' }).click();
    expect(await live.console('san64b', 'switchshow')).toContain('F-Port');
  });

  await test.step('it makes another, which runs a study and tells the story', async () => {
    const again = await exported(live, 'again.html', /leave-behind/);
    page.on('dialog', (dialog) => dialog.accept());
    await page.goto(urlOf(again));
    await page.waitForFunction(() => window.fabriclab !== undefined);
    expect(await live.nowUs()).toBeGreaterThanOrEqual(3.5e6);
    await button('Studies').click();
    await page.getByRole('textbox', { name: 'Values' }).fill('100%');
    await button('Run study').click();
    await expect(page.getByRole('status', { name: 'Progress' })).toHaveText(/^1 of 1 point/, {
      timeout: 120_000,
    });
    await button('Present').click();
    await expect(page.getByRole('region', { name: 'Caption' })).toContainText(/1,6\d\d MB\/s/, {
      timeout: 120_000,
    });
  });

  expect(requests).toEqual(opened);
  expect(complaints).toEqual([]);
  await context.close();
});
