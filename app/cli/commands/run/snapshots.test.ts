import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { readSnapshot } from '../../../../engine/snapshot/read.ts';
import { LAB_TEXT } from '../../../../engine/snapshot/testing/full-snapshot.ts';
import { scratch } from '../../../launcher/testing/scratch.ts';
import { fabriclabReading } from '../../testing/fabriclab.ts';

const fabriclab = (args, input = '') => fabriclabReading(Readable.from([Buffer.from(input)]), ...args);

async function figures(...args) {
  const report = JSON.parse((await fabriclab(['run', ...args, '--json'])).stdout);
  return { ...report, engine: { ...report.engine, cpuSeconds: 0 } };
}

async function saved() {
  const at = scratch({
    'a.lab.yaml': `${LAB_TEXT}timeline:\n  - { at: 300ms, do: migrate-vm, vm: vm1, to: new }\n`,
  });
  const [lab, file] = [at('a.lab.yaml'), at('a.labsnap')];
  const report = await figures(lab, '--until', '450ms', '--from', '130ms', '--seed', '9', '--snapshot', file);
  return { at, lab, file, report };
}

it('replays a snapshot to the figures and the very bytes of the run that made it', async () => {
  const { at, lab, file, report } = await saved();
  expect(await figures(lab, '--until', '450ms', '--from', '130ms', '--seed', '9')).toEqual(report);
  expect(await figures(file, '--replay', '--from', '130ms')).toEqual(report);
  await figures(file, '--replay', '--snapshot', at('b.labsnap'));
  expect(readFileSync(at('b.labsnap'))).toEqual(readFileSync(file));
  expect(readdirSync(at('.')).sort()).toEqual(['a.lab.yaml', 'a.labsnap', 'b.labsnap']);
});

it('goes on from the snapshot’s time, and finishes its migration', async () => {
  const { file, report } = await saved();
  const later = await figures(file, '--until', '+1s', '--snapshot', file);
  expect([report.vms.vm1.datastore, later.vms.vm1.datastore]).toEqual(['old', 'new']);
  expect([later.fromUs, later.untilUs]).toEqual([450_000, 1_450_000]);
  expect(later.events.slice(0, report.events.length)).toEqual(report.events);
  expect(readSnapshot(readFileSync(file), file).saved.log.map(({ action }) => action.do)).toEqual(['resume']);
});

it('replays, and says so, for an earlier time or another seed', async () => {
  const { lab, file } = await saved();
  expect((await fabriclab(['run', file, '--until', '200ms'])).stderr).toContain('replayed from power-on');
  expect(await figures(file, '--until', '460ms', '--seed', '2')).toEqual(
    await figures(lab, '--until', '460ms', '--seed', '2'),
  );
});

it('types at a snapshot’s console, and sweeps its lab', async () => {
  const { at, file } = await saved();
  const typed = await fabriclab(['console', file, 'sw', '--save', at('b.lab.yaml')], 'nsshow\n');
  expect([typed.code, typed.stdout]).toEqual([0, expect.stringContaining('entries')]);
  expect(readFileSync(at('b.lab.yaml'), 'utf8')).toContain('# the hypervisor');
  const swept = await fabriclab([
    'sweep',
    file,
    '--over',
    'queue-depth',
    '--values',
    '1',
    '--workers',
    '1',
    '--json',
  ]);
  expect(JSON.parse(swept.stdout)).toMatchObject({ lab: 'Half-way there', seed: 9 });
});

it('exits with 2 for bad input, and harms no file', async () => {
  const { at, lab, file } = await saved();
  writeFileSync(at('cut.labsnap'), readFileSync(file).subarray(0, 900));
  const cases = {
    'cut.labsnap: the snapshot is cut short': ['run', at('cut.labsnap'), '--until', '1s', '--snapshot', file],
    'would replace the lab itself': ['run', lab, '--until', '1s', '--snapshot', lab],
    'its folder does not exist': ['run', lab, '--until', '1s', '--snapshot', at('no/a.labsnap')],
    '--replay needs a snapshot': ['run', lab, '--until', '1s', '--replay'],
    'its own seed, 9': ['console', file, 'sw', '--seed', '1'],
  };
  const before = [readFileSync(lab), readFileSync(file)];
  for (const [reason, args] of Object.entries(cases))
    expect(await fabriclab(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(reason) });
  expect([readFileSync(lab), readFileSync(file)]).toEqual(before);
});
