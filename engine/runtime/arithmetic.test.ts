import { describe, expect, it } from 'vitest';
import {
  ARRAY,
  BIG_READS,
  expectWithin,
  frameUs,
  HOST,
  lineMbPerSec,
  SWITCH,
  simple,
  start,
} from '../testing/bench.ts';

const SPEEDS = [4, 8, 16, 32, 64];
const sum = (values) => values.reduce((total, value) => total + value, 0);

describe('line rate', () => {
  it.each(
    SPEEDS.flatMap((gbps) => [
      [gbps, 100],
      [gbps, 0],
    ]),
  )('%iG with %i in 100 reads carries payload at its line rate', (gbps, readPercent) => {
    // Interleaved reads finish together, so any service time would leave a gap on the wire.
    const lab = start(
      simple({
        link: { gbps },
        array: { serviceUs: 0 },
        workload: { ...BIG_READS, blockBytes: 2 ** 18, outstanding: 16, readPercent },
      }),
    );
    const { ports } = lab.run('50ms').measure('100ms');
    const [sender, receiver] = readPercent === 100 ? ['a:p0', 'h:p0'] : ['h:p0', 'a:p0'];
    expectWithin(ports[sender].txMbPerSec, lineMbPerSec(gbps), 0.1);
    expectWithin(ports[receiver].rxMbPerSec, lineMbPerSec(gbps), 0.1);
    expectWithin(ports[sender].utilizationPercent, 100, 0.01);
    expect(ports[receiver].txMbPerSec).toBe(0);
    lab.expectConserved();
  });

  it('agrees with the published table', () => {
    expect(SPEEDS.map((gbps) => Number(lineMbPerSec(gbps).toFixed(1)))).toEqual([
      412.9, 825.8, 1651.6, 3303.2, 6606.5,
    ]);
  });

  it('charges small reads for their response frames', () => {
    const { workloads } = start(simple({ workload: { outstanding: 256 } }))
      .run('20ms')
      .measure('50ms');
    expectWithin(workloads.w.iops, 1e6 / (2 * frameUs(2048, 32) + frameUs(24, 32)), 0.05);
  });

  it('runs at the slower of two links, whichever way the data goes', () => {
    for (const readPercent of [100, 0]) {
      const lab = simple({ workload: { ...BIG_READS, blockBytes: 65_536, readPercent } });
      lab.links[0].gbps = 8;
      expectWithin(start(lab).run('20ms').measure('100ms').workloads.w.mbPerSec, lineMbPerSec(8), 0.5);
    }
  });

  it('negotiates the highest common speed, and has no link without one', () => {
    const lab = simple({ host: { model: 'linux-host' } });
    expect(
      start(lab)
        .run('10ms')
        .view.links.map(({ gbps }) => gbps),
    ).toEqual([32, 32]);
    lab.links[0].gbps = 4;
    const { links, workloads } = start(lab).run('10ms').view;
    expect(links[0].state).toBe('down');
    expect(workloads.w.idleReason).toContain('fixed at 4G, but h:p0 runs at 8, 16, 32G');
  });
});

describe('the latency of a lone I/O', () => {
  // Each crossing is two 10 m fibres and a 1 µs switch, plus the sequence's own wire time.
  const crossingUs = (...payloads) => 0.1 + 1 + sum(payloads.map((bytes) => frameUs(bytes, 32)));

  it.each([
    ['an FCP read', 'fcp', 100, crossingUs(32) + crossingUs(2048, 2048, 24)],
    ['an FCP write', 'fcp', 0, crossingUs(32) + crossingUs(12) + crossingUs(2048, 2048) + crossingUs(24)],
    // One response in 25 is the extended one, 20 bytes longer.
    ['an NVMe read', 'nvme-fc', 100, crossingUs(96) + crossingUs(2048, 2048, 12 + 20 / 25)],
  ])('%s takes its frames and the service time', (_, protocol, readPercent, wireUs) => {
    const { latencyUs, breakdownUs } = start(simple({ volume: { protocol }, workload: { readPercent } }))
      .run('10ms')
      .measure('20ms').workloads.w;
    expect(latencyUs.mean).toBeCloseTo(100 + wireUs, 3);
    expect(latencyUs.p50).toBeCloseTo(100 + wireUs, 1);
    expect(breakdownUs.wire).toBeCloseTo(wireUs, 3);
    expect(breakdownUs.arrayService).toBe(100);
    expect(breakdownUs.fabricWait).toBeCloseTo(0, 4);
  });

  it('grows by 10 µs for each kilometre, there and back', () => {
    const meanUs = (meters) =>
      start(simple({ link: { meters } }))
        .run('20ms')
        .measure('20ms').workloads.w.latencyUs.mean;
    expect(meanUs(510) - meanUs(10)).toBeCloseTo(10, 4);
  });

  it('cannot leave a switch on a fast link before it has arrived on a slow one', () => {
    const lab = simple({ workload: { blockBytes: 2048 } });
    lab.links[1].gbps = 4;
    const { mean } = start(lab).run('10ms').measure('10ms').workloads.w.latencyUs;
    expect(mean).toBeCloseTo(100 + 2.2 + frameUs(32, 4) + frameUs(2048, 4) + frameUs(24, 4), 3);
  });
});

describe("Little's law", () => {
  it.each([
    ['ideal ends', simple({ workload: { outstanding: 37, readPercent: 60 } }), 37],
    ['a saturated link', simple({ workload: { blockBytes: 32_768, outstanding: 64 } }), 64],
    [
      'a host queue',
      simple({ host: { model: 'esxi-host' }, workload: { outstanding: 100, readPercent: 70 } }),
      100,
    ],
    [
      'a busy array',
      simple({ array: { cores: 2, scsiCpuUs: 30, variationPercent: 100 }, workload: { outstanding: 20 } }),
      20,
    ],
  ])('holds with %s', (_, lab, outstanding) => {
    const { iops, latencyUs, breakdownUs } = start(lab).run('30ms').measure('300ms').workloads.w;
    expectWithin((iops * latencyUs.mean) / 1e6, outstanding, 0.5);
    expect(sum(Object.values(breakdownUs))).toBeCloseTo(latencyUs.mean, 6);
  });
});

describe('hosts and arrays', () => {
  it('are limited by their cores', () => {
    const host = start(
      simple({ host: { cores: 3, scsiCpuUs: 20, cpuNsPerKib: 1000 }, workload: { outstanding: 64 } }),
    )
      .run('20ms')
      .measure('100ms');
    expectWithin(host.workloads.w.iops, 3e6 / 24, 0.5);
    expectWithin(host.hosts.h.cpuPercent, 100, 0.1);
    const array = start(simple({ array: { cores: 4, scsiCpuUs: 50 }, workload: { outstanding: 64 } }))
      .run('20ms')
      .measure('100ms');
    expectWithin(array.workloads.w.iops, 4e6 / 50, 0.5);
  });

  it('give a paced array the wait of a D/M/1 queue', () => {
    // At a load of one half, σ = exp(-2(1 - σ)) gives σ = 0.2032, and the mean wait is σ / (1 - σ) services.
    const lab = simple({
      array: { serviceUs: 0, scsiCpuUs: 50, variationPercent: 100 },
      workload: { outstanding: 1000, rateIops: 10_000 },
    });
    const { breakdownUs } = start(lab).run('20ms').measure('20s').workloads.w;
    expectWithin(breakdownUs.arrayService, 50, 1);
    expectWithin(breakdownUs.arrayQueue, (50 * 0.2032) / (1 - 0.2032), 3);
  });

  it('report the percentiles of an exponential service time', () => {
    const { latencyUs, breakdownUs } = start(
      simple({ array: { serviceUs: 1000, variationPercent: 100 }, workload: { outstanding: 50 } }),
    ).measure('3s').workloads.w;
    expectWithin(latencyUs.p50 - breakdownUs.wire, 1000 * Math.LN2, 2);
    expectWithin(latencyUs.p99 - breakdownUs.wire, 1000 * Math.log(100), 2);
  });

  it('hold SCSI to one queue for the LUN, and give NVMe one for each core', () => {
    const host = { cores: 4, scsiQueueDepth: 8, nvmeQueueDepth: 8 };
    for (const [protocol, expected] of [
      ['fcp', 8],
      ['nvme-fc', 32],
    ]) {
      const { flows } = start(simple({ host, volume: { protocol }, workload: { outstanding: 200 } }))
        .run('20ms')
        .measure('50ms');
      expectWithin(Object.values(flows)[0].outstanding, expected, 0.1);
    }
  });

  it('miss the cache in proportion, and are then limited by the drives', () => {
    const array = { cacheGib: 25, drives: 10, driveAccessUs: 996, driveMbPerSec: 1024 };
    const random = start(simple({ array, workload: { outstanding: 200 } }))
      .run('100ms')
      .measure('2s');
    expectWithin(random.arrays.a.cacheHitPercent, 25, 3);
    expectWithin(random.workloads.w.iops, 10_000 / 0.75, 1.5);
    const sequential = start(simple({ array, workload: { randomPercent: 0 } })).measure('100ms');
    expect(sequential.arrays.a.cacheHitPercent).toBe(100);
  });

  it('absorb writes until the write cache is full', () => {
    const array = { writeCacheMib: 8, drives: 4, driveAccessUs: 996, driveMbPerSec: 1024 };
    const lab = start(simple({ array, workload: { readPercent: 0, outstanding: 2 } })).run('10ms');
    expect(lab.measure('50ms').workloads.w.latencyUs.max).toBeLessThan(110);
    expectWithin(lab.run('300ms').measure('500ms').workloads.w.iops, 4000, 0.5);
  });

  it('share an array port evenly among exchanges, and a switch port evenly among ingress ports', () => {
    const reads = (readPercent) => ({
      devices: { x: HOST, y: HOST, s: SWITCH, a: ARRAY },
      links: [{ ends: ['x:p0', 's:0'] }, { ends: ['y:p0', 's:1'] }, { ends: ['a:p0', 's:2'] }],
      zones: { z: ['x:p0', 'y:p0', 'a:p0'] },
      volumes: { v: { array: 'a', protocol: 'fcp', gib: 1, hosts: ['x', 'y'] } },
      workloads: {
        x: { host: 'x', volume: 'v', ...BIG_READS, readPercent, outstanding: 24 },
        y: { host: 'y', volume: 'v', ...BIG_READS, readPercent, outstanding: 8 },
      },
    });
    const read = start(reads(100)).run('50ms').measure('200ms').ports;
    expectWithin(read['x:p0'].rxMbPerSec / read['y:p0'].rxMbPerSec, 3, 1);
    const write = start(reads(0)).run('50ms').measure('200ms').ports;
    expectWithin(write['x:p0'].txMbPerSec / write['y:p0'].txMbPerSec, 1, 5);
  });
});

describe('workloads', () => {
  it('mix block sizes by count, and reads with writes', () => {
    const blockBytes = [
      { bytes: 4096, percent: 75 },
      { bytes: 65_536, percent: 25 },
    ];
    const { workloads, ports } = start(
      simple({ workload: { blockBytes, readPercent: 70, outstanding: 16 } }),
    ).measure('500ms');
    expectWithin((workloads.w.mbPerSec * 1e6) / workloads.w.iops, 0.75 * 4096 + 0.25 * 65_536, 2);
    expectWithin(ports['h:p0'].rxMbPerSec / workloads.w.mbPerSec, 0.7, 2);
  });

  it('keep to a rate cap, within their outstanding I/Os, and never catch up', () => {
    const lab = start(simple({ workload: { rateIops: 2000, outstanding: 4 } })).run('100ms');
    expect(lab.measure('1s').workloads.w.completed).toBe(2000);
    lab.do('set-device', { device: 'a', serviceUs: 10_000 }).run('100ms');
    expectWithin(lab.measure('1s').workloads.w.iops, 400, 1);
    lab.do('set-device', { device: 'a', serviceUs: 100 }).run('20ms');
    expect(lab.measure('100ms').workloads.w.completed).toBe(200);
  });

  it('count four frames over two links for each 4 KiB read', () => {
    const lab = start(simple({ workload: { running: false } })).run('50ms');
    const before = lab.sim.counts;
    lab.do('start-workload', { workload: 'w' }).run('10ms').do('stop-workload', { workload: 'w' }).run('1ms');
    expect(lab.sim.counts.ios).toBeGreaterThan(90);
    expect(lab.sim.counts.frameHops - before.frameHops).toBe(8 * lab.sim.counts.ios);
  });
});
