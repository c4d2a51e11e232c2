import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { scratch } from '../../app/launcher/testing/scratch.ts';
import { provideBrowser } from '../test-browser.ts';
import { isInstalled, isSupportedNode } from './install.js';
import { ROOT } from './run.js';

it('installs again when a package is missing or at another version', () => {
  const packages = {
    '': { version: '0.1.0' },
    'node_modules/a': { version: '2.0.0' },
    'node_modules/for-another-system': { version: '1.0.0', optional: true },
  };
  const having = (files) =>
    isInstalled(scratch({ 'package-lock.json': JSON.stringify({ packages }), ...files })());
  expect(having({})).toBe(false);
  expect(having({ 'node_modules/a/package.json': '{"version":"1.0.0"}' })).toBe(false);
  expect(having({ 'node_modules/a/package.json': '{"version":"2.0.0"}' })).toBe(true);
});

it('knows which releases of Node will do', () => {
  const versions = ['18.20.0', '20.18.3', '20.19.0', '21.7.0', '22.11.0', '22.12.0', '24.0.0'];
  expect(versions.filter(isSupportedNode)).toEqual(['20.19.0', '22.12.0', '24.0.0']);
});

it.each(['.', 'packaging'])('locks no package in %s to a registry', (folder) => {
  expect(readFileSync(join(ROOT, folder, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});

it('stops at the first source of a browser, and says what to do when there is none', () => {
  const last = vi.fn();
  expect(provideBrowser([() => undefined, () => '/chromium', last])).toBe('/chromium');
  expect(last).not.toHaveBeenCalled();
  expect(() => provideBrowser([last])).toThrow('FABRICLAB_BROWSER');
});
