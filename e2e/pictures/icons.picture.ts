import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'fabric-lab/playwright';
import { packageRoot } from '../../app/launcher/paths.ts';

const SIZE = 1024;
/** macOS leaves a tenth of the square empty on each side. */
const MARGINS = { 'icon.png': 0, 'icon-mac.png': 100 };

test.use({ viewport: { width: SIZE, height: SIZE }, deviceScaleFactor: 1, colorScheme: 'light' });

test('the installers’ icons', async ({ page }) => {
  const folder = join(packageRoot(), 'packaging');
  for (const [name, margin] of Object.entries(MARGINS)) {
    await page.setContent(
      `<!doctype html><body style="margin:${margin}px">${readFileSync(join(folder, 'icon.svg'))}`,
    );
    await page.screenshot({ path: join(folder, name), omitBackground: true });
  }
});
