import { describe, expect, it } from 'vitest';
import { ARRAY, expectWithin, HOST, start } from '../testing/bench.ts';
import { BULK, converged, startConverged, sumOver, tcpMbPerSec } from '../testing/converged.ts';

/** 50 km on the host's link: a round trip of half a millisecond. */
function distant(loads, options) {
  const lab = converged(loads, options);
  lab.links[0].meters = 50_000;
  return start(lab);
}

describe('TCP', () => {
  it('carries one window for each round trip', () => {
    const { ports } = distant([['h', 'a', 'nfs']], { ends: { h: { tcpWindowKib: 128 } } })
      .run('100ms')
      .measure('200ms');
    expectWithin(ports['h:p0'].rxMbPerSec, 131_072 / 505, 2);
  });

  it('starts slowly, doubling from ten segments', () => {
    // 1 MiB is 719 segments. Six round trips carry 630, so the seventh ends it; the command takes half of the first.
    const lab = distant([['h', 'a', 'smb', { blockBytes: 2 ** 20, rateIops: 1 }]]);
    expect(Math.round((lab.measure('100ms').total.latencyUs.mean - 100) / 505)).toBe(7);
  });

  it('slows with the square root of the loss rate', () => {
    // Mathis: a segment size over the round trip, times the root of 3 / 2p.
    for (const crcErrorPercent of [0.1, 0.4]) {
      const lab = distant([['h', 'a', 'nfs', { ...BULK, outstanding: 4 }]], {
        ports: { 'a:p0': { crcErrorPercent } },
      });
      const figures = lab.run('200ms').measure('8s');
      expectWithin(figures.total.mbPerSec, (1460 / 505) * Math.sqrt(150 / crcErrorPercent), 15);
      expectWithin(figures.ports['a:p0'].retransmissions, figures.ports['s:e1/2'].crcErrors, 2);
      expect(lab.texts('io')).toEqual([]);
    }
  });

  it('recovers a lost last segment by a probe, and a longer silence by its timer', () => {
    const worstUs = (outage) => {
      const lab = startConverged([['h', 'a', 'iscsi', {}]])
        .run('20ms')
        .do('set-port', { port: 'a:p0', crcErrorPercent: 100 });
      return lab.run(outage).do('set-port', { port: 'a:p0', crcErrorPercent: null }).measure('1s').total
        .latencyUs.max;
    };
    expectWithin(worstUs('500us'), 2100, 10);
    expectWithin(worstUs('50ms'), 202_000, 1);
  });
});

describe('write data', () => {
  const roundTrips = (protocol, blockBytes) => {
    const latencyUs = (meters) => {
      const lab = converged([['h', 'a', protocol, { blockBytes, readPercent: 0 }]], { mtu: 9000 });
      lab.links[0].meters = meters;
      return start(lab).run('300ms').measure('100ms').total.latencyUs.mean;
    };
    return Math.round((latencyUs(20_000) - latencyUs(10_000)) / 100);
  };

  it.each([
    ['fcp', 4096, 2],
    ['iscsi', 65_536, 1],
    ['iscsi', 2 ** 19, 3],
    ['nfs', 2 ** 19, 1],
  ])('over %s, %i bytes take %i round trips', (protocol, blockBytes, expected) => {
    expect(roundTrips(protocol, blockBytes)).toBe(expected);
  });
});

describe('an MTU mismatch', () => {
  const loads = [
    ['h', 'a', 'iscsi', { blockBytes: 512, rateIops: 100 }],
    ['h', 'a', 'nfs', { blockBytes: 65_536, rateIops: 100 }],
  ];
  const completed = (lab) => Object.values(lab.measure('1s').workloads).map((figures) => figures.completed);

  it('passes small I/O, hangs large I/O and fails it in the end', () => {
    const lab = startConverged(loads, { mtu: 9000, sw: { mtu: 1500 } }).run('100ms');
    expect(completed(lab)).toEqual([100, 0]);
    expect(lab.alerts).toMatchObject([{ cause: 'mtu-mismatch', detectedAt: 's:e1/2' }]);
    expect(lab.run('55s').failed()).toBe(0);
    expect(lab.run('6s').failed()).toBe(1);
    expect(lab.do('set-device', { device: 's', mtu: 9216 }).run('200ms').alerts).toEqual([]);
    expect(completed(lab.run('11s'))).toEqual([100, 100]);
  });

  it('does no harm when it is one of the ends that has the smaller MTU', () => {
    const lab = startConverged([['h', 'a', 'nfs']], { mtu: 9000, ends: { h: { mtu: 1500 } } });
    expectWithin(lab.run('30ms').measure('30ms').ports['h:p0'].rxMbPerSec, tcpMbPerSec(10, 1500), 0.5);
  });
});

describe('IP storage', () => {
  it.each([
    [{ ports: { 'h:p0': { vlan: 5 } } }, 'different VLANs, 5 and 1'],
    [
      { volumes: { 'h-a-iscsi': { array: 'a', protocol: 'iscsi', gib: 1 } } },
      'a does not map h-a-iscsi to h',
    ],
  ])('says why it is idle: %o', (change, reason) => {
    expect(
      startConverged([['h', 'a', 'iscsi', {}]], change).run('50ms').view.workloads['h-a-iscsi'].idleReason,
    ).toContain(reason);
  });

  it('needs no zone, and obeys masking while it runs', () => {
    const lab = startConverged([['h', 'a', 'iscsi', {}]], { zones: {} });
    expect(lab.measure('20ms').total.completed).toBeGreaterThan(100);
    expect(
      lab.do('set-volume', { volume: 'h-a-iscsi', hosts: [] }).run('5ms').measure('20ms').total.completed,
    ).toBe(0);
    expect(
      lab.do('set-volume', { volume: 'h-a-iscsi', hosts: ['h'] }).measure('20ms').total.completed,
    ).toBeGreaterThan(100);
  });

  const ring = (vpc) => ({
    devices: {
      h: HOST,
      a: ARRAY,
      s: { model: 'cisco-nexus-9336c-fx2', ...(vpc && { vpcPeer: 't' }) },
      t: { model: 'cisco-nexus-9336c-fx2' },
      u: { model: 'cisco-nexus-9336c-fx2' },
    },
    links: [
      { ends: ['h:p0', 'u:e1/1'] },
      { ends: ['s:e1/9', 't:e1/9'] },
      { ends: ['u:e1/2', 's:e1/2'], ...(vpc && { bundle: 'up' }) },
      { ends: ['u:e1/3', 't:e1/3'], ...(vpc && { bundle: 'up' }) },
      { ends: ['a:p0', 's:e1/1'], ...(vpc && { bundle: 'down' }) },
      { ends: ['a:p1', 't:e1/1'], ...(vpc && { bundle: 'down' }) },
    ],
    volumes: { v: { array: 'a', protocol: 'iscsi', gib: 1, hosts: ['h'] } },
    workloads: { w: { host: 'h', volume: 'v', rateIops: 1000, outstanding: 4 } },
  });

  it('blocks one link of a loop, and opens it when another fails', () => {
    const lab = start(ring(false)).run('50ms');
    expect(lab.view.links.map(({ blocked }) => blocked)).toEqual([false, false, false, true, false, false]);
    expect(lab.view.paths).toHaveLength(2);
    expect(lab.do('link-down', { port: 'u:e1/2' }).run('10ms').measure('100ms').total.completed).toBe(100);
    expect(lab.view.links.some(({ blocked }) => blocked)).toBe(false);
  });

  it.each(['s', 't'])(
    'blocks nothing in a vPC, spares the peer link, and keeps its connection when %s fails',
    (failed) => {
      const lab = start(ring(true)).run('50ms');
      expect(lab.view.links.some(({ blocked }) => blocked)).toBe(false);
      const { ports } = lab.measure('50ms');
      expect(ports['s:e1/9'].txFramesPerSec + ports['t:e1/9'].txFramesPerSec).toBe(0);
      const figures = lab.do('fail-switch', { switch: failed }).run('10ms').measure('100ms');
      expect([figures.total.completed, sumOver(figures, 'retransmissions')]).toEqual([100, 0]);
      expect(lab.texts('login')).toHaveLength(1);
    },
  );

  it('fails over when a target has been silent for the connection timeout', () => {
    const lab = start(ring(false)).run('50ms').do('link-down', { port: 'a:p1' });
    expect(lab.run('9.9s').view.paths.map(({ state }) => state)).toEqual(['optimized', 'optimized']);
    expect(lab.run('300ms').view.paths.map(({ state }) => state)).toEqual(['optimized', 'dead']);
    expect(lab.measure('100ms').total.completed).toBe(100);
    expect(lab.failed()).toBe(0);
  });
});

describe('a VM', () => {
  const PROTOCOLS = ['fcp', 'nvme-fc', 'iscsi', 'nfs'];
  const on = (from) => {
    const lab = converged([...PROTOCOLS, 'smb'].map((protocol) => ['h', 'a', protocol]));
    const vms = { vm: { host: 'h', datastore: `h-a-${from}`, diskGib: 0.04 } };
    return start({ ...lab, vms, workloads: { w: { vm: 'vm', readPercent: 50, outstanding: 4 } } }).run(
      '20ms',
    );
  };

  it.each(PROTOCOLS.flatMap((from) => PROTOCOLS.filter((to) => to !== from).map((to) => [from, to])))(
    'migrates from %s to %s',
    (from, to) => {
      const lab = on(from)
        .do('migrate-vm', { vm: 'vm', to: `h-a-${to}` })
        .run('150ms');
      const { ports } = lab.measure('10ms');
      expect(
        Object.keys(ports['a:p0'].txMbPerSecByProtocol).filter(
          (kind) => ports['a:p0'].txMbPerSecByProtocol[kind] > 0,
        ),
      ).toEqual([to]);
      expect(lab.failed()).toBe(0);
      lab.expectConserved();
    },
  );

  it('cannot move to an SMB share', () => {
    expect(() => on('nfs').do('migrate-vm', { vm: 'vm', to: 'h-a-smb' })).toThrow('does not support SMB');
  });
});
