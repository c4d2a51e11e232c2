import { describe, expect, it } from 'vitest';
import {
  ARRAY,
  expectWithin,
  frameUs,
  HOST,
  lineMbPerSec,
  SWITCH,
  simple,
  start,
  startBundled,
  twoSwitches,
} from '../testing/bench.ts';

const STREAM = { blockBytes: 65_536, randomPercent: 0, outstanding: 64 };
/** Large reads of two sizes, so that they never finish together and a frame always waits. */
const BACKLOG = {
  blockBytes: [
    { bytes: 2 ** 20, percent: 50 },
    { bytes: 3 * 2 ** 19, percent: 50 },
  ],
  outstanding: 16,
};
const txOf = ({ ports }, ...ids) => ids.map((id) => ports[id].txMbPerSec);

describe('credits and distance', () => {
  const cases = [8, 16, 32, 64].flatMap((gbps) =>
    [
      [10_000, 8],
      [50_000, 40],
      [100_000, 150],
    ].flatMap(([meters, credits]) =>
      [512, 1024, 2048].map((payloadBytes) => [gbps, meters, credits, payloadBytes]),
    ),
  );

  it.each(cases)(
    '%iG over %i m with %i credits and %i-byte frames',
    (gbps, meters, credits, payloadBytes) => {
      const lab = twoSwitches({
        link: { gbps },
        isls: [{ gbps, meters, credits }],
        array: { payloadBytes },
        workload: BACKLOG,
      });
      const { ports } = start(lab).run('100ms').measure('200ms');
      // Out and back, 1 µs in the far switch, and the frame's own time as it leaves that buffer.
      const loopUs = meters / 100 + 1 + frameUs(payloadBytes, gbps);
      expectWithin(ports['t:8'].txMbPerSec, (credits * payloadBytes) / loopUs, 1);
      expectWithin(ports['t:8'].zeroCreditPercent + ports['t:8'].utilizationPercent, 100, 1);
    },
  );

  it('reaches line rate with the credits that it says are needed, and not with a tenth fewer', () => {
    const lab = start(twoSwitches({ isls: [{ meters: 10_000 }], workload: BACKLOG })).run('20ms');
    const needed = lab.view.links[2].creditsNeeded;
    expectWithin(needed, 160, 3);
    const rate = (credits) =>
      lab.do('set-link', { port: 's:8', credits }).run('20ms').measure('50ms').ports['t:8'].txMbPerSec;
    expectWithin(rate(needed), lineMbPerSec(32), 0.5);
    expect(rate(Math.round(0.9 * needed))).toBeLessThan(0.92 * lineMbPerSec(32));
    expect(lab.texts('io')).toEqual([]);
    lab.expectConserved();
  });

  it('gives one flow only its own virtual channel’s share of a Brocade ISL', () => {
    const lab = start(twoSwitches({ model: 'brocade-g620', isls: [{ meters: 5000 }], workload: STREAM }));
    const loopUs = 50 + 0.9 + frameUs(2048, 32);
    expectWithin(
      lab.run('50ms').measure('100ms').ports['t:8'].txMbPerSec,
      ((5 * 2048) / loopUs) * (32 / 33),
      1,
    );
  });

  it('adds a frame time at each store-and-forward switch', () => {
    const { mean } = start(twoSwitches({ model: 'cisco-mds-9132t', workload: { blockBytes: 2048 } }))
      .run('20ms')
      .measure('10ms').workloads.w.latencyUs;
    const crossingUs = (payloadBytes) => 0.15 + 2 * 2 + 3 * frameUs(payloadBytes, 32);
    expect(mean).toBeCloseTo(100 + crossingUs(32) + crossingUs(2048) + frameUs(24, 32), 2);
  });
});

describe('routing', () => {
  it.each([
    ['equal-cost ISLs', 'ideal-switch', {}, 6],
    ['a trunk', 'brocade-g620', { bundle: 'b' }, 0.1],
    ['a port channel', 'cisco-mds-9132t', { bundle: 'b' }, 6],
  ])('shares load over %s, in order', (_, model, bundle, percent) => {
    const lab = start(
      twoSwitches({
        model,
        isls: [
          { gbps: 8, ...bundle },
          { gbps: 8, ...bundle },
        ],
        workload: { ...STREAM, rateIops: 15_000 },
      }),
    );
    const [first, second] = txOf(
      lab.run('20ms').measure('300ms'),
      ...lab.view.links.slice(2).map(({ ends }) => ends[1]),
    );
    expectWithin(first + second, 15_000 * 0.065536, 0.5);
    expectWithin(first, second, percent);
    expect(lab.texts('io')).toEqual([]);
  });

  it.each([2, 3, 4])('fills %i equal-cost ISLs', (count) => {
    const lab = twoSwitches({
      isls: Array.from({ length: count }, () => ({ gbps: 4 })),
      workload: { ...STREAM, outstanding: 128 },
    });
    expectWithin(
      start(lab).run('50ms').measure('200ms').ports['h:p0'].rxMbPerSec,
      count * lineMbPerSec(4),
      4,
    );
  });

  it('chooses afresh at each switch of a chain', () => {
    const lab = twoSwitches({ isls: [], workload: { rateIops: 20_000, outstanding: 16 } });
    const links = [
      ['s:1', 'x:0'],
      ['s:2', 'y:0'],
      ['x:1', 't:1'],
      ['x:2', 't:2'],
      ['y:1', 't:3'],
      ['y:2', 't:4'],
    ];
    const devices = { ...lab.devices, x: SWITCH, y: SWITCH };
    const { ports } = start({ ...lab, devices, links: [...lab.links, ...links.map((ends) => ({ ends }))] })
      .run('20ms')
      .measure('100ms');
    for (const id of ['x:1', 'x:2', 'y:1', 'y:2']) expectWithin(ports[id].txFramesPerSec, 5000, 3);
  });

  it('tells the hosts of even the shortest break in the only ISL', () => {
    const lab = start(twoSwitches({ workload: STREAM }))
      .run('20ms')
      .do('link-down', { port: 's:8' })
      .do('link-up', { port: 's:8' });
    expectWithin(lab.run('20ms').measure('50ms').flows['h:p0 > a:p0 > v'].outstanding, 64, 0.1);
    expect(lab.measure('50ms').total.latencyUs.mean).toBeGreaterThan(1200);
  });

  it('stripes one exchange over a trunk, but not over a port channel', () => {
    const lone = (model) => {
      const isls = [
        { gbps: 8, bundle: 'b', credits: 32 },
        { gbps: 8, bundle: 'b', credits: 32 },
      ];
      const lab = twoSwitches({ model, isls, array: { serviceUs: 0 }, workload: { blockBytes: 2 ** 22 } });
      return start(lab).run('20ms').measure('100ms').ports['h:p0'].rxMbPerSec;
    };
    expectWithin(lone('brocade-g620'), 2 * lineMbPerSec(8), 1);
    expectWithin(lone('cisco-mds-9132t'), lineMbPerSec(8), 1);
  });

  const triangle = (model, port) => ({
    ...simple({ workload: { rateIops: 1000, outstanding: 8 } }),
    devices: { h: HOST, a: ARRAY, s: { model }, t: { model }, u: { model } },
    links: [
      { ends: ['h:p0', `s:${port}1`] },
      { ends: ['a:p0', `t:${port}1`] },
      { ends: [`s:${port}2`, `t:${port}2`], gbps: 8 },
      { ends: [`s:${port}3`, `u:${port}3`] },
      { ends: [`u:${port}4`, `t:${port}4`] },
    ],
  });

  it('counts hops on Fabric OS, and bandwidth on NX-OS', () => {
    const fos = start(triangle('brocade-g620', '')).run('20ms');
    expect(txOf(fos.measure('100ms'), 't:2', 't:4')).toEqual([4.096, 0]);
    const nxos = start(triangle('cisco-mds-9132t', 'fc1/')).run('20ms');
    expect(nxos.view.links.slice(2).map(({ cost }) => cost)).toEqual([125, 31, 31]);
    expect(txOf(nxos.measure('100ms'), 't:fc1/2', 't:fc1/4')).toEqual([0, 4.096]);
  });

  it('goes round a failed ISL or switch, and comes back', () => {
    const lab = start(triangle('ideal-switch', '')).run('20.5ms');
    const route = () => txOf(lab.run('20ms').measure('100ms'), 't:2', 't:4');
    lab.do('link-down', { port: 's:2' });
    expect(route()).toEqual([0, 4.096]);
    lab.do('link-up', { port: 's:2' }).run('10ms').do('fail-switch', { switch: 'u' });
    expect(route()).toEqual([4.096, 0]);
    lab.do('link-down', { port: 's:2' });
    expect(route()).toEqual([0, 0]);
    expect(lab.view.workloads.w.idleReason).toContain('separate fabrics');
    lab.do('restore-switch', { switch: 'u' });
    expect(route()).toEqual([0, 4.096]);
    expect(lab.failed()).toBe(0);
  });
});

describe('merging fabrics', () => {
  const zoning = (name, config, zone = ['h:p0', 'a:p0']) => ({
    switches: [name],
    zones: { z: zone },
    configs: { [config]: ['z'] },
    effective: config,
  });
  const merge = (entries, model, devices = {}) => {
    const lab = twoSwitches({ model, zones: {}, zoning: entries });
    for (const name of ['s', 't']) Object.assign(lab.devices[name], devices);
    return start(lab).run('20ms').view;
  };

  it.each([
    [
      'different effective configurations',
      [zoning('s', 'one'), zoning('t', 'two')],
      's enforces one and t enforces two',
    ],
    [
      'one name with two member lists',
      [zoning('s', 'c'), { switches: ['t'], zones: { z: ['h:p0'] } }],
      'zone z has different members',
    ],
    [
      'one name of two kinds',
      [zoning('s', 'c'), { switches: ['t'], aliases: { z: ['h:p0'] } }],
      'z names one zone on s and one alias on t',
    ],
  ])('segments on %s', (_, entries, reason) => {
    const { links, fabrics } = merge(entries, 'brocade-g620');
    expect(links[2]).toMatchObject({ state: 'segmented', reason: expect.stringContaining(reason) });
    expect(fabrics).toHaveLength(2);
  });

  it.each(['brocade-g620', 'cisco-mds-9132t'])(
    'takes a port and its WWPN for one member on a %s',
    (model) => {
      const { nPorts } = merge([], model);
      const [host, array] = ['h:p0', 'a:p0'].map((id) => nPorts[id].wwpn.toUpperCase());
      const state = (zone) => merge([zoning('s', 'c'), zoning('t', 'c', zone)], model).links[2].state;
      expect(state([array, host])).toBe('up');
      expect(state([host, '50:00:00:00:00:00:00:01'])).toBe('segmented');
    },
  );

  it('gives a port one device-alias, however it is written', () => {
    const model = 'cisco-mds-9132t';
    const { wwpn } = merge([], model).nPorts['h:p0'];
    const entries = [
      { switches: ['s'], deviceAliases: { mine: 'h:p0' } },
      { switches: ['t'], deviceAliases: { theirs: wwpn } },
    ];
    const bench = start(twoSwitches({ model, zones: {}, zoning: entries })).run('20ms');
    expect(bench.view.fabrics[0].zoning.deviceAliases).toEqual({ mine: 'h:p0' });
    expect(() => bench.do('edit-zoning', { switch: 's', deviceAliases: { again: wwpn } })).toThrow(
      'already has the device-alias mine',
    );
  });

  it('lets an empty switch inherit, and NX-OS unite zone sets of different names', () => {
    expect(merge([zoning('t', 'c')], 'brocade-g620').workloads.w.status).toBe('running');
    expect(merge([zoning('s', 'one'), zoning('t', 'two')], 'cisco-mds-9132t').workloads.w.status).toBe(
      'running',
    );
    expect(merge([zoning('s', 'c'), zoning('t', 'c', ['h:p0'])], 'cisco-mds-9132t').links[2].state).toBe(
      'segmented',
    );
  });

  it('renumbers a lone switch, unless its domain ID is insistent', () => {
    expect(merge([], 'brocade-g620', { domain: 5 }).fabrics[0].domains.map(({ domain }) => domain)).toEqual([
      5, 6,
    ]);
    expect(merge([], 'brocade-g620', { domain: 5, insistentDomain: true }).links[2].reason).toContain(
      'both have domain ID 5',
    );
  });

  it('can be done in fabric-merge as its guide says', () => {
    const lab = startBundled('fabric-merge').run('20ms');
    const isl = () => lab.run('20ms').view.links.at(-1);
    expect(isl().reason).toContain('domain conflict');
    lab.do('set-device', { device: 'west', domain: 2 });
    expect(isl().reason).toContain('zone conflict');
    lab.do('edit-zoning', { switch: 'west', zones: { app1_backup: ['app1:p0', 'vault:n1p2'] } });
    lab.do('activate-zoning', { switch: 'west', config: 'prod_cfg' });
    expect(isl().state).toBe('segmented');
    lab.do('reset-link', { port: 'west:47' });
    expect(isl().state).toBe('up');
    expectWithin(lab.measure('100ms').workloads.backup.iops, 1600, 1);
    expect(lab.failed()).toBe(0);
  });
});

describe('VSANs', () => {
  const inVsans = (near, far, isl = {}) => {
    const ports = { 's:fc1/1': { vsan: near }, 't:fc1/1': { vsan: far } };
    return start(twoSwitches({ model: 'cisco-mds-9132t', isls: [isl], ports })).run('20ms').view.workloads.w;
  };

  it('keep ports apart, and cross only the ISLs that allow them', () => {
    expect(inVsans(10, 10).status).toBe('running');
    expect(inVsans(10, 20).idleReason).toContain('different VSANs: 10 and 20');
    expect(inVsans(10, 10, { vsans: [1] }).idleReason).toContain('no ISL joins their switches in their VSAN');
  });

  it('can be added to a trunk, and taken off it, while the link stays up', () => {
    const ports = { 's:fc1/1': { vsan: 10 }, 't:fc1/1': { vsan: 10 } };
    const lab = start(twoSwitches({ model: 'cisco-mds-9132t', isls: [{ vsans: [1] }], ports })).run('20ms');
    const statusWith = (vsans) =>
      lab.do('set-link', { port: 's:fc1/9', vsans }).run('20ms').view.workloads.w.status;
    expect([[1, 10], [1], [10]].map(statusWith)).toEqual(['running', 'idle', 'running']);
    expect(lab.texts('link').filter((text) => text.includes('is down'))).toEqual([]);
  });
});

describe('NPIV and NPV', () => {
  it('gives each virtual port its own address and zoning', () => {
    const ports = { 'h:p0': { virtualPorts: { one: {}, two: {} } } };
    const lab = start(simple({ ports, zones: { z: ['h:p0/two', 'a:p0'] } })).run('20ms');
    const { nPorts, paths } = lab.view;
    expect(['h:p0', 'h:p0/one', 'h:p0/two'].map((id) => nPorts[id].fcid.slice(2))).toEqual([
      '0000',
      '0001',
      '0002',
    ]);
    expect(paths.map(({ initiator }) => initiator)).toEqual(['h:p0/two']);
    expect(
      lab.do('set-device', { device: 's', npiv: false }).run('20ms').view.workloads.w.idleReason,
    ).toContain('NPIV is off on s');
  });

  const edge = (uplink = {}) =>
    start({
      devices: { h: HOST, g: HOST, edge: { ...SWITCH, npv: true }, core: { ...SWITCH, domain: 9 }, a: ARRAY },
      links: [
        { ends: ['h:p0', 'edge:0'] },
        { ends: ['g:p0', 'edge:1'] },
        { ends: ['edge:8', 'core:1'], ...uplink },
        { ends: ['edge:9', 'core:2'], ...uplink },
        { ends: ['a:p0', 'core:0'] },
      ],
      zones: { z: ['h:p0', 'g:p0', 'a:p0'] },
      volumes: { v: { array: 'a', protocol: 'fcp', gib: 1, hosts: ['h', 'g'] } },
      workloads: {
        h: { host: 'h', volume: 'v', rateIops: 1000 },
        g: { host: 'g', volume: 'v', rateIops: 2000 },
      },
    }).run('20.3ms');

  it('pins each login to an uplink in the core’s domain, and logs it in again when that fails', () => {
    const lab = edge();
    expect(['h:p0', 'g:p0'].map((id) => lab.view.nPorts[id].fcid.slice(0, 4))).toEqual(['0901', '0902']);
    expect(lab.view.fabrics.map(({ domains }) => domains.length)).toEqual([1]);
    expect(txOf(lab.measure('100ms'), 'core:1', 'core:2')).toEqual([4.096, 8.192]);
    lab.do('link-down', { port: 'core:1' }).run('20ms');
    expect(lab.view.nPorts['h:p0'].fcid.slice(0, 4)).toBe('0902');
    expect(txOf(lab.measure('100ms'), 'core:2')).toEqual([12.288]);
    expect(lab.failed()).toBe(0);
  });

  it('keeps logins when one member of a bundled uplink fails', () => {
    const lab = edge({ bundle: 'po1' });
    const logins = lab.texts('login').length;
    lab.do('link-down', { port: 'core:1' }).run('20ms');
    expect(lab.texts('login')).toHaveLength(logins);
    expect(txOf(lab.measure('100ms'), 'core:2')).toEqual([12.288]);
  });

  it('needs NPIV on the core', () => {
    const { workloads, links } = edge().do('set-device', { device: 'core', npiv: false }).run('20ms').view;
    expect(links[2].reason).toBe('NPIV is off on core');
    expect(workloads.h.idleReason).toContain('no working uplink');
  });
});
