// Makes this system's installers in release/. Arguments go to electron-builder; --check only validates its configuration.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { isInstalled } from './bootstrap/install.js';
import { fail, ROOT, run, runNpm } from './bootstrap/run.js';
import { buildApp } from './build/steps.ts';

const TOOLS = join(ROOT, 'packaging');
const args = process.argv.slice(2);

if (
  !isInstalled(TOOLS) &&
  !runNpm(['ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'], { cwd: TOOLS })
)
  fail("electron-builder could not be installed; npm's message is above.");
const tool = createRequire(join(TOOLS, 'package.json'));

if (args.includes('--check')) {
  const { getConfig, validateConfiguration } = tool('app-builder-lib/out/util/config/config.js');
  const config = await getConfig(ROOT, 'electron-builder.yml', null);
  await validateConfiguration(config, { isEnabled: false }).catch((error: Error) => fail(error.message));
  console.log("electron-builder.yml fits electron-builder's schema.");
} else {
  await buildApp();
  if (!run(process.execPath, [tool.resolve('electron-builder/cli.js'), ...args])) fail('Packaging failed.');
}
