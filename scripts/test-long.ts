import { fail, runTool } from './bootstrap/run.js';
import { buildAll } from './build/steps.ts';
import { provideBrowser } from './test-browser.ts';

try {
  process.env.FABRICLAB_BROWSER = provideBrowser();
} catch (error) {
  fail((error as Error).message);
}
await buildAll();

const sweepsPass = runTool('vitest', ['run', '--mode', 'long']);
process.env.MONKEY_SEED ??= '2';
process.env.MONKEY_MOVES ??= '50';
const monkeyPasses = runTool('@playwright/test', ['test', 'monkey', '--project=chromium']);
if (!sweepsPass) fail('Long tests failed.');
if (!monkeyPasses) fail('The monkey found a fault.');
