import { describe, expect, it } from 'vitest';
import { Bench, simple, start } from '../../../testing/bench.ts';
import { labFromZoning, zoningActions } from '../../import.ts';
import { host, read, SAMPLES, sample, target } from '../testing/files.ts';

const statuses = (bench) =>
  Object.fromEntries(Object.entries(bench.view.workloads).map(([name, { status }]) => [name, status]));
const reachable = (bench) =>
  [...new Set(bench.view.paths.filter(({ state }) => state !== 'dead').map(({ host }) => host))].sort();
const placeOf = (lab, wwpn) => lab.links.find(({ ends }) => lab.ports[ends[0]]?.wwpn === wwpn).ends[1];

function apply(bench, imported, options) {
  const { view } = bench;
  const fabric = view.fabrics.find(({ nPorts }) => nPorts.length > 0);
  const { actions, notes } = zoningActions(view, imported, fabric, options);
  for (const action of actions) bench.sim.apply(action);
  bench.run('30ms');
  return { notes, zoning: bench.view.fabrics.find(({ id }) => id === fabric.id).zoning };
}

describe('a lab from zoning', () => {
  const DEVICES = {
    'build-script.fos.txt': [['KILN1', 'KILN2'], ['SILO']],
    'cfgshow-tabs.fos.txt': [['gull', 'skua', 'tern'], ['reef']],
    'change-paste.nxos.txt': [['loom41', 'loom42', 'loom43'], ['attic']],
    'config-backup.fos.txt': [['ELM', 'OAK', 'host1'], ['BARN']],
    'running-config.nxos.txt': [['crane01', 'crane02'], ['depot']],
    'zoneset-active.nxos.txt': [['larch', 'rowan'], ['vault']],
  };

  it.each(SAMPLES)('runs I/O from each host of %s', (name) => {
    const { lab } = labFromZoning(read(sample(name)));
    const bench = new Bench(lab).run('100ms');
    expect([reachable(bench), [...new Set(Object.values(lab.volumes).map(({ array }) => array))]]).toEqual(
      DEVICES[name],
    );
    for (const { iops } of Object.values(bench.measure('200ms').workloads)) expect(iops).toBeCloseTo(100, -1);
  });

  it('places ports by switchshow and nsshow, and moves one that the model lacks', () => {
    const { lab, guesses } = labFromZoning(
      read(
        'edge1:admin> switchshow',
        'switchName:\tedge1',
        'switchDomain:\t7',
        ` 12  12   070c00   id    N16   Online      FC  F-Port  ${host(1)}`,
        `200  9  8   07c800   id    N32   Online      FC  F-Port  ${host(2)}`,
        'edge1:admin> nscamshow',
        ` N    090300;      3;${host(3)};${host(4)}; na`,
        '    Device type: Physical Target',
        '    Port Index: 3',
        `edge1:admin> zonecreate z, "7,12; 7,200; ${host(4)}"`,
      ),
    );
    expect([1, 2, 3].map((number) => placeOf(lab, host(number)))).toEqual([
      'edge1:12',
      'edge1:0',
      'switch2:3',
    ]);
    expect(lab.devices).toMatchObject({
      edge1: { domain: 7 },
      switch2: { domain: 9 },
      array1: { model: 'ideal-array' },
    });
    expect(guesses.join('\n')).toMatch(/not on port 200/);
    expect(reachable(new Bench(lab).run('100ms'))).toEqual(['host1', 'host2']);
  });

  it('places ports by show flogi database, in their VSANs', () => {
    const { lab } = labFromZoning(
      read(
        'mds1# show flogi database',
        `fc1/7   10  0x410000  ${host(1)} ${host(9)}`,
        '        [db1_h0]',
        `fc1/9   10  0x410100  ${host(2)} ${host(8)}`,
        'mds1# show fcns database',
        'VSAN 10:',
        `0x410100    N     ${host(2)} (Acme)   scsi-fcp:target`,
        'mds1# show zoneset active',
        'zoneset name s vsan 10',
        ' zone name z vsan 10',
        '  interface fc1/7',
        `  pwwn ${host(2)}`,
      ),
    );
    expect([1, 2].map((number) => placeOf(lab, host(number)))).toEqual(['mds1:fc1/7', 'mds1:fc1/9']);
    expect(lab.ports['mds1:fc1/7']).toEqual({ vsan: 10 });
    expect(reachable(new Bench(lab).run('100ms'))).toEqual(['db1']);
  });

  it('tells targets by their zones when nothing else does, on as many switches as it takes', () => {
    const plain = (number) => host(number).replace('10:00', '21:00');
    const zones = Array.from(
      { length: 100 },
      (_, index) => `zonecreate z${index}, "${plain(500)};${plain(index)}"`,
    );
    const { lab } = labFromZoning(read(...zones));
    expect(lab.zoning[0].switches).toHaveLength(3);
    expect(lab.ports['array1:p0'].wwpn).toBe(plain(500));
    expect(reachable(new Bench(lab).run('100ms'))).toHaveLength(100);
  });
});

describe('zoning applied to a lab', () => {
  it('rehearses a change script: one host loses its paths, and the others keep theirs', () => {
    const bench = new Bench(labFromZoning(read(sample('cfgshow-tabs.fos.txt'))).lab).run('100ms');
    const change = read(
      'cfgremove HARBOR_FAB_A, z_tern',
      'zoneadd z_gull, reef_b1',
      'cfgenable HARBOR_FAB_A',
    );
    expect(apply(bench, change, { activate: false }).zoning.saved.zones.z_gull).toEqual([
      'gull_h0',
      'reef_a1',
      'reef_b1',
    ]);
    expect(reachable(bench)).toEqual(['gull', 'skua', 'tern']);
    expect(apply(bench, change).notes).toContain('activating HARBOR_FAB_A ends z_tern');
    expect(reachable(bench)).toEqual(['gull', 'skua']);
  });

  it.each(SAMPLES)('merges %s with either make’s zoning, or replaces it', (name) => {
    const imported = read(sample(name));
    for (const [model, ports] of [
      ['brocade-g620', ['0', '1']],
      ['cisco-mds-9148t', ['fc1/1', 'fc1/2']],
    ]) {
      const lab = simple({ workload: { rateIops: 100 } });
      lab.devices.s = { model };
      lab.links = ['h:p0', 'a:p0'].map((end, index) => ({ ends: [end, `s:${ports[index]}`] }));
      const bench = start(lab).run('60ms');
      const merged = apply(bench, imported, { activate: false });
      expect(Object.keys(merged.zoning.saved.zones)).toEqual(['z', ...Object.keys(imported.zones)]);
      expect(statuses(bench)).toEqual({ w: 'running' });
      const { zoning, notes } = apply(bench, imported, { mode: 'replace' });
      expect(zoning.saved.zones).toEqual(imported.zones);
      expect(zoning.effective.config).toBe(imported.active[0]);
      expect(notes.join()).toMatch(/no port of s has any of the file's/);
      expect(reachable(bench)).toEqual([]);
    }
  });

  it('leaves out an alias that nothing defines, and says so', () => {
    const bench = start(simple({ workload: { rateIops: 100 } })).run('60ms');
    const { zoning, notes } = apply(bench, read(`zonecreate n, "ghost;${target(1)}"`));
    expect(zoning.saved.zones.n).toEqual([target(1)]);
    expect(notes).toContain('the alias ghost is not defined, and is left out');
  });
});

it('takes an import back with one undo, and leaves a later edit as its own step', () => {
  const bench = start(simple());
  bench.run('30ms');
  const zoning = () => bench.view.fabrics[0].zoning;
  const before = zoning();
  const text = `zonecreate "imported", "${host(1)}; ${target(1)}"\ncfgcreate "theirs", "imported"\ncfgenable "theirs"\n`;
  const [fabric] = bench.view.fabrics;
  for (const action of zoningActions(bench.view, read(text), fabric).actions) bench.sim.apply(action);
  bench.sim.apply({ do: 'edit-zoning', switch: fabric.switch, aliases: { mine: [host(2)] } });
  bench.sim.apply({ do: 'undo' });
  expect(zoning().effective.config).toBe('theirs');
  expect(bench.view.undo).toBe('Import zoning');
  bench.sim.apply({ do: 'undo' });
  expect(zoning()).toEqual(before);
  expect(bench.view.undo).toBeUndefined();
});
