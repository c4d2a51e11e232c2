import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type BuildOptions, build as bundle } from 'esbuild';
import { fail, ROOT, runTool } from '../bootstrap/run.js';

export const CLI_FILE = join(ROOT, 'dist', 'cli', 'fabriclab.js');

const FOR_NODE: BuildOptions = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  format: 'esm',
  logLevel: 'warning',
};

/** What an installed package finds beside it; anything else is bundled. */
function installedPackages(): string[] {
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  return Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
}

export function buildEngine(): void {
  if (!runTool('tsx', ['scripts/engine/build.ts'])) fail('The engine did not build.');
}

export function buildWeb(): void {
  if (!runTool('vite', ['build', '--logLevel', 'warn'])) fail('The web app did not build.');
}

export async function buildDesktop(outdir: string = 'dist/desktop'): Promise<void> {
  const forElectron = { ...FOR_NODE, external: ['electron'], outdir };
  await bundle({ ...forElectron, entryPoints: ['app/desktop/main.ts'] });
  // A sandboxed preload script must be one CommonJS file.
  await bundle({
    ...forElectron,
    entryPoints: ['app/desktop/preload.ts'],
    platform: 'browser',
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
  });
}

export async function buildCli(): Promise<void> {
  await bundle({
    ...FOR_NODE,
    entryPoints: { fabriclab: 'app/cli/main.ts', 'pool-worker': 'app/cli/pool/pool-worker.ts' },
    outdir: dirname(CLI_FILE),
    // One compact file starts a third of a second sooner than the hundreds that its packages are made of.
    minifyWhitespace: true,
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
    },
  });
  chmodSync(CLI_FILE, 0o755);
}

export async function buildFixture(): Promise<void> {
  rmSync(join(ROOT, 'dist', 'playwright'), { recursive: true, force: true });
  await bundle({
    ...FOR_NODE,
    entryPoints: ['app/fixture/index.ts'],
    outdir: 'dist/playwright',
    external: installedPackages(),
  });
  if (!runTool('typescript', ['-p', 'scripts/build/tsconfig.fixture.json'])) {
    fail("The Playwright fixture's types did not build.");
  }
}

/** All that opening the app needs. */
export async function buildApp(): Promise<void> {
  console.log('Building Fabric Lab...');
  buildEngine();
  buildWeb();
  await Promise.all([buildDesktop(), buildCli()]);
}

export async function buildAll(): Promise<void> {
  await buildApp();
  await buildFixture();
}
