// Pan, zoom and select with the mouse, in a running lab of 2,000 ports.
import type { Page } from '@playwright/test';
import { range } from 'd3-array';
import { estate } from '../estate.ts';
import type { Finding, Suite } from '../finding.ts';
import { inMs, newTab, percentile, untilSimulated, withApp } from '../page/app.ts';
import { table } from '../table.ts';

const PORTS = 2000;
const GOAL_MS = 100;
const INPUTS = 60;
/** By then a run that gave way to a gesture is going again. */
const SETTLE_MS = 500;
/** A finger holds a button down for about this long. */
const PRESS_MS = 70;
const PAN_PX = 24;
const WHEEL_PX = 120;
/** Between inputs, so that they fall at every point of the page's own work. */
const restMs = (index: number): number => 10 + ((index * 37) % 50);

type Point = [x: number, y: number];
type Expectation = Parameters<Window['probe']['expect']>;
const MOVED = ['.topo-svg > g', 'transform'] as const;

async function timed(
  page: Page,
  expectation: Expectation,
  input: (index: number) => Promise<void>,
  apartMs: number = 0,
): Promise<number[]> {
  const timesMs: number[] = [];
  for (const index of range(INPUTS)) {
    await page.evaluate((parts) => window.probe.expect(...parts), expectation);
    await input(index);
    timesMs.push(await page.evaluate(() => window.probe.responseMs));
    await page.waitForTimeout(apartMs + restMs(index));
  }
  return timesMs;
}

/** The middle of each element's top line, where that is in the panel and not covered. */
function pointsOn(page: Page, selector: string): Promise<Point[]> {
  return page.locator(selector).evaluateAll((elements) =>
    elements.flatMap((element): Point[] => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const point: Point = [x + width / 2, y + Math.min(height / 2, 6)];
      return element.parentElement?.contains(document.elementFromPoint(...point)) ? [point] : [];
    }),
  );
}

async function turnWheel(page: Page, notches: number): Promise<void> {
  for (const _ of range(Math.abs(notches))) await page.mouse.wheel(0, -Math.sign(notches) * WHEEL_PX);
}

/** Zooms in and out by `notches`, and then pans and selects `closeNotches` in. */
async function gestures(
  page: Page,
  [x, y]: Point,
  notches: number,
  closeNotches: number,
): Promise<Record<string, number[]>> {
  const way = (index: number, run: number): number => (Math.floor(index / run) % 2 === 0 ? 1 : -1);
  await page.mouse.move(x, y);
  const zoom = await timed(page, ['wheel', ...MOVED], (index) => turnWheel(page, way(index, notches)));
  await turnWheel(page, closeNotches);
  await page.waitForTimeout(SETTLE_MS);

  // A drag that starts on a group, or on a card inside one, pans.
  const [[fromX, fromY] = [x, y]] = await pointsOn(page, '.topo-group-face, [data-framed] .topo-card');
  await page.mouse.move(fromX, fromY);
  let offset = 0;
  await page.mouse.down();
  const pan = await timed(page, ['pointermove', ...MOVED], (index) => {
    offset += way(index, INPUTS / 4) * PAN_PX;
    return page.mouse.move(fromX + offset, fromY + offset / 3);
  });
  await page.mouse.up();
  // A click straight after a drag is taken for the drag's end.
  await page.waitForTimeout(SETTLE_MS);

  const cards = await pointsOn(page, '.topo-device .topo-card');
  if (cards.length < 2) throw new Error('There are no devices in sight to select.');
  const click = (index: number): Promise<void> =>
    page.mouse.click(...(cards[index % cards.length] as Point), { delay: PRESS_MS });
  const select = await timed(page, ['pointerup', '.inspect h2'], click, SETTLE_MS);
  return { Pan: pan, Zoom: zoom, Select: select };
}

export const measure: Suite = () =>
  withApp(undefined, async (browser, url) => {
    const { page } = await newTab(browser);
    await page.goto(url);
    await page.waitForFunction(() => window.fabriclab);
    await page.evaluate(
      (bytes) => window.fabriclab?.openBytes('estate.lab.yaml', bytes),
      btoa(estate(PORTS)),
    );
    await page.keyboard.press('Space');
    await untilSimulated(page, 1);
    const [group] = await pointsOn(page, '.topo-group-face');
    const collapsed = await gestures(page, group as Point, 5, 0);
    await page.getByRole('button', { name: 'Expand all groups' }).click();
    const hosts = await page.locator('.topo-tile-group', { hasText: 'host161' }).boundingBox();
    if (!hosts) throw new Error('No group has opened.');
    const expanded = await gestures(page, [hosts.x + hosts.width / 2, hosts.y + hosts.height / 2], 15, 10);

    const rows = Object.entries({ collapsed, expanded }).flatMap(([groups, times]) =>
      Object.entries(times).map(([gesture, ms]) => ({ name: `${gesture}, groups ${groups}`, ms })),
    );
    return {
      details: table([
        ['Gesture', 'Median', '95th percentile', 'Slowest'],
        ...rows.map(({ name, ms }) => [
          name,
          ...[50, 95, 100].map((percent) => inMs(percentile(ms, percent))),
        ]),
      ]),
      findings: Object.keys(collapsed).map((gesture): Finding => {
        const worstMs = Math.max(
          ...[collapsed, expanded].map((times) => percentile(times[gesture] ?? [], 95)),
        );
        return {
          measure: `${gesture} at ${PORTS.toLocaleString('en-US')} ports, 95th percentile`,
          result: inMs(worstMs),
          goal: `at most ${inMs(GOAL_MS)}`,
          met: worstMs <= GOAL_MS,
        };
      }),
    };
  });
