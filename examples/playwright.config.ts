import { defineConfig } from '@playwright/test';

export default defineConfig({
  // Lets --shard deal out single tests, not whole files.
  fullyParallel: true,
  // Tests wait on simulated time, which a slow computer takes longer over.
  timeout: 600_000,
  use: { viewport: { width: 1280, height: 720 }, colorScheme: 'dark' },
  projects: [
    { name: 'demo', testDir: 'demo' },
    { name: 'suite', testDir: 'suite' },
  ],
});
