// People's scripts rely on these flags and JSON keys. A release may add to the files in pinned/, with `vitest -u`,
// but must never rename or remove a line of them.
import { readFileSync } from 'node:fs';
import { afterAll, expect, it, vi } from 'vitest';
import { judge } from '../../engine/analysis/reproduce/claim.ts';
import { EXPERIMENTS } from '../../engine/analysis/reproduce/experiments.ts';
import { JobPool } from '../../engine/jobs/job-pool.ts';
import { runJob } from '../../engine/jobs/jobs.ts';
import { writeLab } from '../../engine/lab/write.ts';
import { labFrom, simple } from '../../engine/testing/bench.ts';
import { scratch } from '../launcher/testing/scratch.ts';
import { programFor } from './program.ts';
import { fabriclab } from './testing/fabriclab.ts';

it('keeps its commands, arguments and flags', async () => {
  const lines = programFor({}).commands.flatMap((command) => [
    `${command.name()} ${command.usage()}`,
    ...command.options.map(({ flags, argChoices = [], mandatory }) =>
      [command.name(), flags, ...argChoices, ...(mandatory ? ['(required)'] : [])].join(' '),
    ),
  ]);
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('pinned/flags.txt');
});

// Jobs run here, since threads are slow to start, and the reports' long experiments are left out.
const jobs = vi.spyOn(JobPool.prototype, 'run').mockImplementation(async (job) => {
  if (job.kind !== 'experiment') return runJob(job);
  const { claims } = EXPERIMENTS.find(({ id }) => id === job.id);
  return { claims: claims.map((claim) => judge(claim, { value: claim.published, note: 'A note.' })) };
});
afterAll(() => jobs.mockRestore());

const PLAIN = simple({ workload: { rateIops: 200 }, array: { serviceUs: 2000 } });

/** Something of every kind that has figures. */
const FULL = {
  ...PLAIN,
  devices: { ...PLAIN.devices, e: { model: 'ideal-converged-switch' } },
  links: [...PLAIN.links, { ends: ['h:p1', 'e:e1/1'] }, { ends: ['a:p1', 'e:e1/2'] }],
  volumes: { ...PLAIN.volumes, u: PLAIN.volumes.v, x: { ...PLAIN.volumes.v, hosts: [] } },
  vms: { m: { host: 'h', datastore: 'v', diskGib: 10 } },
  workloads: {
    w: { host: 'h', volume: 'v', transaction: { cpuUs: 100, reads: 1, redoBytes: 512 } },
    i: { host: 'h', volume: 'x' },
  },
  lan: { l: { from: 'h:p1', to: 'a:p1', mbPerSec: 1 } },
  timeline: [{ at: '150ms', do: 'migrate-vm', vm: 'm', to: 'u' }],
  exercise: { steps: [{ title: 'Wait', checks: [{ check: 'running', workload: 'w' }] }] },
};

const ZONING = `alicreate "h", "10:00:00:00:c9:00:00:01"
zonecreate "z", "h; undefined_name"
cfgcreate "c", "z"
cfgenable "c"
`;

/** Names in these labs are one letter long, or a port's or a flow's, and no key is. */
const isName = (key) => key.length === 1 || key.includes(':');

function keysOf(value, path) {
  if (Array.isArray(value) && value.length > 0) return value.flatMap((each) => keysOf(each, `${path}[]`));
  if (Array.isArray(value)) return [`${path}[]`];
  if (typeof value !== 'object' || value === null || Object.keys(value).length === 0) return [path];
  return Object.entries(value).flatMap(([key, each]) => keysOf(each, `${path}.${isName(key) ? '*' : key}`));
}

it('keeps its JSON keys', async () => {
  const at = scratch({
    full: writeLab(labFrom(FULL)),
    plain: writeLab(labFrom(PLAIN)),
    zoning: ZONING,
    fio: '[job]\nrw=read\nruntime=1\nthinktime=1\n',
    class: 'Student A\n',
  });
  const runs = [
    ['labs'],
    ['run', at('full'), '--until', '200ms', '--snapshot', at('run.labsnap')],
    ['check', at('full')],
    ['sweep', at('plain'), '--values', '50', '--protocol', 'fcp,nvme-fc,smb'],
    ['reproduce'],
    ['import', at('zoning')],
    ['import', at('fio')],
    ['verify', at('full')],
    ['break-fix', at('plain'), '--list'],
    ['break-fix', at('plain'), '--students', at('class'), '--out', at('tickets')],
    ['grade', at('run.labsnap'), '--exercise', at('full')],
  ];
  const keys = [];
  for (const args of runs) {
    const { stdout, stderr } = await fabriclab(...args, '--json');
    expect(stdout, stderr).toMatch(/^\{/);
    keys.push(...keysOf(JSON.parse(stdout), `${args[0]} `));
  }
  await fabriclab('export', at('run.labsnap'), '--to', at('tables.json'));
  keys.push(...keysOf(JSON.parse(readFileSync(at('tables.json'), 'utf8')), 'export '));
  await expect(`${[...new Set(keys)].sort().join('\n')}\n`).toMatchFileSnapshot('pinned/json-keys.txt');
});
