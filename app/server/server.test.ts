import { rmSync, symlinkSync, truncateSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { scratch } from '../launcher/testing/scratch.ts';
import { startServer } from './server.ts';

const LAB = "Zoë's & co.lab.yaml";

async function serve({ withLab = true } = {}) {
  const at = scratch({
    'web/index.html': '<html><head></head></html>',
    'web/assets/app.js': 'export {}',
    'web/.hidden': 'private',
    'web-private/notes.txt': 'private',
    [LAB]: 'name: mine',
  });
  const server = await startServer({ root: at('web'), labFile: withLab ? at(LAB) : undefined });
  onTestFinished(() => server.close());
  // Unlike fetch, this sends the path and the Host header as they are given.
  const get = (path, options = {}) =>
    new Promise((resolve, reject) => {
      request(server.url, { path, ...options }, async (response) =>
        resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
      )
        .on('error', reject)
        .end();
    });
  return { at, get, server, port: new URL(server.url).port };
}

it('serves the app on loopback, with types and the policy', async () => {
  const { get, server } = await serve();
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  for (const [path, status, type] of [
    ['/?theme=dark', 200, 'text/html'],
    ['/assets/app.js', 200, 'text/javascript'],
    ['/none', 404, 'text/plain'],
  ]) {
    const { headers, ...answer } = await get(path);
    expect(answer.status).toBe(status);
    expect(headers['content-type']).toContain(type);
    expect(headers['content-security-policy']).toContain("default-src 'self'");
  }
});

it('announces and serves its lab, and only when it has one', async () => {
  const { get } = await serve();
  expect((await get('/')).body).toContain(`content="Zo%C3%AB's%20%26%20co.lab.yaml"`);
  expect((await get('/launch-file')).body).toBe('name: mine');

  const bare = await serve({ withLab: false });
  expect((await bare.get('/')).body).not.toContain('<meta');
  expect((await bare.get('/launch-file')).status).toBe(404);
});

it('says why its lab can no longer be read', async () => {
  const { get, at } = await serve();
  truncateSync(at(LAB), 50_000_001);
  expect(await get('/launch-file')).toMatchObject({ status: 409, body: expect.stringContaining('50 MB') });
  rmSync(at(LAB));
  expect((await get('/launch-file')).body).toContain('no such file');
});

it.each([
  '/../web-private/notes.txt',
  '/%2e%2e%2fweb-private/notes.txt',
  '/..%5cweb-private%5cnotes.txt',
  '/assets/../../web-private/notes.txt',
  '/assets/%2E%2E/%2E%2E/web-private/notes.txt',
  '/%252e%252e/web-private/notes.txt',
  '/%c0%ae%c0%ae/web-private/notes.txt',
  '/..\\web-private\\notes.txt',
  '//../web-private/notes.txt',
  `/../${encodeURIComponent(LAB)}`,
  '/launch-file/../../web-private/notes.txt',
  '/index.html::$DATA',
  '/.hidden',
  '*',
  '/assets',
  '/index.html%00',
  '/%',
])('has nothing at %s', async (path) => {
  expect((await (await serve()).get(path)).status).toBe(404);
});

it('answers only to its own name and port', async () => {
  const { get, port } = await serve();
  const status = async (host) => (await get('/launch-file', { headers: { host } })).status;
  expect(await status(`localhost:${port}`)).toBe(200);
  expect(await status(`other.invalid:${port}`)).toBe(403);
  expect(await status('localhost')).toBe(403);
  expect(await status(`localhost.other.invalid:${port}`)).toBe(403);
  expect(await status(`localhost:${port}@other.invalid`)).toBe(403);
});

it.skipIf(process.platform === 'win32')('follows no link out of the app', async () => {
  const { get, at } = await serve();
  symlinkSync(at('web-private/notes.txt'), at('web/notes.txt'));
  symlinkSync(at('web-private'), at('web/more'));
  symlinkSync(at('web/assets/app.js'), at('web/app.js'));
  const answers = await Promise.all(['/notes.txt', '/more/notes.txt', '/app.js'].map((path) => get(path)));
  expect(answers.map(({ status }) => status)).toEqual([404, 404, 200]);
});

it('lets another site link to it, but not fetch from it', async () => {
  const { get, port } = await serve();
  const status = async (headers, path = '/launch-file') => (await get(path, { headers })).status;
  expect(await status({ origin: `http://127.0.0.1:${port}`, 'sec-fetch-site': 'same-origin' })).toBe(200);
  expect(await status({ origin: 'http://other.invalid' })).toBe(403);
  expect(await status({ origin: 'null' })).toBe(403);
  expect(await status({ 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'script' })).toBe(403);
  expect(await status({ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' }, '/')).toBe(200);
});

it('only reads', async () => {
  const { get } = await serve();
  for (const method of ['PUT', 'POST', 'DELETE', 'PATCH', 'OPTIONS', 'TRACE'])
    expect((await get('/launch-file', { method })).status).toBe(405);
  expect(await get('/launch-file', { method: 'HEAD' })).toMatchObject({ status: 200, body: '' });
});

it('says so when the app is not built', async () => {
  await expect(startServer({ root: scratch()() })).rejects.toThrow('npm run build');
});
