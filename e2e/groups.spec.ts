import { expect, test } from 'fabric-lab/playwright';
import { labFromTemplate } from '../engine/editor/templates.ts';

test('a large lab is drawn in groups, which open to show what is selected', async ({ lab, page }) => {
  await lab.open(labFromTemplate('core-edge', 30, 'ideal'));
  await lab.send({ do: 'link-down', port: 'host20:p0' });
  await lab.measure('200ms');
  const [first, second] = ['host01 … host15', 'host16 … host30'].map((span) =>
    page.getByRole('button', { name: `group 15 hosts, ${span}` }),
  );
  await expect(first).toContainText(/[1-9][\d.]* MB\/s/);
  await expect(second).toContainText('1 with a link down');
  await expect(page.locator('.topo-count', { hasText: '14/15' })).toHaveCount(1);
  await expect(lab.element('host', 'host03')).toHaveCount(0);

  await first.press('Enter');
  await lab.click('host', 'host03');
  await expect(lab.inspector.getByRole('heading', { name: 'host03' })).toBeVisible();
  await first.click();
  await expect(first).toHaveAttribute('aria-expanded', 'false');

  await page.keyboard.press('Control+k');
  await page.keyboard.type('host29');
  await page.keyboard.press('Enter');
  await expect(lab.element('host', 'host29')).toBeInViewport({ ratio: 1 });
  await page.getByRole('button', { name: 'Collapse all groups' }).click();
  await expect(lab.element('host', 'host29')).toHaveCount(0);

  // A name in another panel, and a volume that the array's card has no room to list.
  await page.keyboard.press('Escape');
  await lab.inspector.getByRole('button', { name: 'host17-io' }).click();
  await expect(lab.element('workload', 'host17-io')).toBeInViewport({ ratio: 1 });
  await lab.inspector.getByRole('button', { name: 'host17-data' }).first().click();
  await page.keyboard.press('f');
  await expect(lab.element('volume', 'host17-data')).toHaveAttribute('aria-pressed', 'true');
});

test('a script’s deletion leaves the other devices where they are', async ({ lab }) => {
  const small = labFromTemplate('single-switch', 3, 'ideal');
  await lab.open({ ...small, devices: { spare: { model: 'ideal-host' }, ...small.devices } });
  const place = () => lab.page.locator('.topo-device[data-device="host3"]').getAttribute('transform');
  const before = await place();
  await lab.send({ do: 'edit-lab', devices: { spare: null } });
  await expect(lab.element('host', 'spare')).toHaveCount(0);
  expect(await place()).toBe(before);
  await lab.page.getByRole('button', { name: 'Tidy the layout' }).click();
  await expect.poll(place).not.toBe(before);
});
