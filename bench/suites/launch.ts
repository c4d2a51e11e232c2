// How soon the app shows moving traffic, how soon it rewinds, and whether its heap grows.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Browser } from '@playwright/test';
import { labsFolder, packageRoot } from '../../app/launcher/paths.ts';
import type { Finding, Suite } from '../finding.ts';
import { inMs, newTab, percentile, startBrowser, type Tab, untilSimulated, withApp } from '../page/app.ts';
import { table } from '../table.ts';

const LAB = 'vm-migration';
const LIGHT_LAB = 'two-sites';
const GOAL = { waitMs: 2000, heapGrowthPercent: 10 };
const LAUNCHES = 5;
const RUN_SECONDS = 20;
/** Shares of the time bar, in an order that jumps both ways. */
const REWINDS = [0.87, 0.12, 0.63, 0.29, 0.95, 0.04, 0.48, 0.74];

async function launchMs(browser: Browser, url: string): Promise<number> {
  const { page } = await newTab(browser);
  await page.goto(url, { waitUntil: 'commit' });
  const ms = await page.evaluate(() => window.probe.trafficMovedMs());
  await page.close();
  return ms;
}

/** The command finds no browser of its own, so it only serves; a new headless one stands in for its window. */
async function commandMs(): Promise<number> {
  const startMs = performance.now();
  const command = spawn(
    process.execPath,
    [join(packageRoot(), 'dist/cli/fabriclab.js'), 'open', LAB, '--browser'],
    {
      env: { ...process.env, FABRICLAB_BROWSER: 'no-such-browser' },
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  try {
    for await (const line of createInterface(command.stdout)) {
      const [url] = line.match(/http:\S+\//) ?? [];
      if (!url) continue;
      const browser = await startBrowser();
      return await launchMs(browser, url)
        .then(() => performance.now() - startMs)
        .finally(() => browser.close());
    }
    throw new Error('fabriclab open gave no address.');
  } finally {
    command.kill();
  }
}

async function rewindsMs({ page }: Tab, url: string): Promise<number[]> {
  await page.goto(url);
  await untilSimulated(page, 0.5);
  await page.evaluate(async (seconds) => {
    await window.fabriclab?.send({ do: 'migrate-vm', vm: 'VM21', to: 'NVMe200' });
    await window.fabriclab?.measure(
      `${seconds * 1e6 - window.fabriclab.nowUs() - 1e5}us`.replace(/\.\d+/, ''),
    );
  }, RUN_SECONDS);
  const track = await page.locator('.timebar-track').boundingBox();
  if (!track) throw new Error('There is no time bar.');
  const timesMs: number[] = [];
  for (const share of REWINDS) {
    // The bar of elapsed time follows the moment on show, where the handle only follows the pointer.
    await page.evaluate(() =>
      window.probe.expect('pointerdown', '.timebar-ahead + .timebar-elapsed', 'style'),
    );
    await page.mouse.click(track.x + share * track.width, track.y + track.height / 2);
    timesMs.push(await page.evaluate(() => window.probe.responseMs));
  }
  await page.close();
  return timesMs;
}

async function heapsMb({ page, cdp }: Tab, url: string): Promise<[number, number]> {
  await page.goto(url);
  await untilSimulated(page, 0.1);
  await page.evaluate((id) => window.fabriclab?.openBundled(id), LIGHT_LAB);
  const after = async (minutes: number): Promise<number> => {
    for (let minute = 0; minute < minutes; minute++)
      await page.evaluate(() => window.fabriclab?.measure('60s'));
    await cdp.send('HeapProfiler.collectGarbage');
    return (await cdp.send('Runtime.getHeapUsage')).usedSize / 1e6;
  };
  return [await after(5), await after(15)];
}

async function repeated(trial: () => Promise<number>): Promise<number[]> {
  const results: number[] = [];
  while (results.length < LAUNCHES) results.push(await trial());
  return results;
}

function wait(measure: string, ms: number): Finding {
  return { measure, result: inMs(ms), goal: `at most ${inMs(GOAL.waitMs)}`, met: ms <= GOAL.waitMs };
}

export const measure: Suite = async () => {
  const commands = await repeated(commandMs);
  return withApp(join(labsFolder(), `${LAB}.lab.yaml`), async (browser, url) => {
    const launches = await repeated(() => launchMs(browser, url));
    const rewinds = await rewindsMs(await newTab(browser), url);
    const [early, late] = await heapsMb(await newTab(browser), url);
    const growthPercent = 100 * (late / early - 1);
    const waits = {
      'From navigation to moving traffic': launches,
      'From `fabriclab open` to moving traffic': commands,
      [`A click on the time bar of a ${RUN_SECONDS} s run`]: rewinds,
    };
    return {
      details: table([
        [LAB, 'Median', 'Slowest'],
        ...Object.entries(waits).map(([name, ms]) => [name, inMs(percentile(ms, 50)), inMs(Math.max(...ms))]),
      ]),
      findings: [
        wait('From navigation to moving traffic', percentile(launches, 50)),
        wait('From `fabriclab open` to moving traffic, with a browser’s start', percentile(commands, 50)),
        wait('Slowest rewind by the time bar', Math.max(...rewinds)),
        {
          measure: 'The page’s heap, from minute 5 to minute 20',
          result: `${early.toFixed(1)} MB to ${late.toFixed(1)} MB (${growthPercent.toFixed(1)}%)`,
          goal: `within ${GOAL.heapGrowthPercent}%`,
          met: Math.abs(growthPercent) <= GOAL.heapGrowthPercent,
        },
      ],
    };
  });
};
