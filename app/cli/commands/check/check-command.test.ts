import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { simple } from '../../../../engine/testing/bench.ts';
import { fabriclab } from '../../testing/fabriclab.ts';

const folder = mkdtempSync(join(tmpdir(), 'fabriclab-check-'));
afterAll(() => rmSync(folder, { recursive: true }));

function labFile(more) {
  const file = join(folder, 'a.lab.yaml');
  writeFileSync(file, JSON.stringify({ fabriclab: 1, ...simple({ workload: { rateIops: 10 } }), ...more }));
  return file;
}

it('passes a lab that has only warnings, unless it is strict', async () => {
  const { code, stdout } = await fabriclab('check', labFile());
  expect(code).toBe(0);
  expect(stdout).toMatch(/\[single-point-of-failure\].*Fix: .*Passed: 0 errors, 1 warning/s);
  expect(await fabriclab('check', labFile(), '--strict')).toMatchObject({ code: 1, stderr: '' });
});

it('gives 2 for an invalid lab', async () => {
  const result = await fabriclab('check', labFile({ colour: 'red' }), '--json');
  expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('colour') });
});

it('judges a lab before its timeline, and a snapshot as it was saved', async () => {
  const file = labFile({ timeline: [{ at: '60ms', do: 'link-down', port: 'h:p0' }] });
  const snapshot = join(folder, 'a.labsnap');
  expect((await fabriclab('check', file)).code).toBe(0);
  await fabriclab('run', file, '--until', '200ms', '--snapshot', snapshot);
  const { code, stdout } = await fabriclab('check', snapshot, '--json');
  expect(code).toBe(1);
  const { passed, findings } = JSON.parse(stdout);
  expect(passed).toBe(false);
  expect(findings[0]).toMatchObject({ rule: 'no-path', severity: 'error' });
  expect(findings[0].things[0]).toEqual({ kind: 'workload', id: 'w' });
});
