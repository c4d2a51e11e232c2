import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test as base, expect } from 'fabric-lab/playwright';
import { webFolder } from '../app/launcher/paths.ts';
import { readWebFile } from '../app/server/web-files.ts';

const FOLDER = '/classes/san%20101/v1.2';
const missed: string[] = [];

/** As a plain web host serves a folder: it adds the closing slash, and knows nothing of the app. */
const test = base.extend({
  appUrl: [
    async ({ webRoot }, use) => {
      const server = createServer(async ({ url = '' }, response) => {
        if (url === FOLDER) return response.writeHead(301, { Location: `${FOLDER}/` }).end();
        const file =
          url.startsWith(`${FOLDER}/`) &&
          (await readWebFile(webRoot ?? webFolder(), url.slice(FOLDER.length)));
        if (file) return response.writeHead(200, { 'Content-Type': file.contentType }).end(file.body);
        missed.push(url);
        return response.writeHead(404).end();
      });
      await once(server.listen(0, '127.0.0.1'), 'listening');
      await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`);
      server.close().closeAllConnections();
    },
    { scope: 'worker' },
  ],
});

test('the web build works from a folder of a web host', async ({ lab, shell }, info) => {
  test.skip(shell === 'electron', 'Electron serves itself');
  const { page } = lab;
  expect(new URL(page.url()).pathname).toBe(`${FOLDER}/`);
  await page.goto(`${page.url()}index.html`);
  await page.waitForFunction(() => window.fabriclab !== undefined);
  await lab.open('vm-migration');
  expect((await lab.measure('100ms')).total.completed).toBeGreaterThan(0);
  const fonts = await page.evaluate(() =>
    document.fonts.load('13px "JetBrains Mono Variable"').then(({ length }) => length),
  );
  expect(fonts).toBeGreaterThan(0);

  // This needs the snapshot's worker, and a template that is fetched.
  const file = info.outputPath('leave-behind.html');
  await lab.receiveFile(file, async () => {
    await page.getByRole('button', { name: 'Export', exact: true }).click();
    await page.getByRole('menuitem', { name: /leave-behind/i }).click();
  });
  expect(statSync(file).size).toBeGreaterThan(500_000);
  expect(missed).toEqual([]);
});
