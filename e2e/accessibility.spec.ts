import { pathToFileURL } from 'node:url';
import { AxeBuilder } from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { expect, type LabDriver, test } from 'fabric-lab/playwright';
import { labFile } from './support.ts';

const ZONING = 'zonecreate "z", "10:00:00:10:9b:00:00:01; 50:05:07:68:10:00:00:01"\ncfgcreate "c", "z"';

/** Every rule, over the whole page. A theme changes only colours, so the other theme needs only their rules. */
async function audit(page: Page, what: string) {
  const swapTheme = () =>
    page.evaluate(() => {
      const { dataset } = document.documentElement;
      dataset.theme = dataset.theme === 'dark' ? 'light' : 'dark';
    });
  const axe = () => new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const all = await axe().analyze();
  await swapTheme();
  const colours = await axe().withRules(['color-contrast', 'link-in-text-block']).analyze();
  await swapTheme();
  const serious = [...all.violations, ...colours.violations]
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
  expect.soft(serious, what).toEqual([]);
}

function tour({ page }: LabDriver) {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const command = async (name: string) => {
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('dialog').getByRole('combobox').fill(name);
    await page.keyboard.press('Enter');
  };
  const auditAndClose = async (role: 'dialog' | 'menu' | 'listbox', what: string) => {
    await expect(page.getByRole(role)).toBeVisible();
    await audit(page, what);
    await page.keyboard.press('Escape');
    await expect(page.getByRole(role)).toBeHidden();
  };
  const tab = (name: string) => page.getByRole('tab', { name }).click();
  return { button, command, auditAndClose, tab };
}

test.beforeEach(({ lab }) => lab.page.emulateMedia({ reducedMotion: 'reduce' }));

test('axe finds nothing serious on any screen, in either theme', async ({ lab, shell }, testInfo) => {
  const { page } = lab;
  const { button, command, auditAndClose, tab } = tour(lab);
  await audit(page, 'the gallery');

  await test.step('each panel, beside each kind of inspector page', async () => {
    await lab.open('congestion');
    await lab.advance('2400ms');
    await page.keyboard.press('a');
    await audit(page, 'an alert, and Performance');
    await page.keyboard.press('Escape');
    await lab.console('san64b', 'switchshow');
    for (const [panel, kind, name] of [
      ['Latency vs IOPS', 'host', 'bully'],
      ['Congestion', 'switch', 'san64b'],
      ['Flows', 'array', 'fs9200'],
      ['Zoning', 'port', 'bully:p0'],
      ['Explain', 'volume', 'facts'],
      ['Health', 'link', 'bully:p0 to san64b:1'],
      ['Events', 'workload', 'victim-scan'],
    ] as const) {
      await lab.click(kind, name);
      await tab(panel);
      await audit(page, `${panel}, and a ${kind}`);
    }
    await tab('Outline');
    await button('Why slow?').click();
    await expect(page.locator('.explain-mark')).toBeVisible();
    await audit(page, 'why slow, and the outline');
    await tab('Build');
    await lab.choose('link', 'bully:p0 to san64b:1', 'Capture frames');
    await lab.advance('1ms');
    await page.getByRole('row', { name: /Data/ }).first().click();
    await audit(page, 'Frames, and the catalog');
    await lab.choose('switch', 'san64b', 'Open console');
    await button('Reference').click();
    await audit(page, 'a console');
  });

  await test.step('menus and dialogs', async () => {
    await lab.open('vm-migration');
    await lab.advance('100ms');
    await button('Labs').click();
    await auditAndClose('menu', 'the Labs menu');
    await page.getByRole('combobox', { name: 'Speed' }).click();
    await auditAndClose('listbox', 'a list of choices');
    await lab.click('vm', 'VM21');
    await page.keyboard.press('ControlOrMeta+k');
    await auditAndClose('dialog', 'the palette, and a VM');
    for (const name of [
      'Migrate storage',
      'New lab',
      'New workload',
      'Timeline',
      'Bookmarks',
      'Export zoning',
    ]) {
      await command(name);
      await auditAndClose('dialog', name);
    }
    await command('Import zoning');
    await page.getByRole('dialog').getByRole('textbox').fill(ZONING);
    await button('Preview').click();
    await auditAndClose('dialog', 'an import');
    await lab.chooseFile(labFile('broken'), () => page.keyboard.press('ControlOrMeta+o'));
    await auditAndClose('dialog', 'a refused file');
  });

  const [report, live] = [testInfo.outputPath('report.html'), testInfo.outputPath('live.html')];
  await lab.receiveFile(live, () => command('Export a live'));
  await command('Export a report');
  await lab.receiveFile(report, () => button('Save report').click());

  await test.step('Ethernet, studies, presenting, a lesson and its editor', async () => {
    await lab.open('unified-storage');
    await lab.advance('200ms');
    await tab('Ethernet');
    await audit(page, 'Ethernet');
    await button('Studies').click();
    await audit(page, 'Studies');
    await lab.present();
    await lab.finishStep();
    await audit(page, 'a story');
    await lab.stopPresenting();
    await lab.open('course-01-login-and-frames');
    await page.getByRole('button', { name: /^Show hint/ }).click();
    await lab.send({ do: 'answer', answer: 'no idea' });
    await audit(page, 'a lesson');
    await command('Edit the exercise');
    await expect(page.getByRole('complementary', { name: 'Exercise editor' })).toBeVisible();
    await audit(page, 'the exercise editor');
  });

  if (shell === 'electron') return;
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto(pathToFileURL(report).href);
  await audit(page, 'a report');
  await page.goto(pathToFileURL(live).href);
  await expect(page.getByRole('timer')).toBeVisible();
  await audit(page, 'a leave-behind');
});

test('a lab is opened, zoned and looked into by keyboard alone', async ({ lab }) => {
  const { page } = lab;
  const { keyboard } = page;
  const { button, command } = tour(lab);
  const tabTo = async (target: Locator) => {
    await expect(target).toBeVisible();
    const isFocused = () => target.evaluate((element) => element.contains(document.activeElement));
    for (let presses = 0; presses < 80 && !(await isFocused()); presses++) await keyboard.press('Tab');
    expect(await isFocused()).toBe(true);
  };

  await tabTo(page.getByRole('button', { name: /^Your first zone/ }));
  await keyboard.press('Enter');
  await expect(button('Pause')).toBeVisible();
  await lab.advance('100ms');
  await tabTo(lab.element('host', 'db1'));
  await keyboard.press('Enter');
  await expect(lab.inspector.getByRole('heading', { name: 'db1' })).toBeVisible();

  await command('Show Zoning panel');
  await tabTo(page.getByRole('gridcell', { name: 'db1:p0 to flash:n1p1' }));
  await keyboard.press('Enter');
  await expect(button('Activate')).toBeEnabled();
  await tabTo(button('Activate'));
  await keyboard.press('Enter');
  await expect(button('Activate')).toBeDisabled();
  expect((await lab.measure('100ms')).workloads.oltp?.iops).toBeGreaterThan(0);

  await command('Open console');
  await expect(page.getByLabel(/^Console of db1/)).toBeFocused();
  await keyboard.press('Escape');
  await expect(page.getByRole('tab', { name: 'db1' })).toBeFocused();
  await keyboard.press('F2');
  await page.getByRole('textbox', { name: 'Name' }).fill('oracle');
  await keyboard.press('Enter');
  await tabTo(page.getByRole('tab', { name: 'oracle' }));
  await keyboard.press('Delete');
  await expect(page.getByText('Every device has a console')).toBeVisible();
  expect(Object.keys((await lab.view()).lab.devices)).toContain('oracle');
});
