import { expect, test } from 'vitest';
import { datastoresFor } from './datastores.ts';
import { changePercent, formatChange, justEnded, recentCopyMbPerSec, timeLeftUs } from './progress.ts';

const copying = {
  vm: 'vm1',
  to: 'new',
  phase: 'copying',
  startUs: 50_000,
  totalBytes: 2 ** 31,
  copiedBytes: 2 ** 31 - 1e9,
};

test('1,000 MB at 500 MB/s leaves two seconds; a stalled copy has no estimate', () => {
  const history = [100, 400, 600].map((copyMbPerSec, at) => ({
    fromUs: at * 1e5,
    vms: { vm1: { migration: { copyMbPerSec } } },
  }));
  expect(timeLeftUs(copying, recentCopyMbPerSec(history, copying))).toBe(2e6);
  expect(timeLeftUs(copying, 0)).toBeUndefined();
});

test('a change is relative to before, and there is none from zero', () => {
  expect(formatChange(changePercent(250, 590))).toBe('+136%');
  expect(formatChange(changePercent(1000, 440))).toBe('−56%');
  expect(changePercent(0, 590)).toBeUndefined();
});

test('an ending is noticed once, even if its start was never seen', () => {
  const done = { ...copying, phase: 'done', endUs: 9e6 };
  expect(justEnded([copying], [done])).toBe(done);
  expect(justEnded([], [done])).toBe(done);
  expect(justEnded([done], [{ ...done }])).toBeUndefined();
  expect(justEnded([], [copying])).toBeUndefined();
});

test("free space counts disks and copies on their way; paths are the host's live ones", () => {
  const volume = { array: 'flash', protocol: 'fcp', gib: 10 };
  const path = (host, state) => ({ host, volume: 'new', state });
  const view = {
    lab: {
      volumes: { new: volume, old: volume },
      vms: {
        vm1: { host: 'a', datastore: 'old', diskGib: 2 },
        vm2: { host: 'a', datastore: 'old', diskGib: 3 },
      },
    },
    paths: [path('a', 'optimized'), path('a', 'non-optimized'), path('a', 'dead'), path('b', 'optimized')],
    migrations: [copying],
  };
  expect(datastoresFor(view, 'vm2')).toMatchObject([
    { name: 'old', current: true, freeGib: 5, paths: 0 },
    { name: 'new', current: false, freeGib: 8, paths: 2 },
  ]);
});
