import { existsSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { installedElectron, obtainElectron } from './electron-runtime.ts';
import { scratch } from './testing/scratch.ts';

const INSTALLER = `
  const fs = require('fs');
  fs.mkdirSync(__dirname + '/dist');
  fs.writeFileSync(__dirname + '/dist/electron.exe', '', { mode: 0o755 });
  fs.writeFileSync(__dirname + '/path.txt', 'electron.exe');`;

it('downloads only when asked to, and only once', async () => {
  const at = scratch({ 'install.js': INSTALLER });
  const source = { folder: at(), env: {} };
  expect(installedElectron(source)).toBeUndefined();
  expect(existsSync(at('dist'))).toBe(false);

  const onDownload = vi.fn();
  for (const _ of [1, 2]) {
    expect(await obtainElectron(onDownload, source)).toEqual({ executable: at('dist/electron.exe') });
  }
  expect(onDownload).toHaveBeenCalledOnce();
});

it.each([
  ['process.exit(1)', 60_000, 'its download failed'],
  ['', 60_000, 'its download failed'],
  ['setInterval(() => {}, 1000)', 200, 'its download took over 0.2 s'],
])('gives up on the installer "%s"', async (installer, limitMs, unavailable) => {
  const source = { folder: scratch({ 'install.js': installer })(), env: {} };
  expect(await obtainElectron(() => {}, source, limitMs)).toEqual({ unavailable });
});

it('follows the override variable, without downloading', async () => {
  const at = scratch({ 'package/install.js': INSTALLER, 'mine/electron': '' });
  const obtain = (name) =>
    obtainElectron(() => {}, { folder: at('package'), env: { ELECTRON_OVERRIDE_DIST_PATH: at(name) } });
  expect(await obtain('mine')).toEqual({ executable: at('mine/electron') });
  expect((await obtain('empty')).unavailable).toContain('ELECTRON_OVERRIDE_DIST_PATH');
  expect(existsSync(at('package/dist'))).toBe(false);
});

it('does without the package', async () => {
  expect((await obtainElectron(() => {}, { folder: undefined, env: {} })).unavailable).toContain(
    'not installed',
  );
});
