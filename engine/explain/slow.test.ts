import { expect, test } from 'vitest';
import { BIG_READS, expectWithin, simple, twoSwitches } from '../testing/bench.ts';
import { converged as onOneSwitch } from '../testing/converged.ts';
import { converged, dualFabric, expectTypable, named, started } from '../testing/explain-labs.ts';
import { diagnose, explainSlow } from './index.ts';

function explain(lab, span = '30ms') {
  const bench = started(lab);
  const figures = bench.measure(span);
  const [slow, all] = bench.sim.inspect((world) => [
    explainSlow(world, 'w', figures),
    diagnose(world, figures),
  ]);
  expectTypable(lab, slow.causes);
  return { bench, slow, figures, faults: named(all.filter(({ severity }) => severity === 'fault')) };
}

/** Named by both explainers, and the workload is faster once it is mended. */
function expectFault(lab, expected, span = '30ms') {
  const { bench, slow, figures, faults } = explain(lab, span);
  expect([slow.verdict, named(slow.causes)[0], faults]).toEqual(['fault', expected, [expected]]);
  for (const action of slow.causes[0].fix.actions) bench.sim.apply(action);
  const [before, after] = [figures, bench.run('60ms').measure(span)].map(({ workloads }) => workloads.w);
  expect(Math.max(after.iops / before.iops, before.latencyUs.mean / after.latencyUs.mean)).toBeGreaterThan(
    1.3,
  );
}

function withNeighbour(model, link, workload) {
  const lab = dualFabric(model, { array: 'ibm-flashsystem-9200' });
  lab.links = lab.links.slice(0, 5);
  Object.assign(lab.links[1], link);
  lab.zoning.pop();
  for (const id of Object.keys(lab.ports)) if (/^.b:/.test(id)) delete lab.ports[id];
  // One virtual channel, so that the two hosts share its credits.
  lab.links[4].credits = 20;
  lab.workloads.x = { host: 'g', volume: 'u', ...BIG_READS, ...workload };
  return lab;
}

test.each(['brocade-g620', 'cisco-mds-9132t'])('a neighbour is blamed on %s', (model) => {
  const draining = withNeighbour(model, {}, { outstanding: 1 });
  draining.ports['g:p0'] = { drainMbPerSec: 50 };
  expectFault(draining, 'slow-drain g:p0');
  expectFault(withNeighbour(model, { gbps: 8 }), 'oversubscription g:p0');
});

test.each(['brocade-g620', 'cisco-mds-9132t'])('too few credits, at a low rate too, on %s', (model) => {
  const lab = twoSwitches({
    model,
    isls: [{ meters: 50_000, credits: 20 }],
    workload: { ...BIG_READS, rateIops: 50 },
  });
  expectFault(lab, `too-few-credits t:${model.startsWith('cisco') ? 'fc1/9' : 8}`, '60ms');
});

test.each(['brocade-g620', 'cisco-mds-9132t'])('a missing member, and a bad optic, on %s', (model) => {
  const port = (name, index) => `${name}:${model.startsWith('cisco') ? `fc1/${index + 1}` : index}`;
  const isl = { gbps: 8, bundle: 'b' };
  expectFault(
    twoSwitches({ model, isls: [isl, { ...isl, down: true }], workload: BIG_READS }),
    `isl-member-down ${port('s', 9)}`,
  );
  const { slow } = explain({
    ...twoSwitches({ model, workload: { rateIops: 500 } }),
    ports: { [port('t', 8)]: { crcErrorPercent: 5 } },
  });
  expect(named(slow.causes)[0]).toBe(`crc-errors ${port('t', 8)}`);
});

test('a queue that is too shallow, or too deep', () => {
  const array = { serviceUs: 1000 };
  expectFault(
    simple({ array, volume: { queueDepth: 2 }, workload: { outstanding: 16 } }),
    'queue-depth-low v',
  );
  const { slow, faults } = explain(
    simple({ array: { ...array, portCommands: 8 }, workload: { outstanding: 32 } }),
  );
  expect([named(slow.causes)[0], faults]).toEqual(['queue-full v', ['queue-full v']]);
  expect(slow.causes[0].fix.actions).toEqual([{ do: 'set-volume', volume: 'v', queueDepth: 8 }]);
});

test('lost credits are named, and a reset of the link brings them back', () => {
  // Two credits cannot fill a kilometre, and the 32 that the link began with can.
  const lab = twoSwitches({ isls: [{ meters: 1000 }], workload: BIG_READS });
  lab.timeline = [{ at: '10ms', do: 'lose-credits', port: 't:8', credits: 30 }];
  expectFault(lab, 'lost-credit t:8');
});

test('a pause storm is named although nothing completes, and ending it brings I/O back', () => {
  const lab = onOneSwitch([['h', 'a', 'fcp']]);
  lab.workloads = { w: { host: 'h', volume: 'h-a-fcp', outstanding: 4 } };
  lab.timeline = [{ at: '10ms', do: 'set-port', port: 'h:p0', pauseStorm: true }];
  const { bench, slow, figures, faults } = explain(lab);
  expect(figures.workloads.w.completed).toBe(0);
  expect([slow.verdict, named(slow.causes)[0], faults]).toEqual([
    'fault',
    'pause-storm h:p0',
    ['pause-storm h:p0'],
  ]);
  for (const action of slow.causes[0].fix.actions) bench.sim.apply(action);
  expect(bench.run('10ms').measure('10ms').workloads.w.completed).toBeGreaterThan(0);
});

test('dropped FCoE frames are put down to the port with PFC off, and stop once it is on', () => {
  const writes = { ...BIG_READS, readPercent: 0 };
  // A host that gives up on a lost command soon keeps the port congested.
  const ends = { h: { commandTimeoutMs: 20, retries: 100 } };
  const lab = onOneSwitch(
    [
      ['h', 'a', 'fcp'],
      ['g', 'a', 'fcp'],
    ],
    { ends, ports: { 's:e1/1': { pfc: false } } },
  );
  lab.workloads = {
    w: { host: 'h', volume: 'h-a-fcp', ...writes },
    x: { host: 'g', volume: 'g-a-fcp', ...writes },
  };
  const { bench, slow, figures } = explain(lab);
  expect(figures.ports['s:e1/1'].fcoeDrops).toBeGreaterThan(0);
  expect([slow.verdict, named(slow.causes)[0]]).toEqual(['fault', 'fcoe-drops s:e1/1']);
  for (const action of slow.causes[0].fix.actions) bench.sim.apply(action);
  const { ports, workloads } = bench.run('30ms').measure('30ms');
  expect([ports['s:e1/1'].fcoeDrops, workloads.w.completed > 0]).toEqual([0, true]);
});

test.each([
  ['h:p0', { readLimitMbPerSec: 100 }, 100],
  ['s:0', { ingressLimitMbPerSec: 100 }, 0],
])('a rate limit at %s is a limit, and no fault', (port, limit, readPercent) => {
  const workload = { blockBytes: 65536, outstanding: 8, readPercent };
  const { slow, figures, faults } = explain({ ...simple({ workload }), ports: { [port]: limit } });
  expectWithin(figures.workloads.w.mbPerSec, 100, 10);
  expect([slow.verdict, named(slow.causes)[0], faults]).toEqual(['limited', `rate-limit ${port}`, []]);
});

test('a small MTU is named although nothing completes', () => {
  const lab = converged();
  lab.devices.t.mtu = 1500;
  expect(explain(lab).slow).toMatchObject({
    verdict: 'fault',
    subject: { id: 't' },
    causes: [{ kind: 'mtu-mismatch' }],
  });
});

test.each([
  [
    'array-cpu a',
    'limited',
    'arrayQueue',
    { array: { cores: 1, scsiCpuUs: 500 }, workload: { outstanding: 8 } },
  ],
  ['host-cpu h', 'limited', undefined, { host: { cores: 1, scsiCpuUs: 500 }, workload: { outstanding: 8 } }],
  [
    'drives a',
    'limited',
    'arrayQueue',
    { array: { drives: 1, driveAccessUs: 1000, cacheGib: 0 }, workload: { outstanding: 8 } },
  ],
  ['link-rate', 'limited', undefined, { link: { gbps: 4 }, workload: BIG_READS }],
  [
    'rate-cap w',
    'healthy',
    'arrayService',
    { array: { serviceUs: 200 }, workload: { rateIops: 1000, outstanding: 4 } },
  ],
  ['few-in-flight w', 'healthy', 'arrayService', { array: { serviceUs: 500 } }],
])('%s is a limit, and no fault', (expected, verdict, part, settings) => {
  const { slow, faults } = explain(simple(settings));
  expect([slow.verdict, faults]).toEqual([verdict, []]);
  expect(named(slow.causes)[0]).toContain(expected);
  if (part) expect(slow.dominant.part).toBe(part);
});

test('a workload that is stopped, or has no path, is not called slow', () => {
  expect(explain(simple({ workload: { running: false } })).slow.verdict).toBe('stopped');
  expect(explain(simple({ volume: { hosts: [] } })).slow).toMatchObject({
    verdict: 'idle',
    causes: [{ kind: 'not-mapped' }],
  });
});
