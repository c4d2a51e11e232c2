import { describe, expect, it } from 'vitest';
import {
  ARRAY,
  Bench,
  bundledLab,
  expectWithin,
  HOST,
  SWITCH,
  start,
  startBundled,
} from '../testing/bench.ts';

const DISK_BYTES = 2 ** 28;

function twoArrays({ guest = {}, target = {}, destination = {} } = {}) {
  return start({
    devices: { h: HOST, s: SWITCH, a: ARRAY, b: { ...ARRAY, ...target } },
    links: [{ ends: ['h:p0', 's:0'] }, { ends: ['a:p0', 's:1'] }, { ends: ['b:p0', 's:2'] }],
    zones: { z: ['h:p0', 'a:p0', 'b:p0'] },
    volumes: {
      old: { array: 'a', protocol: 'fcp', gib: 1, hosts: ['h'] },
      new: { array: 'b', protocol: 'nvme-fc', gib: 1, hosts: ['h'], ...destination },
    },
    vms: { vm: { host: 'h', datastore: 'old', diskGib: 0.25 } },
    workloads: { w: { vm: 'vm', outstanding: 8, ...guest } },
  }).run('20ms');
}

const migrate = (lab) => lab.do('migrate-vm', { vm: 'vm', to: 'new' });
const bytesOver = (mbPerSec, figures) => Math.round(mbPerSec * (figures.untilUs - figures.fromUs));

function expectOnSource(lab, phase) {
  expect(lab.view.migrations.at(-1).phase).toBe(phase);
  const { workloads, ports, vms } = lab.run('20ms').measure('20ms');
  expect(vms.vm.datastore).toBe('old');
  expect(workloads.w.iops).toBeGreaterThan(70_000);
  expect(ports['b:p0'].rxMbPerSec).toBe(0);
  expect(lab.failed()).toBe(0);
  lab.expectConserved();
}

describe('a migration', () => {
  it('reads and writes the disk exactly once, outside the workloads’ figures', () => {
    const figures = migrate(twoArrays({ guest: { running: false } })).measure('300ms');
    expect(bytesOver(figures.ports['a:p0'].txMbPerSec, figures)).toBe(DISK_BYTES);
    expect(bytesOver(figures.ports['b:p0'].rxMbPerSec, figures)).toBe(DISK_BYTES);
    expect(figures.total.completed).toBe(0);
    expect(figures.vms.vm.datastore).toBe('new');
  });

  it('mirrors the guest writes that fall in the part already copied', () => {
    const lab = twoArrays({ guest: { readPercent: 0, outstanding: 1000, rateIops: 50_000 } });
    migrate(lab).run('300ms');
    const { mirroredWrites, during, stunUs } = lab.view.migrations[0];
    // Of eight batches, 0 to 7 lie behind the copy; a write to the one in transit waits, and is then mirrored too.
    expectWithin(mirroredWrites / during.completed, 4.5 / 8, 8);
    expect(stunUs).toBeGreaterThanOrEqual(10_000);
    expect(stunUs).toBeLessThan(12_000);
    expect(lab.failed()).toBe(0);
  });

  it('holds a mirrored write until the slower side has it', () => {
    const lab = twoArrays({ guest: { readPercent: 0 }, target: { serviceUs: 3000 } });
    const { breakdownUs } = migrate(lab).run('300ms').measure('50ms').workloads.w;
    expect(lab.view.migrations[0].phase).toBe('copying');
    expect(breakdownUs.hostQueue).toBeGreaterThan(1500);
  });

  it.each(['1ms', '40ms'])('can be cancelled after %s, and tried again', (after) => {
    const lab = migrate(twoArrays({ guest: { readPercent: 50 } })).run(after);
    expectOnSource(lab.do('cancel-migration', { vm: 'vm' }), 'cancelled');
    expect(lab.sim.audit().migrationIos).toBe(0);
    expect(migrate(lab).run('300ms').view.lab.vms.vm.datastore).toBe('new');
  });

  it('fails cleanly when it loses its destination', () => {
    const lab = migrate(twoArrays({ guest: { readPercent: 50 } })).run('40ms');
    expectOnSource(lab.do('link-down', { port: 'b:p0' }).run('5ms'), 'failed');
    expect(lab.view.migrations[0].reason).toBe('h lost every path to new');
    expect(lab.sim.audit().migrationIos).toBe(0);
  });

  it('fails cleanly when its destination is unmapped', () => {
    const lab = migrate(twoArrays({ guest: { readPercent: 50 } })).run('40ms');
    expectOnSource(lab.do('set-volume', { volume: 'new', hosts: [] }).run('5ms'), 'failed');
    expect(lab.view.migrations[0].reason).toBe('new is no longer mapped to h');
  });

  it('fails cleanly when its destination fills', () => {
    const lab = migrate(twoArrays({ guest: { readPercent: 50 } })).run('40ms');
    expectOnSource(lab.do('set-volume', { volume: 'new', full: true }).run('5ms'), 'failed');
  });

  it.each([
    [{ hosts: [] }, 'b does not map new to h'],
    [{ gib: 0.1 }, 'vm needs 0.25 GiB, and new has 0.1 GiB free'],
  ])('is refused, with its reason, for %o', (destination, reason) => {
    const lab = twoArrays({ destination });
    expect(lab.sim.checkMigration('vm', 'new').filter(({ passed }) => !passed)).toHaveLength(1);
    expect(() => migrate(lab)).toThrow(reason);
    expect(lab.view.migrations).toEqual([]);
    expect(lab.texts('action')).toEqual([]);
  });
});

it('a migration timed at power-on waits for the logins', () => {
  const lab = bundledLab('vm-migration');
  const bench = new Bench({
    ...lab,
    timeline: [{ at: '0s', do: 'migrate-vm', vm: 'VM21', to: 'NVMe200' }],
  }).run('100ms');
  expect(bench.texts('refused')).toEqual([]);
  expect(bench.view.migrations).toMatchObject([{ phase: 'copying', startUs: 5000 }]);
});

describe('the vm-migration lab', () => {
  it.each([1, 2, 3])("gives the report's figures with seed %i", (seed) => {
    const lab = startBundled('vm-migration', { seed, assertions: seed === 1 }).run('100ms');
    const before = lab.measure('500ms').workloads['VM21-io'];
    expectWithin(before.mbPerSec, 250, 10);
    expectWithin(before.latencyUs.mean, 1000, 10);
    const during = lab.do('migrate-vm', { vm: 'VM21', to: 'NVMe200' }).run('500ms').measure('500ms')
      .workloads['VM21-io'];
    expect(during.mbPerSec).toBeLessThan(0.8 * before.mbPerSec);
    expect(during.mbPerSec).toBeGreaterThan(0.3 * before.mbPerSec);
    const after = lab.run('3.5s').measure('300ms');
    expect(after.vms.VM21.datastore).toBe('NVMe200');
    expectWithin(after.workloads['VM21-io'].mbPerSec, 590, 10);
    expect(lab.failed()).toBe(0);
  });
});

it('leaves the quiet warm-up of a resumed run out of what a migration is compared with', () => {
  const lab = twoArrays({ guest: { rateIops: 10_000 } }).run('400ms');
  lab.sim.apply({ do: 'resume' });
  migrate(lab.run('50ms'));
  expectWithin(lab.view.migrations[0].before.iops, 10_000, 3);
});
