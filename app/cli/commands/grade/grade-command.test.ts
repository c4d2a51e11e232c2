import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { writeLab } from '../../../../engine/lab/write.ts';
import { recordLab } from '../../../../engine/snapshot/run.ts';
import { writeSnapshot } from '../../../../engine/snapshot/write.ts';
import { labFrom, simple } from '../../../../engine/testing/bench.ts';
import { scratch } from '../../../launcher/testing/scratch.ts';
import { fabriclab } from '../../testing/fabriclab.ts';

const watch = { title: 'Watch', checks: [{ check: 'running', workload: 'w' }] };
const labOf = (step) => labFrom({ ...simple({ workload: { rateIops: 500 } }), exercise: { steps: [step] } });

it('grades a folder past a bad file, into a CSV that runs no formula', { timeout: 120_000 }, async () => {
  const at = scratch({ 'mine.lab.yaml': writeLab(labOf(watch)), 'a.labsnap': 'no snapshot' });
  const { snapshot } = recordLab(labOf(watch), { fileName: 'a', text: '' }, { untilPs: 600_000_000_000n });
  writeFileSync(at('b.labsnap'), writeSnapshot({ ...snapshot, extras: { student: '=1+1' } }));
  const args = ['grade', at('.'), '--exercise', at('mine.lab.yaml'), '--workers', '1', '--csv'];
  expect(await fabriclab(...args, at('marks.csv'))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('4/4'),
  });
  const [heading, bad, good] = readFileSync(at('marks.csv'), 'utf8').split('\r\n');
  expect(heading).toContain('student,file,exercise,status,points,outOf,step1,hints,breaches,notes');
  expect(bad).toMatch(/^a,.*,failed,,,,,,"?Not graded/);
  expect(good).toMatch(/^'=1\+1,.*,graded,4,4,4,0,,$/);
  expect((await fabriclab(...args, at('b.labsnap'))).stderr).toContain('would replace');
});

it('verifies an exercise, and fails one that solves itself', async () => {
  const idle = labOf({ ...watch, solution: [{ do: 'rescan', host: 'h' }] });
  const at = scratch({ 'sound.lab.yaml': writeLab(labOf(watch)), 'idle.lab.yaml': writeLab(idle) });
  expect((await fabriclab('verify', at('sound.lab.yaml'))).code).toBe(0);
  const { code, stdout } = await fabriclab('verify', at('idle.lab.yaml'));
  expect([code, stdout]).toEqual([1, expect.stringContaining('It passes with nothing done.')]);
});
