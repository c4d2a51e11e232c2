// Every bundled lab, opened from the gallery and left to run at normal speed.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from '@playwright/test';
import { greatest, least } from 'd3-array';
import { labsFolder } from '../../app/launcher/paths.ts';
import { readLab } from '../../engine/lab/read.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import type { Suite } from '../finding.ts';
import { inMs, newTab, withApp } from '../page/app.ts';
import { table } from '../table.ts';

const GOAL = { framesPerSec: 30, longestTaskMs: 100 };
const WATCHED_MS = { lab: 4000, lesson: 2000 };

interface Trial {
  name: string;
  framesPerSec: number;
  longestTaskMs: number;
}

/** What else is watched in a lab, once it has been watched as it opens. */
const SEQUELS: Record<string, [name: string, start: (page: Page) => Promise<unknown>]> = {
  'vm-migration': [
    'migrating',
    (page) => page.evaluate(() => window.fabriclab?.send({ do: 'migrate-vm', vm: 'VM21', to: 'NVMe200' })),
  ],
  'slow-drain': ['its alert in focus', (page) => page.getByRole('button', { name: /^alert / }).click()],
};

async function watch(
  browser: Browser,
  page: Page,
  name: string,
  forMs: number,
  start: () => Promise<unknown>,
): Promise<Trial> {
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline.frame'] });
  await page.evaluate(() => window.probe.watch());
  await start();
  await page.waitForTimeout(forMs);
  const { frames, elapsedMs, longestTaskMs } = await page.evaluate(() => window.probe.stopWatching());
  const { traceEvents }: { traceEvents: { name: string }[] } = JSON.parse(
    String(await browser.stopTracing()),
  );
  // A frame counts only if the page made it and the compositor drew it.
  const drawn = traceEvents.filter((event) => event.name === 'DrawFrame').length;
  return { name, framesPerSec: (1000 * Math.min(frames, drawn)) / elapsedMs, longestTaskMs };
}

async function tryLab(browser: Browser, url: string, id: string, lab: Lab): Promise<Trial[]> {
  const { page } = await newTab(browser);
  await page.goto(url);
  const card = lab.exercise?.lesson
    ? page.locator('.gallery-lesson').nth(lab.exercise.lesson - 1)
    : page.locator('.gallery-card', { has: page.getByText(lab.name, { exact: true }) });
  await card.hover();
  const trials = [
    await watch(browser, page, id, WATCHED_MS[lab.exercise ? 'lesson' : 'lab'], async () => {
      await page.mouse.down();
      await page.mouse.up();
    }),
  ];
  if (!(await page.evaluate(() => window.fabriclab?.nowUs()))) throw new Error(`${id} did not start to run.`);
  const [name, start] = SEQUELS[id] ?? [];
  if (start) trials.push(await watch(browser, page, `${id}, ${name}`, WATCHED_MS.lab, () => start(page)));
  await page.close();
  return trials;
}

const taskText = ({ longestTaskMs }: Trial): string =>
  longestTaskMs > 0 ? inMs(longestTaskMs) : 'under 50 ms';

export const measure: Suite = () =>
  withApp(undefined, async (browser, url) => {
    const trials: Trial[] = [];
    for (const file of readdirSync(labsFolder()).filter((name) => name.endsWith('.lab.yaml'))) {
      const lab = readLab(readFileSync(join(labsFolder(), file)), file);
      trials.push(...(await tryLab(browser, url, file.replace('.lab.yaml', ''), lab)));
    }
    const slowest = least(trials, ({ framesPerSec }) => framesPerSec) as Trial;
    const longest = greatest(trials, ({ longestTaskMs }) => longestTaskMs) as Trial;
    return {
      details: table([
        ['Lab', 'Frames a second', 'Longest task'],
        ...trials.map((trial) => [trial.name, trial.framesPerSec.toFixed(0), taskText(trial)]),
      ]),
      findings: [
        {
          measure: 'Frames a second in the slowest bundled lab',
          result: `${slowest.framesPerSec.toFixed(0)} (${slowest.name})`,
          goal: `at least ${GOAL.framesPerSec}`,
          met: slowest.framesPerSec >= GOAL.framesPerSec,
        },
        {
          measure: 'Longest main-thread task in any bundled lab',
          result: `${taskText(longest)} (${longest.name})`,
          goal: `at most ${inMs(GOAL.longestTaskMs)}`,
          met: longest.longestTaskMs <= GOAL.longestTaskMs,
        },
      ],
    };
  });
