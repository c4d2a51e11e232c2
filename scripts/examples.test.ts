import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from './bootstrap/run.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

it('shows in the manual only code that `npm run test:install` runs', () => {
  const blocks = [...read('docs/automation.md').matchAll(/^```[jt]s\n(.*?)^```/gms)].map(([, code]) => code);
  const examples = ['suite/failover.spec.ts', 'demo/story.spec.ts', 'what-if.js'];
  expect(blocks).toEqual(examples.map((file) => read(`examples/${file}`)));
});
