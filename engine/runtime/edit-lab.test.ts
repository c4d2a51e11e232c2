import { describe, expect, it } from 'vitest';
import { withModel } from '../editor/change-model.ts';
import { editTo } from '../editor/edit.ts';
import {
  Bench,
  expectWithin,
  HOST,
  SWITCH,
  simple,
  start,
  startBundled,
  twoSwitches,
} from '../testing/bench.ts';
import { checkResume, checkSaveAndUndo, checkTransformation } from '../testing/random-edits.ts';
import { seeds } from '../testing/random-fabric.ts';

const PACED = { workload: { rateIops: 1000, outstanding: 4 } };

it.each(seeds(1, 8))('a running lab can be edited into any other, and back: seed %i', checkTransformation);
it.each(seeds(1, 8))(
  'an edited lab saves unchanged, and undoing everything restores the first: seed %i',
  checkSaveAndUndo,
);
it.each(seeds(1, 6))('a resumed run equals a replay of its log: seed %i', checkResume);

describe('editing a running lab', () => {
  it('adds a host, its cable and its work without touching the traffic that is there', () => {
    const [edited, untouched] = [0, 1].map(() => start(simple(PACED)).run('100ms'));
    edited.do('edit-lab', {
      devices: { g: HOST, t: SWITCH, b: { model: 'ideal-array' } },
      links: { 'g:p0': { ends: ['g:p0', 't:0'] }, 'b:p0': { ends: ['b:p0', 't:1'] } },
      volumes: { u: { array: 'b', protocol: 'nvme-fc', gib: 1, hosts: ['g'] } },
      workloads: { x: { host: 'g', volume: 'u', rateIops: 500 } },
      zoning: [{ switches: ['t'], defaultZone: 'allow' }],
    });
    const [{ workloads }, alone] = [edited, untouched].map((bench) => bench.run('20ms').measure('1s'));
    expect(workloads.x.completed).toBe(500);
    expect(workloads.w).toEqual(alone.workloads.w);
  });

  it('keeps the WWPN of a removed host in its zone, as a real switch does', () => {
    const bench = start(simple(PACED)).run('20ms');
    const { wwpn } = bench.view.nPorts['h:p0'];
    bench.do('edit-lab', {
      devices: { h: null },
      links: { 'h:p0': null },
      workloads: { w: null },
      volumes: { v: { hosts: null } },
    });
    expect(bench.sim.labToSave().zoning[0].zones.z).toEqual([wwpn, 'a:p0']);
  });

  it('gives a device the same WWPNs under another name, by its serial', () => {
    const wwpnOf = (lab, id) => start(lab).view.nPorts[id].wwpn;
    const renamed = {
      devices: { g: { ...HOST, serial: 'h' }, s: SWITCH },
      links: [{ ends: ['g:p0', 's:0'] }],
    };
    expect(wwpnOf(renamed, 'g:p0')).toBe(wwpnOf(simple(), 'h:p0'));
  });

  it.each([
    [{ volumes: { v: null } }, 'no volume named v'],
    [{ devices: { x: { model: 'toaster' } } }, 'unknown model toaster'],
    [{ links: { 'h:p1': { ends: ['h:p1', 's:0'] } } }, 's:0'],
    [{ workloads: { w: null } }, 'in the timeline, no workload named w'],
    [JSON.parse('{ "devices": { "s": { "config": { "__proto__": "x" } } } }'), 'reserved'],
  ])('refuses %j and changes nothing', (edit, reason) => {
    const bench = start(
      simple({ ...PACED, timeline: [{ at: '1s', do: 'stop-workload', workload: 'w' }] }),
    ).run('5ms');
    const before = bench.view;
    expect(() => bench.do('edit-lab', edit)).toThrow(reason);
    expect(bench.view).toEqual(before);
  });

  it('runs a timeline that builds on its own edits, and one that is changed on the way', () => {
    const timeline = [
      { at: '100ms', do: 'edit-lab', workloads: { x: { host: 'h', volume: 'v', rateIops: 1000 } } },
      { at: '300ms', do: 'stop-workload', workload: 'x' },
    ];
    const bench = start(simple({ ...PACED, timeline }));
    bench.sim.startMeasuring();
    bench.run('150ms').do('edit-lab', { timeline: [timeline[0], { ...timeline[1], at: '200ms' }] });
    expectWithin(bench.run('350ms').sim.measured().workloads.x.completed, 100, 1.5);
    expect(Object.keys(bench.sim.labToSave().workloads)).toEqual(['w']);
  });
});

describe('a migration', () => {
  const migrating = () => {
    const lab = twoSwitches({ link: { gbps: 8 } });
    lab.volumes.u = lab.volumes.v;
    lab.vms = { vm: { host: 'h', datastore: 'v', diskGib: 0.25 } };
    lab.workloads = { w: { vm: 'vm', rateIops: 100 } };
    return start(lab).run('20ms').do('migrate-vm', { vm: 'vm', to: 'u' }).run('200ms');
  };

  it('goes on from where a saved run left it, losing at most its 32 MiB batch', () => {
    const straight = migrating();
    const resumed = new Bench(straight.sim.save());
    const [first, second] = [straight, resumed].map((bench) => bench.run('1s').view.migrations[0]);
    expect(resumed.sim.labToSave().vms.vm.datastore).toBe('u');
    const batchUs = 2 ** 25 / 800;
    expect(second.endUs - first.endUs).toBeGreaterThan(-1000);
    expect(second.endUs - first.endUs).toBeLessThan(batchUs * 1.1);
  });

  it('is cancelled by Undo, started again by Redo, and shields its VM from edits', () => {
    const bench = migrating();
    expect(() => bench.do('edit-lab', { volumes: { u: null } })).toThrow('vm is migrating to u');
    expect(bench.do('undo').view.migrations[0].phase).toBe('cancelled');
    expect(bench.do('redo').run('1s').view.lab.vms.vm.datastore).toBe('u');
    expect(bench.do('undo').view.lab.vms.vm.datastore).toBe('v');
  });
});

it('keeps a port channel whose two switches are remade one at a time', () => {
  const bench = startBundled('flexpod');
  for (const workload of Object.keys(bench.view.workloads)) bench.do('stop-workload', { workload });
  const paths = () =>
    bench
      .run('150ms')
      .view.paths.flatMap(({ id, state }) => (state === 'dead' ? [] : id))
      .sort();
  const before = paths();
  for (const name of ['nexus-b', 'nexus-a']) {
    bench.sim.apply(
      editTo(bench.view.lab, withModel(bench.view.lab, name, 'ideal-converged-switch'), 'Model'),
    );
    expect(paths()).toEqual(before);
  }
});
