import { describe, expect, it } from 'vitest';
import { InputError } from '../lab/problems.ts';
import { ARRAY, Bench, HOST, labFrom, SWITCH, simple, start, startBundled } from '../testing/bench.ts';

const ZONE = { switch: 's', zones: { z: ['h:p0', 'a:p0'] }, configs: { cfg: ['z'] } };
const iops = (lab) => lab.run('10ms').measure('10ms').workloads.w.iops;

describe('login', () => {
  it('gives every port an address of its domain and port, within 50 ms', () => {
    const data = simple();
    data.devices.s = { ...SWITCH, domain: 10 };
    const { nPorts, paths } = start(data).run('50ms').view;
    expect([nPorts['h:p0'].fcid, nPorts['a:p0'].fcid]).toEqual(['0a0000', '0a0100']);
    expect(paths.map(({ state }) => state)).toEqual(['optimized']);
  });

  it('is made of frames, which take time on a long fibre', () => {
    // Thirteen requests to the switch, then three to the target, before the first FCP path is known.
    const firstPathUs = (meters) => {
      const data = simple();
      data.links[0].meters = meters;
      return start(data)
        .run('100ms')
        .sim.eventsSince(0)
        .find(({ kind }) => kind === 'path').atUs;
    };
    const roundTrips = (firstPathUs(200_000) - firstPathUs(100_000)) / 1000;
    expect(roundTrips).toBeCloseTo(15, 1);
  });

  it('derives WWNs from names alone, and keeps those that are given', () => {
    const wwpn = (data) => start(data).view.nPorts['h:p0'].wwpn;
    expect(wwpn(simple())).toMatch(/^10:00(:[0-9a-f]{2}){6}$/);
    expect(wwpn({ ...simple(), seed: 9, devices: { extra: HOST, ...simple().devices } })).toBe(
      wwpn(simple()),
    );
    expect(wwpn(simple({ ports: { 'h:p0': { wwpn: '10:00:00:00:C9:00:00:01' } } }))).toBe(
      '10:00:00:00:c9:00:00:01',
    );
  });
});

describe('zoning', () => {
  it('counts only once it is activated, and stops traffic when it is taken away', () => {
    const lab = start(simple({ zones: {}, workload: { outstanding: 4 } }));
    expect(iops(lab)).toBe(0);
    expect(lab.view.workloads.w.idleReason).toContain('No zone is active');
    expect(iops(lab.do('edit-zoning', ZONE))).toBe(0);
    expect(lab.view.workloads.w.idleReason).toContain('has not been activated');
    expect(iops(lab.do('activate-zoning', { switch: 's', config: 'cfg' }))).toBeGreaterThan(30_000);
    expect(lab.texts('rscn')).toHaveLength(1);
    expect(iops(lab.do('edit-zoning', { switch: 's', zones: { z: ['h:p0'] } }))).toBeGreaterThan(30_000);
    expect(iops(lab.do('activate-zoning', { switch: 's', config: 'cfg' }))).toBe(0);
    expect(
      iops(lab.do('edit-zoning', ZONE).do('activate-zoning', { switch: 's', config: 'cfg' })),
    ).toBeGreaterThan(30_000);
    expect(lab.failed()).toBe(0);
    lab.expectConserved();
  });

  it('is enforced on frames before the host has heard of it', () => {
    const lab = start(simple({ workload: { outstanding: 16 } })).run('20ms');
    const { ports } = lab.do('deactivate-zoning', { switch: 's' }).run('5us').measure('500us');
    expect(lab.texts('rscn')).toEqual([]);
    expect(ports['a:p0'].txMbPerSec).toBeGreaterThan(0);
    expect(ports['s:1'].discards).toBeGreaterThan(0);
    expect(ports['h:p0'].rxMbPerSec).toBe(0);
  });

  it('reverts to the last activation, and refuses an edit that leaves a name dangling', () => {
    const lab = start(simple());
    const before = lab.view.fabrics[0].zoning;
    expect(() => lab.do('edit-zoning', { switch: 's', zones: { z: null } })).toThrow(InputError);
    expect(() => lab.do('edit-zoning', { switch: 's', zones: { y: ['nobody'] } })).toThrow('alias nobody');
    expect(() => lab.do('activate-zoning', { switch: 's', config: 'nope' })).toThrow('it has lab_cfg');
    lab.do('edit-zoning', { switch: 's', aliases: { me: ['h:p0'] } }).do('revert-zoning', { switch: 's' });
    expect(lab.view.fabrics[0].zoning).toEqual(before);
  });

  it('is saved with pending edits apart from the effective ones', () => {
    const lab = start(simple()).do('edit-zoning', { switch: 's', zones: { z: ['h:p0'] } });
    const reopened = new Bench(labFrom(lab.sim.labToSave()));
    expect(reopened.view.fabrics[0].zoning.defined.zones.z).toEqual(['h:p0']);
    expect(iops(reopened)).toBeGreaterThan(0);
  });

  const reach = (zoning, model = 'ideal-switch') => {
    const port = (index) => (model === 'ideal-switch' ? `s:${index}` : `s:fc1/${index + 1}`);
    const lab = start({
      devices: { h: HOST, g: HOST, s: { model, domain: 7 }, a: ARRAY, b: ARRAY },
      links: ['h', 'g', 'a', 'b'].map((name, index) => ({ ends: [`${name}:p0`, port(index)] })),
      ports: { 'h:p0': { wwpn: '10:00:00:00:c9:00:00:0a' } },
      zoning: [
        { switches: ['s'], ...zoning, ...(zoning.zones && { configs: { c: ['z'] }, effective: 'c' }) },
      ],
      volumes: Object.fromEntries(
        ['a', 'b'].map((array) => [array, { array, protocol: 'fcp', gib: 1, hosts: ['h', 'g'] }]),
      ),
    });
    return lab
      .run('20ms')
      .view.paths.map(({ host, volume }) => host + volume)
      .sort();
  };

  it.each([
    ['a WWPN in any case', { zones: { z: ['10:00:00:00:C9:00:00:0A', 'a:p0'] } }, ['ha']],
    ['an alias', { aliases: { both: ['a:p0', 'b:p0'] }, zones: { z: ['g:p0', 'both'] } }, ['ga', 'gb']],
    ['domain and port', { zones: { z: ['7,1', '7,2'] } }, ['ga']],
    ['another domain', { zones: { z: ['8,1', '8,2'] } }, []],
    [
      'a peer zone',
      { zones: { z: { principals: ['a:p0'], members: ['h:p0', 'g:p0', 'b:p0'] } } },
      ['ga', 'ha'],
    ],
    ['a smart zone', { zones: { z: { smart: true, members: ['h:p0', 'g:p0', 'b:p0'] } } }, ['gb', 'hb']],
    ['an open default zone', { defaultZone: 'allow' }, ['ga', 'gb', 'ha', 'hb']],
    [
      'an open default zone under a configuration',
      { defaultZone: 'allow', zones: { z: ['h:p0', 'a:p0'] } },
      ['ha'],
    ],
  ])('matches by %s', (_, zoning, expected) => {
    expect(reach(zoning)).toEqual(expected);
  });

  it('lets unzoned ports share the default zone on NX-OS', () => {
    expect(reach({ defaultZone: 'allow', zones: { z: ['h:p0', 'a:p0'] } }, 'cisco-mds-9132t')).toEqual([
      'gb',
      'ha',
    ]);
  });
});

describe('an idle lab says why', () => {
  it.each([
    ['no cable', (lab) => ({ ...lab, links: lab.links.slice(1) }), 'h has no cable'],
    [
      'a pulled cable',
      (lab) => ({ ...lab, links: [lab.links[0], { ...lab.links[1], down: true }] }),
      'a has no link up: the cable is pulled',
    ],
    [
      'a wrong WWPN',
      (lab) => ({ ...lab, zones: { z: ['10:00:00:00:00:00:00:01', 'a:p0'] } }),
      'No active zone joins h and a',
    ],
    ['no masking', () => simple({ volume: { hosts: [] } }), 'a does not map v to h'],
  ])('%s', (_, change, reason) => {
    const lab = start(change(simple())).run('100ms');
    expect(lab.view.workloads.w).toMatchObject({
      status: 'idle',
      idleReason: expect.stringContaining(reason),
    });
    expect(lab.texts('idle')).toEqual([expect.stringContaining(reason)]);
    expect(lab.sim.counts.ios).toBe(0);
  });

  it('as first-zone does', () => {
    const lab = startBundled('first-zone').run('200ms');
    expect(Object.values(lab.view.workloads).map(({ status }) => status)).toEqual(['idle', 'idle']);
    expect(Object.values(lab.view.nPorts).every(({ fcid }) => fcid)).toBe(true);
  });
});

describe('masking', () => {
  it.each(['fcp', 'nvme-fc'])('takes a %s volume away and gives it back while the lab runs', (protocol) => {
    const lab = start(simple({ volume: { protocol } })).run('20ms');
    expect(iops(lab.do('set-volume', { volume: 'v', hosts: [] }))).toBe(0);
    expect(lab.failed()).toBeGreaterThan(0);
    expect(lab.texts('path').at(-1)).toContain('Permanent device loss');
    expect(iops(lab.do('set-volume', { volume: 'v', hosts: ['h'] }))).toBeGreaterThan(9000);
    lab.expectConserved();
  });
});
