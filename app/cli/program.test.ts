import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { largeLab, SMALL_LAB } from '../../engine/lab/testing/labs.ts';
import { launch } from '../launcher/launch.ts';
import { labsFolder, packageRoot } from '../launcher/paths.ts';
import { fabriclab } from './testing/fabriclab.ts';

vi.mock('../launcher/launch.ts', () => ({ launch: vi.fn() }));

const folder = mkdtempSync(join(tmpdir(), 'fabriclab-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));
beforeEach(() => vi.mocked(launch).mockReset());

function labFile(name, text) {
  const file = join(folder, `${name}.lab.yaml`);
  writeFileSync(file, text);
  return file;
}

const runJson = async (...args) => JSON.parse((await fabriclab('run', ...args, '--json')).stdout);
const small = labFile('small', SMALL_LAB);
const broken = labFile('broken', SMALL_LAB.replace('[db1:p0', '[db1:p9').replace('gib: 100', 'gib: lots'));

describe('labs', () => {
  it('lists every file in the labs folder', async () => {
    const files = readdirSync(labsFolder()).filter((file) => file.endsWith('.lab.yaml'));
    const { labs } = JSON.parse((await fabriclab('labs', '--json')).stdout);
    expect(labs.map(({ name }) => `${name}.lab.yaml`).sort()).toEqual(files.sort());
    expect((await fabriclab('labs')).stdout).toMatch(/first-zone +Your first zone/);
  });
});

describe('open', () => {
  it('passes on a bundled lab’s file, or none', async () => {
    await fabriclab('open', 'first-zone', '--browser');
    await fabriclab('open');
    expect(vi.mocked(launch).mock.calls).toEqual([
      [{ labFile: join(labsFolder(), 'first-zone.lab.yaml'), browser: true }],
      [{ labFile: undefined, browser: false }],
    ]);
  });

  it('lists a bad lab’s problems and opens nothing', async () => {
    const { code, stderr } = await fabriclab('open', broken);
    expect(code).toBe(2);
    expect(stderr).toContain(`${broken}:9: no port p9 on db1; it has p0 to p7\n${broken}:15: `);
    expect(launch).not.toHaveBeenCalled();
  });

  it('reports any other failure in a line, with exit code 1', async () => {
    vi.mocked(launch).mockRejectedValueOnce(new Error('the window closed'));
    expect(await fabriclab('open')).toEqual({
      code: 1,
      stdout: '',
      stderr: 'fabriclab: the window closed\n',
    });
  });
});

describe('run', () => {
  it('prints figures for the chosen period that obey Little’s law', async () => {
    const report = await runJson(small, '--until', '200ms', '--from', '100ms');
    const { iops, mbPerSec, completed, latencyUs } = report.workloads.scan;
    expect(iops * 0.1).toBeCloseTo(completed, 6);
    expect(mbPerSec).toBeCloseTo((iops * 65_536) / 1e6, 6);
    expect((iops * latencyUs.mean) / 1e6 / 8).toBeCloseTo(1, 1);
    expect(report.ports['db1:p0'].rxMbPerSec / mbPerSec).toBeCloseTo(1, 1);
    expect(report.vms.vm1.datastore).toBe('old');
    expect(report.engine.ios).toBeGreaterThan(completed);
    expect(report.engine.cpuSeconds).toBeGreaterThan(0);
  });

  it('with no --until, runs for two seconds past the timeline or --from', async () => {
    const file = labFile('quiet', 'fabriclab: 1\ntimeline: [{ at: 1.5s, do: edit-lab, name: Later }]');
    expect(await runJson(file)).toMatchObject({ fromUs: 0, untilUs: 3.5e6 });
    expect(await runJson(file, '--from', '4s')).toMatchObject({ fromUs: 4e6, untilUs: 6e6 });
  });

  it('repeats itself for one seed, and not for another', async () => {
    const figures = async (seed) => {
      const report = await runJson('vm-migration', '--until', '80ms', '--seed', seed);
      return { ...report, engine: { ...report.engine, cpuSeconds: 0 } };
    };
    const first = await figures('7');
    expect(await figures('7')).toEqual(first);
    expect((await figures('8')).workloads).not.toEqual(first.workloads);
  });

  it('shows people the same figures, and a migration', async () => {
    const file = labFile(
      'move',
      SMALL_LAB.replace('diskGib: 2', 'diskGib: 0.01').replace('at: 1s', 'at: 60ms'),
    );
    const { iops } = (await runJson(file, '--until', '200ms')).workloads.scan;
    const { stdout, stderr, code } = await fabriclab('run', file, '--until', '200ms');
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(new RegExp(`scan +${Math.round(iops).toLocaleString('en-US')} `));
    expect(stdout).toMatch(/vm1 +new +migrated from old/);
  });

  it('says why a workload is idle', async () => {
    const { stdout, code } = await fabriclab('run', 'first-zone', '--until', '100ms');
    expect(code).toBe(0);
    expect(stdout).toMatch(/Idle at the end\n +oltp +.*zone/i);
  });

  it('lets no control code through from a lab or an argument', async () => {
    const file = labFile(
      'codes',
      SMALL_LAB.replace(/name: .*/, 'name: "a\\e[2Jb\\x9bc"').replace('scan:', '"s\\u202e":'),
    );
    const results = [
      await fabriclab('run', file, '--until', '1ms'),
      await fabriclab('run', file, '--until', '1ms', '--json'),
      await fabriclab('run', 'x\x1b[2J', '--until', '1ms'),
      await fabriclab('--\x1b[2J'),
    ];
    for (const { stdout, stderr } of results) {
      expect(stdout + stderr).toMatch(/\\u(001b|202e)/);
      expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    }
  });
});

describe('bad input', () => {
  const huge = labFile('huge', '');
  truncateSync(huge, 50_000_001);

  it.each([
    ['Usage: fabriclab', []],
    ['Did you mean run?', ['rnu']],

    ['unknown option', ['run', small, '--until', '1s', '--fast']],
    ['--until is 2; write a time', ['run', small, '--until', '2']],
    ['--until must be later than 0', ['run', small, '--until', '0s']],
    ['must be earlier than --until', ['run', small, '--until', '1s', '--from', '1000ms']],
    ['--seed is 1.5', ['run', small, '--until', '1s', '--seed', '1.5']],
    ['did you mean first-zone?', ['run', 'frist-zone', '--until', '1s']],
    [`did you mean ${small}?`, ['open', join(folder, 'small')]],
    ['it is a folder', ['open', folder]],
    ['the limit is 50 MB', ['open', huge]],
  ])('exits 2 and says: %s', async (message, args) => {
    expect(await fabriclab(...args)).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  it.each(['--help', '--version'])('does not include %s', async (flag) => {
    expect(await fabriclab(flag)).toMatchObject({ code: 0, stderr: '' });
  });
});

describe.skipIf(process.platform === 'win32')('in a pipeline', () => {
  const wide = labFile('wide', largeLab(600));
  const piped = (reader) => {
    const script = `{ "$0" --import tsx app/cli/main.ts run "$1" --until 1ms --json; echo "exit $?" >&2; } | ${reader}`;
    return spawnSync('sh', ['-c', script, process.execPath, wide], {
      cwd: packageRoot(),
      encoding: 'utf8',
      maxBuffer: 1e8,
    });
  };

  it('delivers all of a report that is larger than the pipe', () => {
    const { stdout, stderr } = piped('cat');
    expect(stdout.length).toBeGreaterThan(2 ** 17);
    expect(Object.keys(JSON.parse(stdout).ports)).toHaveLength(600);
    expect(stderr).toBe('exit 0\n');
  });

  it('stops quietly when the reader does', () => {
    expect(piped('head -c 1')).toMatchObject({ stdout: '{', stderr: 'exit 0\n' });
  });
});
