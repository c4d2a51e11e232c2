// Installs the package as its users do, in empty folders outside the checkout, and uses it there.
// Name some of the checks to run only those. The one from git installs what is committed.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { devDependencies } from '../../package.json';
import { fail, ROOT } from '../bootstrap/run.js';
import { provideBrowser } from '../test-browser.ts';
import { checkOpen, checkRun, node, npm } from './steps.ts';

const TOOLS = (['@playwright/test', '@types/node', 'typescript'] as const).map(
  (name) => `${name}@${devDependencies[name]}`,
);
const QUIETLY = ['--no-audit', '--no-fund', '--loglevel=error'];
const LEFT_BEHIND = /^(node_modules|output|test-results|blob-report|playwright-report)$/;

// With a space in it, as many a Windows path has.
const scratch = mkdtempSync(join(tmpdir(), 'fabric lab-'));

function tarball(): string {
  const packed = (): string | undefined => readdirSync(scratch).find((file) => file.endsWith('.tgz'));
  if (!packed()) npm(ROOT, ['pack', '--pack-destination', scratch, '--loglevel=error']);
  return join(scratch, packed() ?? fail('npm pack made no tarball.'));
}

async function checkProject(folder: string, source: string): Promise<void> {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  npm(folder, ['install', source, ...QUIETLY]);
  checkRun(folder);
  await checkOpen(folder);
  cpSync(join(ROOT, 'scripts', 'install-check', 'project'), folder, { recursive: true });
  for (const script of ['library.mjs', 'library.cjs']) node(folder, script);
  npm(folder, ['install', '--save-dev', ...TOOLS, ...QUIETLY]);
  npm(folder, ['exec', '--no', '--', 'playwright', 'test', '--workers=1', '--timeout=120000']);
  const strictly = [
    'tsc',
    '--strict',
    '--noEmit',
    '--skipLibCheck',
    'false',
    '--types',
    'node',
    '--target',
    'es2022',
  ];
  for (const module of ['nodenext', 'preserve'])
    npm(folder, ['exec', '--no', '--', ...strictly, '--module', module, 'typed.spec.ts', 'types.mts']);
}

function checkExamples(folder: string): void {
  cpSync(join(ROOT, 'examples'), folder, {
    recursive: true,
    filter: (path) => !LEFT_BEHIND.test(basename(path)),
  });
  npm(folder, ['install', '--save-dev', tarball(), ...QUIETLY]);
  for (const script of ['typecheck', 'what-if', 'shards', 'demo']) npm(folder, ['run', script]);
  for (const file of ['playwright-report/index.html', 'output/story.webm'])
    if (!existsSync(join(folder, file))) fail(`The examples did not make ${file}.`);
}

const CHECKS: Record<string, (folder: string) => unknown> = {
  tarball: (folder) => checkProject(folder, tarball()),
  git: (folder) => checkProject(folder, `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`),
  examples: checkExamples,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
provideBrowser();
console.log(`Working in ${scratch}, which is kept if a check fails.`);
for (const name of names) {
  const check =
    CHECKS[name] ?? fail(`There is no check ${name}; choose from ${Object.keys(CHECKS).join(', ')}.`);
  await check(join(scratch, name));
  console.log(`Passed: ${name}`);
}
rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
