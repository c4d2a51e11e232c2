import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type BuildOptions, build as bundle } from 'esbuild';
import { fail, ROOT, runTool } from '../bootstrap/run.js';
import { buildTypes } from './types.ts';

export const CLI_FILE = join(ROOT, 'dist', 'cli', 'fabriclab.js');

const FOR_NODE: BuildOptions = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  format: 'esm',
  logLevel: 'warning',
};

const MANIFEST = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const POOL_WORKER = { 'pool-worker': 'app/pool/pool-worker.ts' };

export function buildEngine(): void {
  if (!runTool('tsx', ['scripts/engine/build.ts'])) fail('The engine did not build.');
}

function buildWeb(): void {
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
  // Electron takes the app's entry, name and settings folder from this. The package's own entry is the library.
  const { name, productName, version, type } = MANIFEST;
  const app = { name, productName, version, type, main: 'main.js' };
  writeFileSync(resolve(ROOT, outdir, 'package.json'), JSON.stringify(app));
}

async function buildCli(): Promise<void> {
  await bundle({
    ...FOR_NODE,
    entryPoints: { fabriclab: 'app/cli/main.ts', ...POOL_WORKER },
    outdir: dirname(CLI_FILE),
    // One compact file starts a third of a second sooner than the hundreds that its packages are made of.
    minifyWhitespace: true,
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
    },
  });
  chmodSync(CLI_FILE, 0o755);
}

/** The package's two exports, which share the engine with their worker. */
async function buildLibrary(): Promise<void> {
  rmSync(join(ROOT, 'dist', 'library'), { recursive: true, force: true });
  await bundle({
    ...FOR_NODE,
    entryPoints: { index: 'app/library/index.ts', playwright: 'app/fixture/index.ts', ...POOL_WORKER },
    outdir: 'dist/library',
    splitting: true,
    // An installed package finds these beside it.
    external: Object.keys({ ...MANIFEST.dependencies, ...MANIFEST.peerDependencies }),
  });
  buildTypes();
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
  await buildLibrary();
}
