import { expect, it } from 'vitest';
import { simple, start } from '../../engine/testing/bench.ts';
import { linkRate, mbPerSecBefore } from './party-rates.ts';

const port = (fcp, iscsi) => ({
  txMbPerSec: fcp + iscsi,
  txMbPerSecByProtocol: { fcp, iscsi, 'nvme-fc': 0 },
});
const sample = (second, fcp) => ({
  fromUs: (second - 1) * 1e6,
  untilUs: second * 1e6,
  ports: { 'host:p0': port(10, 0), 'sw:1': port(fcp, 600) },
});
const ENDS = ['host:p0', 'sw:1'];

it('counts both directions, and only FCoE when asked', () => {
  expect([true, false].map((only) => linkRate(ENDS, only)(sample(1, 90)))).toEqual([100, 700]);
});

it('takes no baseline from before the lab was set to another state', () => {
  const bench = start(simple());
  bench.sim.apply({ do: 'resume' });
  const resumed = bench.sim.eventsSince(0).findLast(({ kind }) => kind === 'action');
  const history = [sample(1, 0), sample(2, 490), sample(3, 90)];
  const before = (marks) => mbPerSecBefore({ history, marks }, linkRate(ENDS, true), 2.7e6);
  expect(before([])).toBe(500);
  expect(before([{ ...resumed, atUs: 2.5e6 }])).toBeUndefined();
  expect(before([{ ...resumed, atUs: 2.9e6 }])).toBe(500);
});
