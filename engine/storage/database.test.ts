import { describe, it } from 'vitest';
import { expectWithin, simple, start } from '../testing/bench.ts';

const transaction = { cpuUs: 500, reads: 4, redoBytes: 512 };
const database = (outstanding, host, rest = {}) =>
  start(simple({ host, workload: { blockBytes: 8192, outstanding, transaction }, ...rest })).run('20ms');

describe('a database', () => {
  it('with idle cores takes its CPU time, its reads and its commit, one after another', () => {
    const { databases, workloads, ports } = database(3, { cores: 8 }).measure('2s');
    // A read of 8 KiB takes 104.7 µs, and the commit 104.6.
    expectWithin(databases.w.transactionsPerMinute, (3 * 60e6) / (500 + 4 * 104.7 + 104.6), 0.2);
    expectWithin(databases.w.newOrdersPerMinute / databases.w.transactionsPerMinute, 0.45, 4);
    expectWithin((workloads.w.iops * 60) / databases.w.transactionsPerMinute, 5, 0.1);
    expectWithin(ports['h:p0'].rxMbPerSec / ports['h:p0'].txMbPerSec, (4 * 8192) / 512, 0.2);
    expectWithin(workloads.w.latencyUs.mean, 104.7, 0.5);
  });

  it('with many users is bound by the cores, which pay for its I/O too', () => {
    const { databases, hosts } = database(64, { cores: 2, scsiCpuUs: 20 }).run('100ms').measure('2s');
    expectWithin(databases.w.transactionsPerCoreMinute, 60e6 / 600, 1);
    expectWithin(databases.w.cpuPercent, 100, 0.1);
    expectWithin(hosts.h.cpuPercentByProtocol.fcp, 100 / 6, 1);
  });

  it('follows its users up and down, and starts again after an outage', () => {
    const lab = database(4, { cores: 16, noPathTimeoutMs: 50 });
    const perMinute = () => lab.run('20ms').measure('300ms').databases.w.transactionsPerMinute;
    const four = perMinute();
    lab.do('link-down', { port: 'a:p0' }).run('100ms').do('link-up', { port: 'a:p0' });
    expectWithin(perMinute(), four, 1);
    lab.do('set-workload', { workload: 'w', outstanding: 1 });
    expectWithin(perMinute(), four / 4, 1);
    lab.expectConserved();
  });
});

it('a SCSI read that misses waits to be resumed, and an NVMe one does not', () => {
  const array = { drives: 1, driveAccessUs: 96, driveMbPerSec: 1024, scsiResumeUs: 30 };
  const serviceUs = (protocol) =>
    start(simple({ array, volume: { protocol } })).measure('20ms').total.breakdownUs.arrayService;
  expectWithin(serviceUs('fcp'), 100 + 96 + 4 + 30, 0.001);
  expectWithin(serviceUs('nvme-fc'), 100 + 96 + 4, 0.001);
});

it('an array spends further CPU on misses and on writes', () => {
  const array = {
    cores: 2,
    scsiCpuUs: 10,
    scsiMissCpuUs: 40,
    scsiWriteCpuUs: 15,
    drives: 1000,
    cacheGib: 75,
    writeCacheMib: 1000,
  };
  const iops = (workload) =>
    start(simple({ array, workload: { outstanding: 200, ...workload } }))
      .run('30ms')
      .measure('500ms').total.iops;
  expectWithin(iops({ randomPercent: 0 }), 2e6 / 10, 0.5);
  expectWithin(iops({}), 2e6 / (10 + 0.25 * 40), 1.5);
  expectWithin(iops({ readPercent: 0 }), 2e6 / 25, 0.5);
});
