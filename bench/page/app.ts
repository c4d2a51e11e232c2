// The built app in headless Chromium, for the suites that measure the page.
import { type Browser, type CDPSession, chromium, type Page } from '@playwright/test';
import { findBrowser } from '../../app/launcher/find-browser.ts';
import { startServer } from '../../app/server/server.ts';
import { installProbe } from './probe.ts';

export const VIEWPORT = { width: 1280, height: 720 };
const PATIENCE_MS = 120_000;

export interface Tab {
  page: Page;
  cdp: CDPSession;
}

export const startBrowser = (): Promise<Browser> => chromium.launch({ executablePath: findBrowser() });

/** A tab with nothing cached or stored. An uncaught error in it ends the suite. */
export async function newTab(browser: Browser): Promise<Tab> {
  const page = await browser.newPage({ viewport: VIEWPORT });
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => {
    throw error;
  });
  // tsx names functions through a helper, which the page lacks.
  await page.addInitScript('globalThis.__name = (named) => named');
  await page.addInitScript(installProbe);
  return { page, cdp: await page.context().newCDPSession(page) };
}

/** Serves the app, which starts in the gallery or with `labFile`, for as long as the work takes. */
export async function withApp<Result>(
  labFile: string | undefined,
  work: (browser: Browser, url: string) => Promise<Result>,
): Promise<Result> {
  const server = await startServer({ labFile });
  const browser = await startBrowser();
  try {
    return await work(browser, server.url);
  } finally {
    await browser.close();
    await server.close();
  }
}

export async function untilSimulated(page: Page, seconds: number): Promise<void> {
  await page.waitForFunction((us) => (window.fabriclab?.nowUs() ?? 0) >= us, seconds * 1e6, { polling: 100 });
}

export const percentile = (values: number[], percent: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? Number.NaN;

export const inMs = (ms: number): string => `${Math.round(ms)} ms`;
