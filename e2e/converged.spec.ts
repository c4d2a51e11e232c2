import { expect, type LabDriver, test } from 'fabric-lab/playwright';
import { expectWithin, labFile, trafficPixels, type } from './support.ts';

const press = (lab: LabDriver, name: string) =>
  lab.inspector.getByRole('button', { name, exact: true }).click();

/** What is wrong with the topology as it is on the screen. */
function flaws(lab: LabDriver) {
  return lab.page.locator('.topo-svg').evaluate((svg) => {
    const nameOf = (element: Element) => element.closest('[aria-label]')?.ariaLabel;
    const cards = [...svg.querySelectorAll('.topo-card')].map((card) => ({
      name: nameOf(card),
      box: card.getBoundingClientRect(),
    }));
    const meet = (a: DOMRect, b: DOMRect, by = 0) =>
      a.left + by < b.right && b.left + by < a.right && a.top + by < b.bottom && b.top + by < a.bottom;
    const lines = [...svg.querySelectorAll<SVGPathElement>('.topo-cable-line')];
    const passes = (line: SVGPathElement, box: DOMRect) =>
      Array.from({ length: line.getTotalLength() / 2 }, (_, step) =>
        line.getPointAtLength(2 * step).matrixTransform(line.getScreenCTM() ?? undefined),
      ).some(({ x, y }) => meet(box, new DOMRect(x, y), 2));
    const texts = [...svg.querySelectorAll<SVGTextElement>('.topo-device text')];
    const sizePx = (text: SVGTextElement) =>
      Number.parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM()?.a ?? 0);
    return {
      cards: cards.length,
      lines: lines.length,
      overlaps: cards.flatMap((a) => cards.filter((b) => a !== b && meet(a.box, b.box)).map(() => a.name)),
      behind: lines.flatMap((line) => cards.filter(({ box }) => passes(line, box)).map(() => nameOf(line))),
      illegible: texts.filter((text) => sizePx(text) < 8 || text.textContent.includes('…')).map(nameOf),
    };
  });
}

for (const [name, cards, lines] of [
  ['unified-storage', 3, 4],
  // Eleven pairs and two fours are each drawn as one line.
  ['flexpod', 13, 46 - 11 - 2 * 3],
] as const) {
  test(`${name} is easy to read without dragging`, async ({ lab }) => {
    await lab.open(name);
    await lab.advance('300ms');
    for (const size of [
      { width: 1280, height: 720 },
      { width: 1920, height: 1080 },
    ]) {
      await lab.page.setViewportSize(size);
      await lab.advance('100ms');
      await expect.poll(() => flaws(lab)).toEqual({ cards, lines, overlaps: [], behind: [], illegible: [] });
    }
  });
}

test('an MTU mismatch stops TCP and spares FCoE, until its alert’s cure', async ({ lab }) => {
  await lab.open('unified-storage');
  await lab.advance('400ms');
  await lab.send({
    do: 'set-alarm',
    name: 'slow',
    alarm: { metric: 'iops', when: 'below', threshold: 1, protocol: 'nfs' },
  });
  await lab.choose('switch', 'nexus', 'Cause an MTU mismatch');
  await lab.advanceUntil(({ alerts }) => alerts.some(({ cause }) => cause === 'threshold'));
  const broken = (await lab.measure('200ms')).workloads;
  expect([broken.iscsi?.iops, broken.nfs?.iops, broken.smb?.iops]).toEqual([0, 0, 0]);
  expect(broken.fcoe?.mbPerSec).toBeGreaterThan(1000);
  await expect(lab.element('fault', 'nexus: MTU too small')).toBeVisible();

  // The fabric's alert goes ahead of the later alarm.
  await lab.page.getByRole('button', { name: /^MTU mismatch.*Trace it/ }).click();
  await type(lab, 'MTU of nexus', '9216');
  await expect(lab.element('fault', 'nexus: MTU too small')).toBeHidden();
  await lab.advance('2s');
  const { workloads } = await lab.measure('300ms');
  for (const name of ['iscsi', 'nfs', 'smb']) expect(workloads[name]?.mbPerSec).toBeGreaterThan(50);
});

test('DCBX off stops FCoE on a link and spares TCP, until it is repaired', async ({ lab }) => {
  const sent = async () => (await lab.measure('300ms')).ports['fas3170:e1a']?.txMbPerSecByProtocol;
  await lab.open('unified-storage');
  await lab.advance('400ms');
  await lab.choose('port', 'fas3170:e1a', 'Turn off DCBX at fas3170:e1a');
  await lab.advance('200ms');
  const broken = await sent();
  expect(broken?.fcp).toBe(0);
  expect(broken?.nfs).toBeGreaterThan(200);
  await expect(lab.element('fault', 'fas3170: DCBX off')).toBeVisible();
  await expect(lab.inspector).toContainText('Why FCoE is down');

  await press(lab, 'Turn on DCBX at fas3170:e1a');
  await lab.advanceUntil(({ paths }) => paths.every(({ state }) => state !== 'dead'));
  await lab.advance('1s');
  expect((await sent())?.fcp).toBeGreaterThan(500);
  await expect(lab.inspector).toContainText('Lossless, VLAN 1001');
});

test('no I/O fails when a fabric interconnect does', async ({ lab }) => {
  await lab.open('flexpod');
  for (const workload of Object.keys((await lab.view()).workloads))
    await lab.send({ do: 'set-workload', workload, rateIops: 200 });
  await lab.advance('500ms');
  await lab.choose('switch', 'fi-a', 'Fail switch');
  await expect(lab.element('fault', 'fi-a: Switch failed')).toBeVisible();
  await expect(lab.element('bundle', 'chassis-a').locator('text')).toHaveText('0/4');
  expect((await lab.measure('35s')).total.failed).toBe(0);
  const { workloads, ports } = await lab.measure('2s');
  expect(ports['fi-a:fc1/1']?.rxMbPerSec).toBe(0);
  for (const { iops } of Object.values(workloads)) expectWithin(iops, 200, 20);
});

test('each member of a bundle can be selected and pulled', async ({ lab }) => {
  await lab.open('flexpod');
  await lab.advance('300ms');
  await lab.click('bundle', 'chassis-a');
  await lab.click('bundle', 'chassis-a');
  await expect(lab.inspector.getByRole('heading', { level: 2 })).toHaveText('fex-a:u2 – fi-a:e1/10');
  await lab.choose('bundle', 'chassis-a', 'Pull cable');
  await expect(lab.element('bundle', 'chassis-a').locator('text')).toHaveText('3/4');
  const down = (await lab.view()).links.filter(({ state }) => state === 'down');
  expect(down.map(({ ends }) => ends[0])).toEqual(['fex-a:u2']);
});

test('a LAN stream is capped and stopped from its host, in a ring with one link blocked', async ({ lab }) => {
  await lab.openFile(labFile('lan-ring'));
  await lab.advance('500ms');
  await expect(lab.page.locator('.topo-cable[data-blocked="true"]')).toHaveCount(1);
  expect(await trafficPixels(lab)).toBeGreaterThan(0);
  await lab.page
    .getByRole('region', { name: 'Guide and outline' })
    .getByRole('button', { name: 'backup' })
    .click();
  await type(lab, 'Rate cap of backup', '20');
  await lab.advance('200ms');
  expectWithin((await lab.measure('500ms')).lan.backup?.mbPerSec, 20, 3);
  await lab.inspector.getByRole('switch', { name: 'Run backup' }).click();
  await lab.advance('200ms');
  expect((await lab.measure('200ms')).lan.backup?.mbPerSec).toBe(0);
});
