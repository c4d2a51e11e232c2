import { expect, it } from 'vitest';
import { Bench, expectWithin, labFrom, simple, start } from '../../testing/bench.ts';
import { plannedPhases, workloadActions } from './actions.ts';
import { labFromWorkloads } from './build-lab.ts';
import { readFio } from './fio/fio.ts';
import { readVdbench } from './vdbench/vdbench.ts';

const vdbench = (run) => readVdbench(`sd=a,lun=/dev/sdb\nwd=w,sd=a\nrd=r,wd=w,${run}`);
const spans = (imported, options) =>
  plannedPhases(imported, options).map(({ startSec, durationSec }) => [startSec, durationSec]);

it('builds a lab that runs each phase at its rate, and then stops', () => {
  const imported = readFio(
    '[global]\nruntime=1h\n[a]\nrate_iops=1000\nbs=8k\n[a]\nstonewall\nrw=write\nrate_iops=500\nfilename=/dev/nvme0n1',
  );
  const bench = new Bench(labFromWorkloads(imported, { longestPhaseSec: 0.4 }));
  const first = bench.run('200ms').measure('200ms').workloads;
  const second = bench.run('100ms').measure('200ms').workloads;
  expectWithin(first.a.mbPerSec, 8.192, 2);
  expectWithin(second['a-2'].iops, 500, 2);
  expect([first['a-2'].iops, second.a.iops, bench.run('200ms').measure('100ms').total.iops]).toEqual([
    0, 0, 0,
  ]);
  expect(bench.view.workloads['a-2'].protocol).toBe('nvme-fc');
});

it('adds to a running lab from now on, beside its own workloads and timeline', () => {
  const timeline = [{ at: '600ms', do: 'stop-workload', workload: 'w' }];
  const bench = start(simple({ workload: { rateIops: 100 }, timeline })).run('300ms');
  const actions = workloadActions(
    bench.view.lab,
    vdbench('iorate=(1000,2000)'),
    { host: 'h', volume: 'v' },
    300_000,
    { longestPhaseSec: 0.3 },
  );
  for (const action of actions) bench.sim.apply(action);
  expectWithin(bench.measure('300ms').total.iops, 1100, 2);
  expectWithin(bench.measure('300ms').total.iops, 2000, 2);
  expect(
    Object.entries(bench.run('100ms').view.workloads).map(([name, { status }]) => `${name} ${status}`),
  ).toEqual(['w stopped', 'w-2 stopped']);
});

it('stops for a pause, and can run in a VM', () => {
  const [action] = workloadActions(
    labFrom({}),
    vdbench('iorate=(5,5),elapsed=2,pause=1'),
    { vm: 'db' },
    1500,
  );
  expect(action.workloads.w).toMatchObject({ vm: 'db', rateIops: 5 });
  expect(action.timeline.map((entry) => `${entry.at} ${entry.do}`)).toEqual([
    '2001500us stop-workload',
    '3001500us start-workload',
    '5001500us stop-workload',
  ]);
});

it('shortens long stretches only, and keeps overlaps', () => {
  const imported = readFio('[a]\nruntime=100\n[b]\nstartdelay=1\nruntime=50\n[c]\nstonewall');
  expect(spans(imported, { longestPhaseSec: 5 })).toEqual([
    [0, 11],
    [1, 5],
    [11, null],
  ]);
});

it('runs a curve’s points only when it is told the peak', () => {
  const imported = vdbench('iorate=curve,curve=(10,50),forthreads=(1,2)');
  expect(spans(imported)).toEqual([
    [0, 30],
    [30, 30],
  ]);
  const rates = plannedPhases(imported, { peakIops: 8000 }).map(({ workloads }) => workloads[0].rateIops);
  expect(rates).toEqual([null, 800, 4000, null, 800, 4000]);
});
