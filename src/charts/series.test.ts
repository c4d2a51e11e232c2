import { expect, test } from 'vitest';
import { annotationsIn, mergeMarks } from './annotations.ts';
import { chooseWorkloads, protocolAt, sampleAt, stretches, visibleSpan, workloadSeries } from './series.ts';
import { trailOf } from './trails.ts';

const figures = (completed, mean = 0) => ({
  completed,
  iops: completed * 10,
  latencyUs: { mean, p99: 2 * mean },
});
const sample = (at, workloads) => ({ fromUs: at * 1e5, untilUs: (at + 1) * 1e5, workloads });
const move = (phase, from, to, startUs, endUs) => ({ vm: 'vm1', phase, from, to, startUs, endUs });
const view = (migrations, protocol) => ({
  lab: {
    workloads: { io: { vm: 'vm1' } },
    volumes: { old: { protocol: 'fcp' }, new: { protocol: 'nvme-fc' } },
  },
  workloads: { io: { protocol } },
  migrations,
});

test('the time axis grows with a young run, then slides', () => {
  expect(visibleSpan(2e6, 30e6)).toEqual([0, 10e6]);
  expect(visibleSpan(20e6, 30e6)).toEqual([0, 20e6]);
  expect(visibleSpan(45e6, 30e6)).toEqual([15e6, 45e6]);
  expect(visibleSpan(45e6, Infinity)).toEqual([0, 45e6]);
});

test('the cursor reads the sample that it is in, or the last', () => {
  const history = [0, 1, 2].map((at) => sample(at, {}));
  expect(sampleAt(history, 150_000)).toBe(history[1]);
  expect(sampleAt(history, 9e6)).toBe(history[2]);
});

test("a VM's protocol changes at each switch-over, and not at a cancelled one", () => {
  const there = view(
    [
      move('cancelled', 'old', 'new', 1, 2),
      move('done', 'old', 'new', 3, 5),
      move('done', 'new', 'old', 7, 9),
    ],
    'fcp',
  );
  expect([2, 4, 6, 8, 10].map((atUs) => protocolAt(there, 'io', atUs))).toEqual([
    'fcp',
    'fcp',
    'nvme-fc',
    'nvme-fc',
    'fcp',
  ]);
});

test('a sample with no completion is a gap in the trail, not a zero', () => {
  const there = view([move('done', 'old', 'new', 0, 1e5)], 'nvme-fc');
  const samples = [figures(5, 1000), figures(9, 400), figures(0)].map((io, at) => sample(at, { io }));
  const [series] = workloadSeries(there, ['io'], samples);
  expect(stretches(series.points).map(({ protocol }) => protocol)).toEqual(['fcp', 'nvme-fc']);
  const trail = trailOf(there, series, 'p99');
  expect(trail.points.map(({ latencyUs }) => latencyUs)).toEqual([2000, 800]);
  expect(trail.present).toBeUndefined();
});

test('of many workloads, the selected one and the busiest are drawn', () => {
  const names = [...'abcdefghijkl'];
  const samples = [sample(0, Object.fromEntries(names.map((name, at) => [name, figures(4 ** at)])))];
  expect(chooseWorkloads(names, samples, new Set(['b'])).join('')).toBe('bfghijkl');
});

test('a migration is a band with its own marks, in place of its action', () => {
  const events = [
    { atUs: 5, kind: 'action', subject: 'io', text: 'Too early' },
    { atUs: 20, kind: 'action', subject: 'vm1', text: 'Migrate vm1' },
    { atUs: 25, kind: 'action', subject: 'io', text: 'Stop io' },
  ];
  const { marks, bands } = annotationsIn([10, 50], 50, events, [move('done', 'old', 'new', 20, 30)]);
  expect(marks.map(({ text }) => text)).toEqual(['Copy vm1', 'Stop io', 'Switch-over']);
  expect(bands).toEqual([[20, 30]]);
  expect(mergeMarks(marks, 6).map(({ text }) => text)).toEqual(['Stop io (+1)', 'Switch-over']);
});
