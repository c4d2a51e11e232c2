import { rmSync, truncateSync } from 'node:fs';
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
});

it('only reads', async () => {
  expect((await (await serve()).get('/launch-file', { method: 'PUT' })).status).toBe(405);
});

it('says so when the app is not built', async () => {
  await expect(startServer({ root: scratch()() })).rejects.toThrow('npm run build');
});
