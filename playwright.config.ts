import { defineConfig } from '@playwright/test';
import type { LabOptions } from './app/fixture/index.ts';

export default defineConfig<object, LabOptions>({
  testDir: 'e2e',
  // Tests wait on simulated time, which a slow or busy computer takes longer over.
  timeout: 300_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
  projects: [
    { name: 'chromium', use: { shell: 'browser' } },
    { name: 'electron', use: { shell: 'electron' } },
  ],
});
