import { defineConfig } from '@playwright/test';
import journeys from '../../playwright.config.ts';

/** Retakes the manual's pictures: npm run pictures. */
export default defineConfig({
  ...journeys,
  testDir: '.',
  testMatch: '*.picture.ts',
  projects: [
    { use: { viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5, colorScheme: 'dark' } },
  ],
});
