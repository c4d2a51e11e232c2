import { expect, type LabDriver, test } from 'fabric-lab/playwright';
import { type } from './support.ts';

const openTab = (lab: LabDriver, name: string) => lab.page.getByRole('tab', { name, exact: true }).click();

async function choose(lab: LabDriver, field: string, option: string) {
  await lab.page.getByRole('combobox', { name: field, exact: true }).click();
  await lab.page.getByRole('option', { name: option, exact: true }).click();
}

/** Where a port's row meets a moment, while the axis runs from 0 to 10 s. */
async function cell(lab: LabDriver, port: string, atSec: number) {
  const heatmap = lab.page.getByRole('region', { name: 'Port heatmap' });
  const row = await heatmap.getByRole('listitem', { name: port, exact: true }).boundingBox();
  const canvas = heatmap.locator('canvas');
  const plot = await canvas.boundingBox();
  if (!row || !plot) throw new Error(`${port} is not in sight`);
  const [x, y] = [plot.x + (plot.width * atSec) / 10, row.y + row.height / 2];
  const red = await canvas.evaluate(
    (element: HTMLCanvasElement, at) => element.getContext('2d')?.getImageData(at.x, at.y, 1, 1).data[0],
    { x: x - plot.x, y: y - plot.y },
  );
  return { x, y, red };
}

test.use({ colorScheme: 'dark' });

test('the heatmap and the ranking follow a slow drain to its culprit', async ({ lab }) => {
  const { page } = lab;
  await lab.open('slow-drain');
  await openTab(lab, 'Congestion');
  await lab.advance('3s');

  const ranking = page.getByRole('region', { name: 'Worst ports' }).getByRole('listitem');
  await expect(ranking.filter({ hasText: 'Culprit' })).toHaveText(/^edge:0.*9\d%.*backup1:p0/);
  await expect(ranking.filter({ hasText: 'Victim' })).toHaveText(/^edge:4.*db1:p0/);
  await expect(ranking.filter({ hasText: /^core:47/ })).toContainText('Held up');
  await expect(ranking.filter({ hasText: 'web1' })).toHaveCount(0);

  // The dark scale runs from grey to amber. The drain starts at 2 s, and spares web1's ports.
  const stalled = await cell(lab, 'edge:0', 2.75);
  expect(stalled.red).toBeGreaterThan(220);
  expect((await cell(lab, 'core:47', 2.75)).red).toBeGreaterThan(220);
  expect((await cell(lab, 'edge:1', 2.75)).red).toBeLessThan(60);
  const healthy = await cell(lab, 'edge:0', 1.5);
  expect(healthy.red).toBeLessThan(60);

  await page.mouse.move(healthy.x, healthy.y);
  await expect(page.locator('.heat-readout')).toContainText('Zero-credit time0%');
  await expect(ranking.filter({ hasText: 'Culprit' })).toHaveCount(0);
  await page.mouse.click(stalled.x, stalled.y);
  await expect(page.locator('.heat-readout')).toContainText(/Zero-credit time9\d%/);
  await expect(lab.inspector.getByRole('heading', { name: 'edge:0', exact: true })).toBeVisible();

  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(lab.inspector.getByRole('heading', { name: 'edge:1', exact: true })).toBeVisible();
});

test('an alarm set by mouse fires on the victim, and can be edited and removed', async ({ lab }) => {
  const { page } = lab;
  await lab.open('congestion');
  await openTab(lab, 'Flows');
  await lab.advance('1s');
  const victim = page
    .getByRole('table', { name: 'Flows' })
    .getByRole('row')
    .filter({ hasText: 'warehouse:p0' });
  const breached = page.getByRole('button', { name: /^Breaches / });
  const alarms = page.getByRole('region', { name: 'Alarms' });
  const dialog = page.getByRole('dialog');

  await victim.getByRole('button', { name: 'Set an alarm' }).click();
  await dialog.getByRole('button', { name: 'Set alarm' }).click();
  await expect(dialog.getByRole('alert')).toHaveText('Give a threshold.');
  await choose(lab, 'Statistic', 'Throughput');
  await dialog.getByRole('radio', { name: 'below' }).click();
  await dialog.getByRole('textbox', { name: 'Threshold' }).fill('800');
  await dialog.getByRole('button', { name: 'Set alarm' }).click();
  await expect(alarms).toContainText('Throughput below 800 MB/s');
  await lab.advance('500ms');
  await expect(breached).toHaveCount(0);

  // The bully starts at 2 s.
  await lab.advance('1s');
  await expect(breached).toHaveCount(1);
  await victim.getByRole('button', { name: 'Breaches low-throughput' }).click();
  await dialog.getByRole('textbox', { name: 'Threshold' }).fill('5');
  await dialog.getByRole('textbox', { name: 'Name' }).fill('starved');
  await dialog.getByRole('button', { name: 'Set alarm' }).click();
  await expect(dialog).toBeHidden();
  await lab.advance('700ms');
  await expect(breached).toHaveCount(0);
  expect((await lab.view()).lab.alarms).toEqual({
    starved: { metric: 'mbPerSec', when: 'below', threshold: 5, host: 'warehouse', volume: 'facts' },
  });

  await alarms.getByRole('button', { name: 'Remove starved' }).click();
  await expect(alarms).toContainText('None yet');
});

test('a volume’s shares follow its path policy and its owning node', async ({ lab }) => {
  await lab.open('path-failover');
  await openTab(lab, 'Flows');
  await lab.advance('300ms');
  await lab.click('volume', 'lun1');
  await expect(lab.page.getByText('4 of 8 flows')).toBeVisible();
  // In order: p0 to node 1, p0 to node 2, p1 to node 1, p1 to node 2.
  const shares = lab.inspector.getByRole('list', { name: 'Paths from db1' }).locator('.path-share');
  await expect(shares).toHaveText(['50%', '0%', '50%', '0%']);

  await choose(lab, 'Owning node', 'Node 2');
  await lab.advanceUntil(({ paths }) =>
    paths.some(
      ({ volume, target, state }) => volume === 'lun1' && target.includes('n2') && state === 'optimized',
    ),
  );
  await lab.advance('300ms');
  await expect(shares).toHaveText(['0%', '50%', '0%', '50%']);

  await choose(lab, 'Path policy', 'Fixed');
  await choose(lab, 'Preferred port', 'db1:p1');
  await type(lab, 'Queue depth', '1');
  await lab.advance('300ms');
  await expect(shares).toHaveText(['0%', '0%', '0%', '100%']);
  const { flows } = await lab.measure('100ms');
  const lunPaths = (await lab.view()).paths.filter(({ volume }) => volume === 'lun1');
  expect(Math.max(...lunPaths.map(({ id }) => flows[id]?.outstanding ?? 0))).toBeLessThanOrEqual(1);
});

test('a faceplate shows every port’s state, and works by keyboard', async ({ lab }) => {
  await lab.open('slow-drain');
  await lab.send({ do: 'set-port', port: 'edge:1', disabled: true });
  await lab.advance('2500ms');
  await lab.click('switch', 'edge');
  const ports = lab.inspector.getByRole('toolbar', { name: 'Ports of edge' }).getByRole('button');
  await expect(ports).toHaveCount(48);
  await expect(ports.nth(0)).toHaveAccessibleName('Port 0: online, F_Port to backup1:p0, congested');
  await expect(ports.nth(1)).toHaveAccessibleName(/^Port 1: disabled/);
  await expect(ports.nth(2)).toHaveAccessibleName('Port 2: uncabled');
  await expect(ports.nth(47)).toHaveAccessibleName('Port 47: online, E_Port to core:47');
  await ports.first().press('ArrowDown');
  await lab.page.keyboard.press('Enter');
  await expect(lab.inspector.getByRole('heading', { name: 'edge:4', exact: true })).toBeVisible();
});
