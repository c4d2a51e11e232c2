import { fail, runTool } from './bootstrap/run.js';
import { buildAll } from './build/steps.ts';
import { provideBrowser } from './test-browser.ts';

try {
  process.env.FABRICLAB_BROWSER = provideBrowser();
} catch (error) {
  fail((error as Error).message);
}
await buildAll();

const unitTestsPass = runTool('vitest', ['run']);
const journeysPass = runTool('@playwright/test', ['test']);
if (!unitTestsPass) fail('Unit tests failed.');
if (!journeysPass) fail('Journeys failed.');
