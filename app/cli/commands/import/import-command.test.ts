import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { afterAll, describe, expect, it } from 'vitest';
import { expectedOf, host, sample, target } from '../../../../engine/formats/zoning/testing/files.ts';
import { readLab } from '../../../../engine/lab/read.ts';
import { fabriclabReading } from '../../testing/fabriclab.ts';

const folder = mkdtempSync(join(tmpdir(), 'fabriclab-import-'));
afterAll(() => rmSync(folder, { recursive: true }));

function fileOf(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const fabriclab = (args, input = '') => fabriclabReading(Readable.from([Buffer.from(input)]), ...args);

const CAPTURE = 'cfgshow-tabs.fos.txt';
const capture = fileOf('capture.txt', sample(CAPTURE));

describe('import', () => {
  it('converts, and reads the result from standard input', async () => {
    const { stdout } = await fabriclab(['import', capture, '--to', 'nxos', '--vsan', '12']);
    const back = JSON.parse((await fabriclab(['import', '-', '--json'], stdout)).stdout);
    expect(back).toMatchObject({ ...expectedOf(CAPTURE), format: 'nxos', fabrics: [{ vsan: 12 }] });
  });

  it('sums a file up, and warns by line without passing on control codes', async () => {
    const { stdout, stderr, code } = await fabriclab(
      ['import', '-'],
      `zonecreate z, ${host(1)}\nzoneadd z, "\u202ex"`,
    );
    expect(stdout).toMatch(/Fabric OS zoning\n {2}fabric: 0 aliases, 1 zone/);
    expect(stderr).toMatch(/^stdin:2: warning: left out "\\u202ex"/);
    expect(code).toBe(0);
  });

  it('makes a lab, and rehearses a change on it', async () => {
    const [lab, changed] = ['before', 'after'].map((name) => join(folder, `${name}.lab.yaml`));
    expect((await fabriclab(['import', capture, '--to', 'lab', '--out', lab])).stderr).toMatch(
      /guess: reef is an array/,
    );
    writeFileSync(lab, `# mine\n${readFileSync(lab, 'utf8')}`);
    await fabriclab(
      ['import', '-', '--into', lab, '--out', changed],
      'cfgremove HARBOR_FAB_A, z_tern\ncfgenable HARBOR_FAB_A',
    );
    const { workloads } = JSON.parse(
      (await fabriclab(['run', changed, '--until', '200ms', '--json'])).stdout,
    );
    expect([workloads.gull_reef.iops > 50, workloads.tern_reef.iops]).toEqual([true, 0]);
    expect(readFileSync(changed, 'utf8')).toMatch(/^# mine/);
  });

  it('adds workloads to a lab', async () => {
    const { stdout } = await fabriclab(
      ['import', '-', '--into', 'first-zone'],
      '[peck]\nrw=randread\nbs=8k\n',
    );
    expect(readLab(stdout, 'out').workloads.peck).toMatchObject({ blockBytes: 8192 });
  });

  it.skipIf(process.platform === 'win32')('includes only what is beside the file', async () => {
    mkdirSync(join(folder, 'jobs'));
    const outside = fileOf('outside.fio', 'bs=64k\n');
    fileOf('jobs/beside.fio', 'bs=8k\n');
    symlinkSync(outside, join(folder, 'jobs/link.fio'));
    const including = async (name) =>
      JSON.parse(
        (await fabriclab(['import', fileOf('jobs/job.fio', `[j]\nrw=read\ninclude ${name}\n`), '--json']))
          .stdout,
      );
    expect((await including('beside.fio')).workloads[0].blockBytes).toBe(8192);
    for (const name of ['../outside.fio', outside, 'link.fio']) {
      const { workloads, warnings } = await including(name);
      expect([workloads[0].blockBytes, warnings[0].line]).toEqual([4096, 3]);
    }
  });

  it.each([
    [[join(folder, 'absent')], /no such file/],
    [[folder], /it is a folder/],
    [[capture, '--out', capture], /would overwrite/],
    [[capture, '--replace'], /--replace needs zoning and --into/],
    [[capture, '--to', 'fos', '--fabric', 'b'], /no fabric b/],
    [
      [fileOf('one.txt', `zonecreate z, ${target(1)}`), '--into', 'path-failover'],
      /several fabrics; choose "--switch/,
    ],
  ])('refuses %j', async (args, cause) => {
    expect(await fabriclab(['import', ...args])).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  });
});
