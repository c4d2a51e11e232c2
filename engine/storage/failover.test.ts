import { describe, expect, it } from 'vitest';
import { ARRAY, expectWithin, HOST, SWITCH, simple, start, startBundled } from '../testing/bench.ts';

function dualFabric({ volume = {}, workload = {}, host = {}, slowMeters = 10 } = {}) {
  return start({
    devices: { h: { ...HOST, ...host }, s: SWITCH, t: SWITCH, a: ARRAY },
    links: [
      { ends: ['h:p0', 's:0'] },
      { ends: ['h:p1', 't:0'] },
      { ends: ['a:p0', 's:1'] },
      { ends: ['a:p1', 't:1'], meters: slowMeters },
    ],
    zones: { x: ['h:p0', 'a:p0'], y: ['h:p1', 'a:p1'] },
    volumes: { v: { array: 'a', protocol: 'fcp', gib: 1, hosts: ['h'], ...volume } },
    workloads: { w: { host: 'h', volume: 'v', outstanding: 8, readPercent: 50, ...workload } },
  }).run('30ms');
}

/** Percent of I/O through each host port. */
function shares(lab, span = '100ms') {
  const { flows, total } = lab.run('20ms').measure(span);
  const through = (port) =>
    Object.entries(flows).reduce((sum, [id, { iops }]) => sum + (id.startsWith(port) ? iops : 0), 0);
  return ['h:p0', 'h:p1'].map((port) => Math.round((100 * through(port)) / total.iops));
}

describe('path policies', () => {
  it('round-robin alternates, after its I/O count', () => {
    expect(shares(dualFabric({ slowMeters: 10_000 }))).toEqual([50, 50]);
    expect(shares(dualFabric({ volume: { pathIoCount: 1_000_000 } })).sort()).toEqual([0, 100]);
  });

  it('least-queue favours the quicker path, in the ratio of their latencies', () => {
    // 10 km adds 100 µs to a read of about 103 µs.
    const [near] = shares(
      dualFabric({
        volume: { pathPolicy: 'least-queue' },
        workload: { readPercent: 100 },
        slowMeters: 10_000,
      }),
    );
    expectWithin(near, (100 * 203) / (203 + 103), 3);
  });

  it.each([
    ['fixed', [0, 100]],
    ['most-recently-used', [100, 0]],
  ])('%s, once a lost path is back', (pathPolicy, expected) => {
    const lab = dualFabric({ volume: { pathPolicy, preferredPort: 'h:p1' } });
    lab.do('link-down', { port: 'h:p0' }).run('10ms').do('link-up', { port: 'h:p0' });
    expect(shares(lab)).toEqual([0, 100]);
    expect(shares(lab.do('link-down', { port: 'h:p1' }))).toEqual([100, 0]);
    expect(shares(lab.do('link-up', { port: 'h:p1' }))).toEqual(expected);
  });
});

describe.each(['fcp', 'nvme-fc'])('with %s and a path left', (protocol) => {
  it.each([
    ['link-down', { port: 'h:p0' }],
    ['link-down', { port: 'a:p0' }],
    ['fail-switch', { switch: 's' }],
    ['fail-hba', { port: 'h:p0' }],
    ['set-port', { port: 's:1', unlicensed: true }],
    ['set-port', { port: 's:0', disabled: true }],
  ])('%s %o fails no I/O', (action, fields) => {
    const lab = dualFabric({ volume: { protocol } }).do(action, fields);
    expect(shares(lab)).toEqual([0, 100]);
    expectWithin(lab.measure('20ms').workloads.w.iops, 8e6 / 104.7, 1);
    expect(lab.failed()).toBe(0);
    lab.expectConserved();
  });
});

describe('timers', () => {
  const slow = { rateIops: 20, outstanding: 4 };

  it('SCSI commands on a dead path wait out the failover delay', () => {
    const lab = dualFabric({
      host: { scsiFailoverMs: 5000 },
      workload: { outstanding: 1 },
      volume: { pathPolicy: 'fixed', preferredPort: 'h:p0' },
    });
    expect(lab.do('link-down', { port: 'h:p0' }).measure('4.99s').total.completed).toBe(0);
    expect(lab.view.workloads.w.idleReason).toContain('waits 5 s');
    expectWithin(lab.measure('20ms').total.latencyUs.max, 5e6, 0.01);
  });

  it('with no path, I/O resumes when the cable returns in time', () => {
    const lab = start(simple({ workload: slow }))
      .run('1s')
      .do('link-down', { port: 'a:p0' });
    expect(lab.measure('59s').total.completed).toBe(0);
    expect(lab.do('link-up', { port: 'a:p0' }).measure('1s').total.completed).toBeGreaterThanOrEqual(20);
    expect(lab.run('5s').failed()).toBe(0);
  });

  it('after the all-paths-down timeout a host’s I/O fails, and a VM’s waits', () => {
    const data = simple({ workload: slow, vms: { vm: { host: 'h', datastore: 'v', diskGib: 1 } } });
    data.workloads.guest = { vm: 'vm', ...slow };
    const lab = start(data).run('1s').do('link-down', { port: 'h:p0' });
    expect(lab.run('59.9s').failed()).toBe(0);
    expect(lab.run('10s').sim.audit().workloads).toMatchObject({
      w: { failed: 4, inFlight: 0 },
      guest: { failed: 0, inFlight: 4 },
    });
    const { w, guest } = lab.do('link-up', { port: 'h:p0' }).run('1s').measure('1s').workloads;
    expect([w.completed, guest.completed]).toEqual([20, 20]);
  });

  it('a lost command costs the command timeout, an abort and a retry', () => {
    const lab = start(simple({ workload: { rateIops: 20 } })).run('1s');
    lab
      .do('set-port', { port: 'h:p0', crcErrorPercent: 100 })
      .run('100ms')
      .do('set-port', { port: 'h:p0', crcErrorPercent: null });
    const { latencyUs, failed } = lab.measure('31s').workloads.w;
    expectWithin(latencyUs.max, 30e6, 0.01);
    expect(failed).toBe(0);
    expect(lab.texts('io')).toEqual(['h aborted 1 command that timed out.']);
  });

  it('an I/O fails once its retries are spent', () => {
    const lab = start(simple({ host: { commandTimeoutMs: 100, retries: 2 }, array: { serviceUs: 1e6 } }));
    expect(lab.run('290ms').failed()).toBe(0);
    expect(lab.run('20ms').failed()).toBe(1);
  });

  it('a frame that outstays the hold time is discarded, and a link without credit is reset', () => {
    const lab = start(simple({ workload: { blockBytes: 2 ** 20, outstanding: 4 } })).run('100ms');
    lab.do('set-port', { port: 'h:p0', drainMbPerSec: 0 });
    expect(lab.measure('499ms').ports['s:0'].timeoutDiscards).toBe(0);
    // All 32 of the array's credits were held by frames in the switch.
    expect(lab.measure('2ms').ports['s:0'].timeoutDiscards).toBe(32);
    expect(lab.run('1.5s').texts('link').at(-1)).not.toContain('reset');
    expect(lab.run('200ms').texts('link').at(-1)).toBe('s:0 had no credit for 2 s, and reset its link.');
    lab.expectConserved();
  });
});

describe('the array', () => {
  it('answers queue-full beyond its port limit, which fails nothing', () => {
    const lab = start(
      simple({ array: { portCommands: 4, serviceUs: 10_000 }, workload: { outstanding: 64 } }),
    ).run('200ms');
    const { iops } = lab.measure('1s').workloads.w;
    expect(iops).toBeLessThanOrEqual(400);
    expect(iops).toBeGreaterThan(360);
    expect(lab.texts('io')[0]).toContain('queue-full');
    expect(lab.failed()).toBe(0);
  });

  it('fails writes to a full thin volume, and serves reads', () => {
    const { completed, failed } = start(
      simple({ volume: { full: true }, workload: { readPercent: 75, rateIops: 5000, outstanding: 4 } }),
    ).measure('1s').workloads.w;
    expectWithin(failed / (completed + failed), 0.25, 8);
  });

  const states = (lab, volume) =>
    lab.view.paths
      .filter((path) => path.volume === volume)
      .map(({ target, state }) => `${target.slice(4, 6)} ${state}`)
      .sort();

  it('reports ALUA and ANA states, and charges for a non-optimized path', () => {
    const lab = startBundled('path-failover').run('20ms');
    expect(states(lab, 'lun1')).toEqual([
      'n1 optimized',
      'n1 optimized',
      'n2 non-optimized',
      'n2 non-optimized',
    ]);
    expect(states(lab, 'ns1')).toEqual([
      'n1 inaccessible',
      'n1 inaccessible',
      'n2 optimized',
      'n2 optimized',
    ]);
    const meanUs = () => lab.run('50ms').measure('300ms').workloads['scsi-io'].latencyUs.mean;
    const direct = meanUs();
    lab.do('set-device', { device: 'db1', scsiFailoverMs: 0 });
    for (const port of ['aff:n1-2a', 'aff:n1-2b']) lab.do('link-down', { port });
    expectWithin(meanUs() - direct, 60 + 15, 5);
  });

  it('pauses a node’s volumes for a takeover and a giveback, and fails no I/O', () => {
    const lab = startBundled('path-failover');
    for (const workload of ['scsi-io', 'nvme-io']) lab.do('set-workload', { workload, rateIops: 500 });
    const { workloads } = lab.run('100ms').do('takeover', { array: 'aff', node: 2 }).measure('1.9s');
    expect([workloads['scsi-io'].completed, workloads['nvme-io'].completed]).toEqual([950, 0]);
    expect(states(lab.run('200ms'), 'ns1')).toEqual(['n1 optimized', 'n1 optimized', 'n2 dead', 'n2 dead']);
    expect(lab.measure('100ms').workloads['nvme-io'].completed).toBe(50);
    lab.do('giveback', { array: 'aff', node: 2 }).run('2.1s');
    expect(states(lab, 'ns1')).toEqual([
      'n1 inaccessible',
      'n1 inaccessible',
      'n2 optimized',
      'n2 optimized',
    ]);
    expect(lab.failed()).toBe(0);
  });
});
