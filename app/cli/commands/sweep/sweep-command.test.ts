import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { writeLab } from '../../../../engine/lab/write.ts';
import { expectWithin, labFrom, simple } from '../../../../engine/testing/bench.ts';
import { fabriclab } from '../../testing/fabriclab.ts';

const folder = mkdtempSync(join(tmpdir(), 'fabriclab-sweep-'));
afterAll(() => rmSync(folder, { recursive: true }));

const file = join(folder, 'cpu.lab.yaml');
const array = { cores: 2, scsiCpuUs: 50, nvmeCpuUs: 25, variationPercent: 30 };
writeFileSync(file, writeLab(labFrom(simple({ workload: { outstanding: 32 }, array }))));

const sweep = (...args) => fabriclab('sweep', ...args);

test('the JSON is the same on any number of workers', async () => {
  const args = [file, '--values', '50', '--protocol', 'fcp,nvme-fc', '--json', '--workers'];
  const { stdout } = await sweep(...args, '1');
  expect((await sweep(...args, '2')).stdout).toBe(stdout);
  const rates = JSON.parse(stdout).series.flatMap(({ points }) => points.map(({ iops }) => iops));
  for (const [at, iops] of [20e3, 40e3, 40e3, 80e3].entries()) expectWithin(rates[at], iops, 2);
}, 60_000);

test('the table names the bottleneck, and a protocol that could not run', async () => {
  const { stdout, code } = await sweep(file, '--over', 'protocol', '--values', 'fcp,smb', '--workers', '1');
  expect(code).toBe(0);
  expect(stdout).toMatch(/FCP .* 100% +Array CPU/);
  expect(stdout).toContain('SMB could not run');
}, 60_000);

test.each([
  [['--over', 'colour'], /queue-depth/],
  [['--values', '200'], /200.*1 to 100/],
  [['--protocol', 'ftp'], /no protocol.*ftp/],
  [['--preset', 'fast'], /oracle-80-20/],
  [['--workers', '0'], /--workers/],
])('%j is bad input', async (args, message) => {
  expect(await sweep(file, ...args)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
