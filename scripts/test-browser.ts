import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findBrowser } from '../app/launcher/find-browser.ts';
import { run, runTool } from './bootstrap/run.js';

const DOWNLOAD_LIMIT_MS = 300_000;

/** One way to come by a browser: it returns the executable, or nothing. */
export type BrowserSource = () => string | undefined;

function installedBrowser(): string | undefined {
  const chosen = process.env.FABRICLAB_BROWSER;
  const browser = findBrowser();
  if (chosen && !browser) throw new Error(`FABRICLAB_BROWSER names no program (${chosen}).`);
  return browser;
}

function playwrightBrowser(): string | undefined {
  const executable = chromium.executablePath();
  if (!existsSync(executable)) {
    console.log("No browser found; fetching Playwright's Chromium...");
    runTool('@playwright/test', ['install', '--no-shell', 'chromium'], { timeout: DOWNLOAD_LIMIT_MS });
  }
  // A bare Linux system can download it and still lack the libraries that it needs.
  const starts = (): boolean => process.platform !== 'linux' || run(executable, ['--version']);
  return existsSync(executable) && starts() ? executable : undefined;
}

function debianBrowser(): string | undefined {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return undefined;
  console.log("Installing Debian's chromium...");
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], { env });
  return findBrowser();
}

/** A browser for the tests, from the first source that has one. */
export function provideBrowser(
  sources: BrowserSource[] = [installedBrowser, playwrightBrowser, debianBrowser],
): string {
  for (const source of sources) {
    const browser = source();
    if (browser) return browser;
  }
  throw new Error('The tests need Chrome, Chromium or Edge. Install one, or name it in FABRICLAB_BROWSER.');
}
