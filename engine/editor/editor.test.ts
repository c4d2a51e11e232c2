import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { InputError } from '../lab/problems.ts';
import { parseLab, readLab } from '../lab/read.ts';
import { writeLab } from '../lab/write.ts';
import { Bench, bundledLab, simple, start, startBundled } from '../testing/bench.ts';
import { editing, live, livePaths } from '../testing/editing.ts';
import { addDevice, cable, duplicate, labFromTemplate, planRemoval, rename, zoneAndMap } from './index.ts';
import { mostHosts, TEMPLATES } from './templates.ts';

const device = (id) => ({ kind: 'device', id });

test('undoing a deletion puts each thing back in its place, on which the layout depends', () => {
  const bench = new Bench(labFromTemplate('dual-fabric', 3, 'brocade'));
  const names = () =>
    [live(bench), bench.sim.save().present.authored].flatMap(({ devices, workloads }) =>
      Object.keys({ ...devices, ...workloads }),
    );
  const before = names();
  bench.sim.apply(planRemoval(live(bench), [device('host1')]).edit);
  expect(names()).not.toContain('host1');
  for (const way of ['undo', 'redo', 'undo'] as const) bench.do(way);
  expect(names()).toEqual(before);
});

describe('building from nothing', () => {
  test('devices, cables and one zone-and-map give two fabrics with a path through each node', () => {
    const bench = start({});
    const edit = editing(bench);
    for (const model of ['linux-host', 'cisco-mds-9132t', 'cisco-mds-9132t', 'netapp-aff-a800'])
      edit(addDevice, model);
    for (const end of ['host1', 'array1', 'array1']) for (const to of ['mds1', 'mds2']) edit(cable, to, end);
    bench.do('edit-lab', {
      volumes: { v: { array: 'array1', protocol: 'nvme-fc', gib: 1 } },
      workloads: { w: { host: 'host1', volume: 'v', rateIops: 1000 } },
    });
    edit(zoneAndMap, 'host1');
    expect(live(bench).zoning[0].zones).toEqual({
      host1_p0_array1_nvme: ['host1_p0', 'array1_n1_2a_nvme', 'array1_n2_2a_nvme'],
    });
    expect(bench.run('100ms').view.paths).toHaveLength(4);
    expect(bench.measure('100ms').total.iops).toBeCloseTo(1000, -2);
    expect(() => edit(zoneAndMap, 'host1')).toThrow('host1 is already zoned and mapped');
    bench.do('undo');
    expect(live(bench).zoning).toEqual([]);
    expect(live(bench).volumes.v.hosts).toBeUndefined();
  });

  test.each([
    ['h', 'a', 'direct attach'],
    ['h:p0', 's', 'already cabled to s:0'],
    ['win', 's', 'win offers Ethernet at 10G'],
    ['win:p0', 's:5', 'like to like'],
    ['s', 's', 'joins two devices'],
  ])('a cable from %s to %s is refused', (a, b, reason) => {
    const lab = parseLab({ fabriclab: 1, ...simple() });
    lab.devices.win = { model: 'windows-host' };
    expect(() => cable(lab, a, b)).toThrow(reason);
  });
});

describe('zone and map', () => {
  const withSecondHost = () => {
    const bench = start(simple({ workload: { rateIops: 100 } })).run('50ms');
    editing(bench)(addDevice, 'linux-host');
    editing(bench)(cable, 'host1', 's');
    return bench;
  };

  test('leaves an open transaction open, and survives its commit', () => {
    const bench = withSecondHost();
    bench.do('edit-zoning', { switch: 's', zones: { draft: ['h:p0'] }, addZones: { lab_cfg: ['draft'] } });
    editing(bench)(zoneAndMap, 'host1', ['v']);
    const active = () => Object.keys(bench.view.fabrics[0].zoning.effective.zones).sort();
    expect(active()).toEqual(['host1_p0_a', 'z']);
    expect(live(bench).zoning[0].zones.draft).toBeUndefined();
    bench.do('activate-zoning', { switch: 's', config: 'lab_cfg' });
    expect(active()).toEqual(['draft', 'host1_p0_a', 'z']);
  });

  test('offers commands that give the same zoning when typed', () => {
    const [clicked, typed] = [withSecondHost().run('50ms'), withSecondHost().run('50ms')];
    editing(clicked)(zoneAndMap, 'host1', ['v']);
    const { commands } = clicked.sim.eventsSince(0).findLast(({ text }) => text === 'Zone and map host1');
    for (const each of commands) typed.sim.typeInto(each.device, `${each.lines.join('\n')}\n`);
    typed.do('set-volume', { volume: 'v', hosts: ['h', 'host1'] });
    expect(livePaths(typed.run('200ms'))).toHaveLength(2);
    expect(livePaths(typed)).toEqual(livePaths(clicked.run('200ms')));
  });

  test('zones in the VSAN of the port, and only to targets there', () => {
    const bench = start({
      devices: { h: { model: 'linux-host' }, m: { model: 'cisco-mds-9132t' }, a: { model: 'ideal-array' } },
      links: ['h:p0', 'a:p0', 'a:p1'].map((end, index) => ({ ends: [end, `m:fc1/${index + 1}`] })),
      ports: { 'm:fc1/1': { vsan: 10 }, 'm:fc1/3': { vsan: 10 } },
    });
    editing(bench)(zoneAndMap, 'h');
    expect(live(bench).zoning).toMatchObject([{ vsan: 10, zones: { h_p0_a: ['h_p0', 'a_p1'] } }]);
  });
});

test('a copy of a blade gets port channels, FCoE logins behind NPV, and the same kinds of traffic', () => {
  const lab = bundledLab('flexpod');
  for (const workload of Object.values(lab.workloads)) workload.rateIops = 100;
  const bench = new Bench(lab);
  editing(bench)(duplicate, [device('blade1')]);
  const { workloads } = bench.run('100ms').measure('100ms');
  for (const kind of ['fcp', 'nvme', 'iscsi']) expect(workloads[`blade3-${kind}`].iops).toBeCloseTo(100, -1);
  expect(live(bench).links.filter(({ bundle }) => bundle === 'blade3-a')).toHaveLength(2);
});

test('a removal says what goes with it', () => {
  const timeline = [
    { at: '1s', do: 'stop-workload', workload: 'w' },
    { at: '2s', do: 'fail-switch', switch: 's' },
  ];
  const alarms = { slow: { metric: 'iops', when: 'below', threshold: 1, volume: 'v' } };
  const bench = start(simple({ timeline, alarms }));
  const { edit, alsoGoes } = planRemoval(live(bench), [device('a')]);
  expect(alsoGoes).toEqual(['1 cable', '1 volume: v', '1 workload: w', '1 alarm: slow', '1 timeline entry']);
  bench.sim.apply(edit);
  expect(bench.sim.labToSave().timeline).toEqual([timeline[1]]);
});

describe('rename', () => {
  test('keeps what the timeline has done out of the saved lab, and the timeline follows', () => {
    const timeline = [
      { at: '10ms', do: 'set-device', device: 'h', cores: 4 },
      { at: '200ms', do: 'link-down', port: 'h:p0' },
    ];
    const bench = start(simple({ timeline, workload: { rateIops: 100 } })).run('50ms');
    editing(bench)(rename, device('h'), 'db');
    expect(bench.sim.labToSave().devices.db).toEqual({ model: 'ideal-host', serial: 'h' });
    expect(bench.run('200ms').view.lab.links[0]).toEqual({ ends: ['db:p0', 's:0'], down: true });
  });

  test.each([
    ['a', 'already named'],
    ['x:y', 'colon'],
    [' ', 'enter a name'],
    ['constructor', 'reserved'],
  ])('to "%s" is refused', (name, reason) => {
    expect(() => rename(live(start(simple())), device('h'), name)).toThrow(reason);
  });

  test('changes only the lines of a saved file that hold the name', () => {
    const text = readFileSync(new URL('../../public/labs/vm-migration.lab.yaml', import.meta.url), 'utf8');
    const bench = startBundled('vm-migration');
    editing(bench)(rename, device('esxi1'), 'prod');
    const [before, after] = [text, writeLab(bench.sim.labToSave(), text)].map((each) => each.split('\n'));
    expect(after).toHaveLength(before.length);
    expect(before.filter((line, index) => line !== after[index])).toEqual(
      before.filter((line) => /\besxi1\b/.test(line)),
    );
  });
});

describe('templates', () => {
  const cases = Object.entries(TEMPLATES).flatMap(([id, { kits }]) =>
    Object.keys(kits).map((each) => [id, each]),
  );

  test.each(cases)('%s by %s moves I/O on every host, and is valid at its largest', (id, vendor) => {
    const lab = labFromTemplate(id, 3, vendor);
    for (const workload of Object.values(lab.workloads)) workload.rateIops = 200;
    const bench = new Bench(lab).run('100ms');
    const { workloads } = bench.measure('50ms');
    for (const name of Object.keys(lab.workloads)) expect(workloads[name].iops, name).toBeGreaterThan(150);
    const used = new Set(
      bench.view.paths.filter((path) => path.volume === 'host1-data').map((path) => path.initiator),
    );
    expect(used.size).toBe(TEMPLATES[id].fabrics);
    expect(() => labFromTemplate(id, mostHosts(id, vendor) + 1, vendor)).toThrow(InputError);
    if (vendor === 'cisco') labFromTemplate(id, mostHosts(id, vendor), vendor);
  });

  test('a built lab is saved with a line for each thing, and a new host adds only its own lines', () => {
    const lab = labFromTemplate('dual-fabric', 12, 'cisco');
    const text = writeLab(lab);
    expect(readLab(text, 'lab')).toEqual(lab);
    expect(
      text.split('\n').filter((line) => /^ {2}(- \{ ends.*|\S+: \{ model.*) \}$/.test(line)),
    ).toHaveLength(15 + 28);
    const bench = new Bench(lab);
    editing(bench)(duplicate, [device('host12')]);
    const [before, after] = [text, writeLab(bench.sim.labToSave(), text)].map((each) => each.split('\n'));
    expect(after.filter((line) => !before.includes(line) && !line.includes('host13'))).toEqual([]);
    expect(before.filter((line) => !after.includes(line))).toHaveLength(1);
  });
});

test('a switch that becomes an Ethernet one gives up its zoning, so the lab still saves', () => {
  const bench = startBundled('course-12-fcoe').do('edit-lab', {
    devices: { nexus: { model: 'cisco-nexus-9336c-fx2' } },
  });
  const saved = bench.sim.labToSave();
  expect(readLab(writeLab(saved), 'saved')).toEqual(saved);
  expect(saved.zoning).toEqual([]);
  expect(bench.do('undo').sim.labToSave()).toEqual(bundledLab('course-12-fcoe'));
});
