import { expect, test } from 'fabric-lab/playwright';
import { trafficPixels } from './support.ts';

test('the console and the mouse are two views of one lab', async ({ lab }) => {
  const { page } = lab;
  const { keyboard } = page;
  const screen = page.locator('.console-terminal .xterm-rows');
  const input = page.getByRole('textbox', { name: /^Console of/ });
  const edited = page.getByText('Edited', { exact: true });
  const enter = async (keys: string, answer: string | RegExp) => {
    await keyboard.type(keys);
    await keyboard.press('Enter');
    await expect(screen).toContainText(answer);
  };

  await lab.open('first-zone');
  await lab.element('switch', 'sw1').dblclick();
  await expect(input).toBeFocused();
  await page.getByRole('button', { name: 'Fill the window' }).click();
  await expect(input).toBeFocused();
  await enter('nssho\t', 'PortSymb');
  await expect(edited, 'reading changes nothing').toBeHidden();

  await keyboard.press('Control+l');
  await enter('zonecr\t"db", "3,0; 3,8"', 'zonecreate "db"');
  await keyboard.type('left over');
  await keyboard.press('Control+a');
  await keyboard.press('Control+k');
  await input.evaluate((element) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'cfgcreate "main", "db"\r\ncfgenable "main"\r\nno\r\n');
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await expect(screen).toContainText('[no] no');
  expect((await lab.measure('20ms')).total.completed).toBe(0);
  await keyboard.press('ArrowUp');
  await keyboard.press('ArrowUp');
  await keyboard.press('Enter');
  await enter('y', 'is in effect');
  await expect(edited).toBeVisible();
  await expect(
    page.getByRole('button', { name: 'Play', exact: true }),
    'spaces were only text',
  ).toBeVisible();

  await keyboard.press('Escape');
  await expect(page.getByRole('tab', { name: 'sw1' })).toBeFocused();
  await keyboard.press('m');
  await lab.advance('200ms');
  expect((await lab.measure('100ms')).workloads.oltp?.iops).toBeGreaterThan(1000);
  expect(await trafficPixels(lab)).toBeGreaterThan(0);
  await page.getByRole('tab', { name: 'Zoning' }).click();
  await expect(page.getByRole('gridcell', { name: 'db1:p0 to flash:n1p1' })).toHaveAttribute(
    'aria-selected',
    'true',
  );

  await lab.choose('port', 'sw1:0', 'Disable sw1:0');
  await page.getByRole('button', { name: 'Equivalent commands' }).click();
  const offer = page.getByRole('dialog', { name: 'Equivalent commands' });
  await expect(offer).toContainText('portdisable 0');
  await offer.getByRole('button', { name: 'Open console' }).click();
  await expect(input).toBeFocused();
  await expect(screen, 'the scrollback outlived the panel').toContainText('is in effect');
  expect(await lab.console('sw1', 'switchshow | grep Disabled')).toMatch(/^ +0 .*Disabled/);
  await expect(screen).toContainText('grep Disabled');

  await enter('sleep 3000', 'sleep 3000');
  await keyboard.press('Control+c');
  await enter('portenable 0', /\^C.*portenable 0/);

  await page.getByRole('button', { name: 'Reference' }).click();
  await page.getByRole('textbox', { name: 'Search the reference' }).fill('cfgsave');
  const reference = page.getByRole('complementary', { name: 'Command reference' });
  await expect(reference).toContainText('cfgsave');
  await expect(reference).not.toContainText('switchshow');

  await page.getByRole('tab', { name: 'Events' }).click();
  await page.getByRole('list', { name: 'Events' }).getByRole('button', { name: 'As commands' }).click();
  await expect(offer).toContainText('portdisable 0');
});
