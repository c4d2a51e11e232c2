import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'fabric-lab/playwright';
import { labFile } from './support.ts';

// Reserved, so that it names no real host; and the test lets no request leave anyway.
const AWAY = 'https://away.invalid/x';
const PROSE = `Look ![picture](${AWAY}.png) [link](${AWAY}) <${AWAY}> <img src="${AWAY}"> <link rel=stylesheet href="${AWAY}"> [ref][r]\n\n[r]: ${AWAY}`;

test('the app asks for nothing but its own files, whatever a lab holds', async ({ lab, shell }, info) => {
  test.skip(shell === 'electron', 'Playwright can’t see what app:// serves');
  const { page } = lab;
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const { origin } = new URL(page.url());
  const strays: string[] = [];
  const complaints: string[] = [];
  await page.context().route(
    (url) => url.origin !== origin,
    (route) => route.abort().then(() => strays.push(route.request().url())),
  );
  page.on('console', (line) => line.type() === 'error' && complaints.push(line.text()));
  // As from a web host that sends no policy of its own.
  await page.route(`${origin}/`, async (route) =>
    route.fulfill({ contentType: 'text/html', body: await (await route.fetch()).text() }),
  );
  await page.reload();
  await page.waitForFunction(() => window.fabriclab);

  const more = {
    description: PROSE,
    guide: [{ title: 'Read', text: PROSE }],
    notes: { why: { text: PROSE, position: [0, 200] } },
    story: { title: 'Tale', steps: [{ title: 'One', caption: PROSE, for: '100ms' }] },
    exercise: {
      steps: [
        {
          title: 'One',
          text: PROSE,
          hints: [PROSE],
          checks: [{ check: 'reaches', host: 'db1', volume: 'data' }],
        },
      ],
    },
  };
  const yaml = Object.entries(more).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  const file = info.outputPath('links.lab.yaml');
  writeFileSync(file, readFileSync(labFile('ideal'), 'utf8') + yaml.join(''));
  const expectNoLink = () => expect(page.locator('a[href], [src*="away"], [href*="away"]')).toHaveCount(0);

  await lab.chooseFile(file, () => page.keyboard.press('ControlOrMeta+o'));
  await expect(page.locator('.ui-markdown').first()).toContainText('Look picture link');
  await lab.advance('200ms');
  for (const tab of await page
    .getByRole('tablist', { name: /Panels|Side panel/ })
    .getByRole('tab')
    .all()) {
    await tab.click();
    await expectNoLink();
  }
  await lab.present();
  await lab.finishStep();
  await expectNoLink();
  await lab.stopPresenting();
  await lab.saveSnapshotAs(info.outputPath('links.labsnap'));
  await button('Export').click();
  await page.getByRole('menuitem', { name: /report/ }).click();
  await lab.receiveFile(info.outputPath('report.html'), () => button('Save report').click());
  expect(readFileSync(info.outputPath('report.html'), 'utf8')).not.toMatch(/<[^>]*away\.invalid/);
  await button('Studies').click();
  await button('Run study').click();
  await button('Cancel').click();

  await test.step('a file past a limit is refused by name, and the lab stays', async () => {
    writeFileSync(file, `fabriclab: 1\nlinks:\n${'  - { ends: [a:0, b:0] }\n'.repeat(200_000)}`);
    await lab.chooseFile(file, () => page.keyboard.press('ControlOrMeta+o'));
    await expect(page.getByRole('dialog')).toContainText('the limit is 20,000 cabled ports');
    expect((await lab.view()).lab.name).toBe('One ideal path');
  });
  expect([strays, complaints]).toEqual([[], []]);

  await test.step('and the policy would stop it if it tried', async () => {
    await page.evaluate((url) => fetch(url).catch(() => {}), AWAY);
    await expect.poll(() => complaints.join()).toContain('Content Security Policy');
    expect(strays).toEqual([]);
  });
});
