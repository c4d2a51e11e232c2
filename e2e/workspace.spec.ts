import { expect, type LabDriver, test } from 'fabric-lab/playwright';
import { labFile, trafficPixels } from './support.ts';

test('one click on the gallery gives moving traffic, which pausing freezes', async ({ lab }) => {
  const { page } = lab;
  await page.getByRole('button', { name: /Migrate a VM to NVMe/ }).click();
  await expect.poll(() => trafficPixels(lab)).toBeGreaterThan(0);
  const movesBetweenFrames = () =>
    page.locator('canvas.topo-traffic').evaluate(async (canvas: HTMLCanvasElement) => {
      const before = canvas.toDataURL();
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      return canvas.toDataURL() !== before;
    });
  expect(await movesBetweenFrames()).toBe(true);

  await page.getByRole('combobox', { name: 'Speed' }).click();
  await page.getByRole('option', { name: '0.5×' }).click();
  await expect(page.getByRole('combobox', { name: 'Speed' })).toBeFocused();
  await page.keyboard.press('Space');
  await expect(page.getByText('Paused')).toBeVisible();
  expect(await movesBetweenFrames()).toBe(false);
  expect(await trafficPixels(lab)).toBeGreaterThan(0);

  const nextUs = (Math.floor((await lab.nowUs()) / 100_000) + 1) * 100_000;
  await page.getByRole('button', { name: 'Step 100 ms' }).click();
  await expect.poll(() => lab.nowUs()).toBe(nextUs);
});

test('the keyboard alone finds a thing and acts on it, and the log leads back to it', async ({ lab }) => {
  const { page } = lab;
  const command = async (words: string) => {
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('combobox', { name: 'Search commands' }).fill(words);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toBeHidden();
  };
  await lab.openFile(labFile('ideal'));
  await lab.advance('200ms');
  await command('scan');
  await command('stop');
  await expect(lab.element('workload', 'scan')).toContainText('Stopped');
  await expect(
    page.getByRole('region', { name: 'Time bar' }).getByRole('button', { name: /^\d/ }),
  ).toHaveAccessibleName(/^0\.20 s: .*scan/);

  await lab.element('switch', 'sw1').press('Enter');
  await expect(lab.inspector.getByRole('heading', { level: 2 })).toHaveText('sw1');

  await command('show events');
  await page.getByRole('textbox', { name: 'Filter events' }).fill('action');
  await page.getByRole('list', { name: 'Events' }).getByRole('button', { name: /scan/ }).click();
  await expect(lab.inspector.getByRole('heading', { level: 2 })).toHaveText('scan');
});

/** Controls and text that stick out sideways from the box that clips them, or out of the window. */
function overflowing(lab: LabDriver) {
  return lab.page.evaluate(() => {
    const boxes = document.querySelectorAll(
      'html, .gallery, .toolbar > div, .region, .inspect-body, .inspect-row, .inspect-tile, .breakdown-parts, .sidebar-page, .ui-tabs-list, .ui-tabs-content',
    );
    const wide = [...boxes].filter((box) => box.scrollWidth > box.clientWidth + 1);
    const stage = document.querySelector('.topo-stage')?.getBoundingClientRect();
    const outside = [...document.querySelectorAll('.topo-device')].filter((card) => {
      const { left, right, top, bottom } = card.getBoundingClientRect();
      return stage && (left < stage.left || right > stage.right || top < stage.top || bottom > stage.bottom);
    });
    const tall = document.documentElement.scrollHeight > window.innerHeight ? [document.documentElement] : [];
    return [...wide, ...outside, ...tall].map(
      (element) => `${element.getAttribute('class')}: ${element.textContent?.slice(0, 60)}`,
    );
  });
}

test('nothing overflows at 1280×720', async ({ lab }) => {
  const { page } = lab;
  await expect(page.getByRole('heading', { name: 'Fabric Lab' })).toBeVisible();
  expect(await overflowing(lab)).toEqual([]);

  await lab.openFile(labFile('core-edge'));
  await lab.advance('200ms');
  expect(await overflowing(lab)).toEqual([]);

  await lab.open('vm-migration');
  await lab.advance('300ms');
  const things = [
    ['vm', 'VM21'],
    ['workload', 'VM21-io'],
    ['host', 'esxi1'],
    ['switch', 'san64b'],
    ['array', 'fs9200'],
    ['volume', 'FCP200'],
    ['port', 'esxi1:p0'],
    ['link', 'esxi1:p0 to san64b:0'],
  ] as const;
  for (const [kind, name] of things) {
    await lab.click(kind, name);
    await expect(lab.inspector.getByRole('heading', { level: 2 })).toHaveText(name.replace(' to ', ' – '));
    expect(await overflowing(lab), name).toEqual([]);
  }

  await page.getByRole('button', { name: 'Show two panels side by side' }).click();
  for (const tab of await page.getByRole('tablist', { name: 'Panels' }).getByRole('tab').all()) {
    await tab.click();
    await expect(page.getByRole('region', { name: 'Bottom panels' }).getByRole('tabpanel')).toHaveCount(2);
    expect(await overflowing(lab), (await tab.textContent()) ?? '').toEqual([]);
  }
});

test('a worker that throws is reported, and recovery and Restart both keep the user’s changes', async ({
  lab,
}) => {
  const { page } = lab;
  await lab.openFile(labFile('ideal'));
  await lab.send({ do: 'set-workload', workload: 'scan', outstanding: 3 });
  await page.workers()[0]?.evaluate(() => {
    performance.now = () => {
      throw new Error('planted fault');
    };
  });
  await page.getByRole('button', { name: 'Step 100 ms' }).click();
  await expect(page.getByRole('alert').filter({ hasText: 'has been recovered' })).toContainText(
    'planted fault',
  );
  await lab.advance('100ms');
  expect((await lab.measure('100ms')).total.outstanding).toBeCloseTo(3, 1);

  await page.getByRole('button', { name: 'Restart' }).click();
  await page.getByRole('button', { name: 'Keep my changes' }).click();
  // Exactly: the clock's "Paused" shows before the new run has begun.
  await expect(page.getByRole('button', { name: 'Pause', exact: true })).toBeVisible();
  await lab.advance('100ms');
  expect((await lab.measure('100ms')).total.outstanding).toBeCloseTo(3, 1);
});
