import { describe, expect, it, vi } from 'vitest';
import { judge } from '../../../../engine/analysis/reproduce/claim.ts';
import { EXPERIMENTS, runExperiment } from '../../../../engine/analysis/reproduce/experiments.ts';
import { JobPool } from '../../../../engine/jobs/job-pool.ts';
import { loadLab } from '../../../files/lab-files.ts';
import { runCommandLine } from '../../program.ts';

async function reproduce(...args) {
  const result = { stdout: '', stderr: '' };
  const output = (name) => ({ write: (text) => (result[name] += text), columns: 300 });
  const terminal = { stdout: output('stdout'), stderr: output('stderr'), env: {} };
  const code = await runCommandLine(['reproduce', ...args], terminal);
  return { ...result, code };
}

/** Every experiment reads what `read` says, and the last to start finishes first. */
async function withReadings(read, ...args) {
  let waitMs = EXPERIMENTS.length;
  const run = vi.spyOn(JobPool.prototype, 'run').mockImplementation(({ id }) => {
    const stated = EXPERIMENTS.find((each) => each.id === id).claims;
    const claims = stated.map((claim) => judge(claim, { value: read(claim) }));
    return new Promise((resolve) => setTimeout(resolve, waitMs--, { id, claims, curves: [] }));
  });
  try {
    return { ...(await reproduce(...args)), jobs: run.mock.calls.length };
  } finally {
    run.mockRestore();
  }
}

const exact = ({ published }) => published;
const idsIn = (stdout) => JSON.parse(stdout).claims.map(({ id }) => id);
const range = (letter, count) => Array.from({ length: count }, (_, index) => `${letter}${index + 1}`);

describe('reproduce', () => {
  it('prints what the experiment gives on that seed', { timeout: 120_000 }, async () => {
    const { id, lab } = EXPERIMENTS.find(({ claims }) => claims[0].id === 'A11');
    const { stdout, code } = await reproduce('--only', 'A11', '--seed', '7', '--workers', '1', '--json');
    expect(JSON.parse(stdout)).toEqual({ claims: runExperiment(id, loadLab(lab).lab, 7).claims });
    expect(code).toBe(0);
  });

  it('lists all 41 claims in order, whichever finishes first', async () => {
    const { stdout, code } = await withReadings(exact, '--json');
    expect(idsIn(stdout)).toEqual([...range('A', 16), ...range('B', 8), ...range('C', 10), ...range('D', 7)]);
    expect(code).toBe(0);
  });

  it('runs only what the chosen claims need', async () => {
    const { stdout, jobs } = await withReadings(exact, '--only', 'd, B1', '--json');
    expect(idsIn(stdout)).toEqual(['B1', ...range('D', 7)]);
    expect(jobs).toBe(2);
  });

  it('shows a miss with its reason, and exits with 1', async () => {
    const read = (claim) => (claim.id === 'A1' ? 40 : claim.published);
    const { stdout, stderr, code } = await withReadings(read, '--only', 'A1,A2,A11');
    expect(stdout).toMatch(/A1 +53% +40% +missed +fitted .*\n +It is not within 5 points/);
    expect(stdout).toContain('3 claims on seed 1: 1 met (1 fitted, 0 emergent), 1 missed, 1 illustrative.');
    expect(stdout).toMatch(/not a prediction.*\n.*Absolute IOPS are estimates/);
    expect([code, stderr]).toEqual([1, 'fabriclab: the simulation misses A1\n']);
  });

  it.each([
    ['--only', 'A17'],
    ['--only', ''],
    ['--seed', '1.5'],
    ['--workers', '0'],
  ])('refuses %s "%s"', async (option, value) => {
    expect(await reproduce(option, value)).toEqual({
      stdout: '',
      stderr: expect.stringContaining(option),
      code: 2,
    });
  });
});
