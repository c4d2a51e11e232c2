import { describe, expect, it } from 'vitest';
import { expectWithin, lineMbPerSec, start, startBundled } from '../testing/bench.ts';
import { BULK, converged, fcoeMbPerSec, startConverged, sumOver, tcpMbPerSec } from '../testing/converged.ts';

const WRITES = { ...BULK, readPercent: 0 };

describe('payload rates', () => {
  it('agree with the published table', () => {
    expect(
      [fcoeMbPerSec(10), tcpMbPerSec(10, 1500), tcpMbPerSec(10, 9000)].map((rate) => rate.toFixed(1)),
    ).toEqual(['1198.5', '1186.6', '1239.2']);
  });

  it.each(
    [1, 10, 25, 40, 100].flatMap((gbps) => [
      [gbps, 'fcp', 1500],
      [gbps, 'nvme-fc', 9000],
    ]),
  )('FCoE at %iG with %s and MTU %i', (gbps, protocol, mtu) => {
    for (const load of [BULK, WRITES]) {
      const { ports } = startConverged([['h', 'a', protocol, load]], { gbps, mtu })
        .run('30ms')
        .measure('30ms');
      expectWithin(ports[load === BULK ? 'h:p0' : 'a:p0'].rxMbPerSec, fcoeMbPerSec(gbps), 0.2);
    }
  });

  const cases = ['iscsi', 'nfs', 'smb'].flatMap((protocol) =>
    [
      [10, 1500],
      [10, 9000],
      [1, 1500],
      [100, 9000],
    ].map((link) => [protocol, ...link]),
  );
  it.each(cases)('%s at %iG with MTU %i', (protocol, gbps, mtu) => {
    for (const load of [BULK, WRITES]) {
      const figures = startConverged([['h', 'a', protocol, load]], { gbps, mtu })
        .run('100ms')
        .measure('50ms');
      const rate = figures.ports[load === BULK ? 'h:p0' : 'a:p0'].rxMbPerSec;
      expectWithin(rate, tcpMbPerSec(gbps, mtu), 0.5);
      expect(rate).toBeLessThan(tcpMbPerSec(gbps, mtu) * 1.0005);
      expect(sumOver(figures, 'retransmissions')).toBe(0);
    }
  });

  it('lose four bytes a frame to a VLAN tag', () => {
    const ports = { 'h:p0': { vlan: 7 }, 'a:p0': { vlan: 7 } };
    const lab = start(
      converged([['h', 'a', 'smb', { running: false }]], {
        ports,
        lan: { copy: { from: 'h:p0', to: 'a:p0' } },
      }),
    );
    expectWithin(lab.run('20ms').measure('50ms').lan.copy.mbPerSec, (1250 * 1460) / 1542, 0.02);
    expectWithin(
      lab.do('set-lan', { lan: 'copy', mbPerSec: 300 }).run('5ms').measure('200ms').lan.copy.mbPerSec,
      300,
      0.2,
    );
  });
});

describe.each([
  [
    'at an adapter',
    [
      ['h', 'a', 'fcp'],
      ['h', 'a', 'iscsi'],
    ],
    'a:p0',
  ],
  [
    'at a switch',
    [
      ['h', 'a', 'fcp'],
      ['h', 'b', 'iscsi'],
    ],
    's:e1/1',
  ],
])('ETS %s', (_, loads, port) => {
  const shares = (lab) => {
    const { fcp, iscsi } = lab.run('50ms').measure('200ms').ports[port].utilizationPercentByProtocol;
    return [fcp, iscsi];
  };

  it.each([
    [50, 1500],
    [70, 1500],
    [20, 1500],
    [50, 9000],
    [70, 9000],
    [20, 9000],
  ])('gives FCoE %i in 100 at MTU %i', (fcoe, mtu) => {
    const [fcp, iscsi] = shares(
      startConverged(loads, { mtu, model: 'cisco-nexus-5010', sw: { ets: { fcoe, other: 100 - fcoe } } }),
    );
    expect(Math.abs(fcp - fcoe)).toBeLessThan(1);
    expect(Math.abs(iscsi - (100 - fcoe))).toBeLessThan(1);
  });

  it('lends what is unused, follows a change at once, and yields to strict priority', () => {
    const lab = startConverged(loads, { sw: { ets: { fcoe: 20, other: 80 } } });
    const [fcoe, iscsi] = Object.keys(lab.view.workloads);
    expectWithin(shares(lab.do('stop-workload', { workload: iscsi }))[0], 100, 0.1);
    expectWithin(
      shares(
        lab
          .do('start-workload', { workload: iscsi })
          .do('set-device', { device: 's', ets: { fcoe: 35, other: 65 } }),
      )[0],
      35,
      2,
    );
    expectWithin(shares(lab.do('set-device', { device: 's', strictPriority: 'fcoe' }))[0], 100, 0.1);
    expectWithin(shares(lab.do('stop-workload', { workload: fcoe }).run('1s'))[1], 100, 0.1);
    lab.expectConserved();
  });
});

it.each(['in the file', 'while it runs'])(
  'gives a named protocol a class of its own, apart from LAN traffic, %s',
  (when) => {
    const lan = { noise: { from: 'a:p0', to: 'h:p0' } };
    const ets = { fcoe: 40, nfs: 45, other: 15 };
    const lab = startConverged([['h', 'a', 'nfs']], { sw: when === 'in the file' ? { ets } : {}, lan });
    lab.run('20ms').do('set-device', { device: 's', ets });
    const { nfs, lan: other } = lab.run('30ms').measure('50ms').ports['a:p0'].utilizationPercentByProtocol;
    expectWithin(nfs, 75, 0.5);
    expectWithin(other, 25, 1);
  },
);

describe('incast', () => {
  const loads = ['w', 'x', 'y', 'z'].flatMap((host) => [
    [host, 'a', 'fcp', WRITES],
    [host, 'a', 'nfs', WRITES],
  ]);
  const options = {
    model: 'cisco-nexus-5010',
    ends: Object.fromEntries(['w', 'x', 'y', 'z'].map((host) => [host, { commandTimeoutMs: 300 }])),
  };

  it('loses no FCoE frame, while TCP drops and recovers', () => {
    const lab = startConverged(loads, options);
    const figures = lab.measure('1s');
    expect(sumOver(figures, 'fcoeDrops')).toBe(0);
    expect(figures.ports['s:e1/1'].pauseFrames).toBeGreaterThan(1000);
    expect(figures.ports['w:p0'].pausedPercent).toBeGreaterThan(50);
    const drops = sumOver(figures, 'bufferDrops');
    expect(drops).toBeGreaterThan(20);
    expectWithin(sumOver(figures, 'retransmissions'), drops, 5);
    expectWithin(figures.ports['a:p0'].rxMbPerSec, (fcoeMbPerSec(10) + tcpMbPerSec(10, 1500)) / 2, 1);
    expect(lab.texts('io')).toEqual([]);
    lab.expectConserved();
  });

  it('with PFC off on one hop loses FCoE frames there, and pays in timeouts', () => {
    const lab = startConverged(loads, { ...options, ports: { 's:e1/1': { pfc: false } } });
    const figures = lab.measure('1s');
    expect(figures.ports['s:e1/1'].fcoeDrops).toBeGreaterThan(100);
    expect(sumOver(figures, 'fcoeDrops')).toBe(figures.ports['s:e1/1'].fcoeDrops);
    expect(figures.ports['s:e1/1'].pauseFrames).toBe(0);
    expect(lab.texts('io').some((text) => /^w aborted .* timed out/.test(text))).toBe(true);
    expect(figures.workloads['w-a-fcp'].iops).toBeLessThan(0.1 * figures.workloads['x-a-fcp'].iops);
    expect(lab.alerts).toMatchObject([{ cause: 'fcoe-drops', detectedAt: 's:e1/1' }]);
    lab.expectConserved();
  });

  it('needs headroom for the round trip', () => {
    // 36 KiB is 29 µs at 10G. The switch's latency and two frames take about 7 of them, which leaves 2.2 km.
    const dropsAt = (meters) => {
      const lab = converged(
        ['w', 'x', 'y', 'z'].map((host) => [host, 'a', 'fcp', WRITES]),
        options,
      );
      for (const link of lab.links.slice(0, 4)) link.meters = meters;
      return sumOver(start(lab).measure('50ms'), 'fcoeDrops');
    };
    expect(dropsAt(2000)).toBe(0);
    expect(dropsAt(4000)).toBeGreaterThan(0);
  });

  it('is calmed by QCN, which slows the sources in place of pausing them', () => {
    const run = (qcn) =>
      startConverged(
        ['w', 'x'].map((host) => [host, 'a', 'fcp', WRITES]),
        { model: 'cisco-nexus-5010', sw: { qcn } },
      )
        .run('200ms')
        .measure('200ms');
    const [plain, calmed] = [run(false), run(true)];
    expect(sumOver(plain, 'congestionNotices')).toBe(0);
    expect(calmed.ports['w:p0'].congestionNotices).toBeGreaterThan(10);
    expect(sumOver(calmed, 'pauseFrames')).toBeLessThan(0.05 * sumOver(plain, 'pauseFrames'));
    expectWithin(calmed.ports['a:p0'].rxMbPerSec, fcoeMbPerSec(10), 3);
  });
});

describe('a forwarder', () => {
  const bridged = (load, fcGbps) => {
    const lab = converged([['h', 'a', 'fcp', load]]);
    lab.links[1] = { ends: ['a:p0', 's:fc2/1'], gbps: fcGbps };
    return start(lab);
  };

  it('turns a lack of room on Ethernet into a lack of credits', () => {
    const { ports } = bridged(BULK, 32).run('20ms').measure('50ms');
    expectWithin(ports['h:p0'].rxMbPerSec, fcoeMbPerSec(10), 0.2);
    expectWithin(ports['a:p0'].zeroCreditPercent, 100 * (1 - fcoeMbPerSec(10) / lineMbPerSec(32)), 1);
  });

  it('turns a slow Fibre Channel link into pauses', () => {
    const figures = bridged(WRITES, 4).run('50ms').measure('100ms');
    expectWithin(figures.ports['a:p0'].rxMbPerSec, lineMbPerSec(4), 0.2);
    expectWithin(figures.ports['h:p0'].pausedPercent, 100 * (1 - lineMbPerSec(4) / fcoeMbPerSec(10)), 2);
    expect(sumOver(figures, 'discards')).toBe(0);
  });

  it('carries a pause storm back to the array, and names its source', () => {
    const lab = bridged(BULK, 32).run('50ms').do('set-port', { port: 'h:p0', pauseStorm: true }).run('1ms');
    const { ports } = lab.measure('300ms');
    expect([
      ports['h:p0'].rxMbPerSec,
      Math.round(ports['s:e1/1'].pausedPercent),
      Math.round(ports['a:p0'].zeroCreditPercent),
    ]).toEqual([0, 100, 100]);
    // Each asks for 3.36 ms, and is renewed at half of that.
    expectWithin(ports['h:p0'].pauseFrames, 300 / 1.678, 1);
    expect(lab.alerts).toMatchObject([{ cause: 'pause-storm', culprit: 'h:p0', tree: ['s:e1/1', 'a:p0'] }]);
    expectWithin(
      lab.do('set-port', { port: 'h:p0', pauseStorm: null }).run('1ms').measure('20ms').ports['h:p0']
        .rxMbPerSec,
      fcoeMbPerSec(10),
      1,
    );
  });
});

describe('faults that take FCoE and leave IP', () => {
  it.each([
    ['set-port', { port: 's:e1/1', dcbx: false }, { dcbx: null }, 'DCBX is off on s:e1/1'],
    ['set-link', { port: 's:e1/2', vlans: [1] }, { vlans: null }, 'does not carry the FCoE VLAN, 1001'],
  ])('%s %o', (action, fault, cure, reason) => {
    const lab = startConverged([
      ['h', 'a', 'fcp', {}],
      ['h', 'a', 'iscsi', {}],
    ]).run('20ms');
    const working = () =>
      Object.values(lab.run('10ms').measure('10ms').workloads).map(({ iops }) => iops > 8000);
    lab.do(action, fault);
    expect(working()).toEqual([false, true]);
    expect(lab.view.workloads['h-a-fcp'].idleReason).toContain(reason);
    lab.do(action, { ...fault, ...cure });
    expect(working()).toEqual([true, true]);
    expect(lab.texts('login').filter((text) => text.includes('FIP FLOGI'))).toHaveLength(3);
    expect(lab.failed()).toBe(0);
  });
});

describe('the unified-storage lab', () => {
  const lab = startBundled('unified-storage').run('200ms');
  const { ports, workloads, hosts } = lab.measure('300ms');

  it('has four protocols on one full port, beside native Fibre Channel', () => {
    const { fcp, iscsi, nfs, smb } = ports['fas3170:e1a'].utilizationPercentByProtocol;
    expectWithin(fcp, 50, 1);
    for (const share of [iscsi, nfs, smb]) expectWithin(share, 50 / 3, 10);
    expectWithin(ports['fas3170:0a'].txMbPerSec, 2400 * 0.065536, 1);
    expect(lab.view.alerts).toEqual([]);
  });

  it('spends far less host CPU on a byte of FCoE than on one of TCP', () => {
    const { cpuPercent, cpuPercentByProtocol: by } = hosts.x3550;
    expect(by.fcp + by.iscsi + by.nfs + by.smb).toBeCloseTo(cpuPercent, 6);
    // 35 µs, two packets at 2 µs, and 64 KiB at 60 + 500 ns and 1.5 packets for each 8,960 bytes.
    expectWithin(((by.iscsi / 100) * 4e6) / workloads.iscsi.iops, 39 + 64 * 0.56 + (3 * 65_536) / 8960, 3);
    expectWithin(
      ((by.fcp / 100) * 4e6) / (workloads.fcoe.iops + workloads['native-fc'].iops),
      25 + 64 * 0.06,
      3,
    );
  });
});
