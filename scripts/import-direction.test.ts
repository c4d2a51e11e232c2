import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratch } from '../app/launcher/testing/scratch.ts';
import { ROOT } from './bootstrap/run.js';

const ALLOWED = [
  ['src', '../../engine/lab/read.ts'],
  ['app', '../../engine/lab/read.ts'],
  ['app', '../../src/platform/contract.ts'],
  ['engine', 'zod'],
];
const REFUSED = [
  ['engine', '../../src/state/store.ts'],
  ['engine', '../../app/cli/main.ts'],
  ['engine', 'node:fs'],
  ['engine', 'react'],
  ['src', '../../app/server/server.ts'],
  ['src', 'electron'],
  ['src', 'node:path'],
  ['app', '../../src/platform/platform.ts'],
];

it('lets imports point only towards engine/', () => {
  const cases = [...ALLOWED, ...REFUSED];
  const at = scratch({
    'biome.json': readFileSync(join(ROOT, 'biome.json'), 'utf8'),
    ...Object.fromEntries(
      cases.map(([layer, from], index) => [
        `${layer}/part/case${index}.ts`,
        `import { thing } from '${from}';\n\nthing();\n`,
      ]),
    ),
  });
  const biome = join(ROOT, 'node_modules/@biomejs/biome/bin/biome');
  const { stdout } = spawnSync(
    process.execPath,
    [biome, 'lint', '--vcs-enabled=false', '--reporter=github'],
    {
      cwd: at(),
      encoding: 'utf8',
    },
  );
  expect(cases.filter((_, index) => stdout.includes(`case${index}.ts`))).toEqual(REFUSED);
});
