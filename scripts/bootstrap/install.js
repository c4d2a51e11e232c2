import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, ROOT, runNpm } from './run.js';

/**
 * @param {string} path
 * @returns {unknown}
 */
function readJson(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/**
 * Whether every package that all systems need is there, at the locked version.
 * @param {string} root
 * @returns {boolean}
 */
export function isInstalled(root) {
  /** @typedef {{ version?: string, optional?: boolean }} Package */
  const lock = /** @type {{ packages: Record<string, Package> }} */ (
    readJson(join(root, 'package-lock.json'))
  );
  return Object.entries(lock.packages).every(([folder, { version, optional }]) => {
    if (folder === '' || optional) return true;
    return (
      /** @type {Package | undefined} */ (readJson(join(root, folder, 'package.json')))?.version === version
    );
  });
}

/**
 * Vite's range: 20.19 or later in the 20s, or 22.12 onwards.
 * @param {string} version
 * @returns {boolean}
 */
export function isSupportedNode(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19);
}

/** @returns {void} */
export function ensureInstalled() {
  if (!isSupportedNode(process.versions.node)) {
    fail(`Fabric Lab needs Node 20.19, or 22.12 or later; this is ${process.versions.node}.`);
  }
  if (isInstalled(ROOT)) return;
  console.log('Installing packages...');
  // `npm ci` would empty an existing node_modules, and Electron's runtime is in there.
  const command = existsSync(join(ROOT, 'node_modules')) ? ['install', '--no-save'] : ['ci'];
  // `npm install --global` from git passes its setting down to here.
  if (
    !runNpm([...command, '--global=false', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'])
  ) {
    fail("The packages could not be installed; npm's message is above.");
  }
}
