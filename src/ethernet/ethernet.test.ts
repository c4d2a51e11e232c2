import { sum } from 'd3';
import { describe, expect, it } from 'vitest';
import { parseLab } from '../../engine/lab/read.ts';
import type { Figures } from '../../engine/runtime/figures.ts';
import { SAMPLE_PS, Simulation } from '../../engine/runtime/simulation.ts';
import { cpuCosts } from './cpu-costs.ts';
import { busiest, sendersFor } from './links.ts';
import { extendShares } from './share-history.ts';
import { SEPARABLE, type Shares, sharesOf, withOwnClass, withoutOwnClass, withShare } from './shares.ts';

const lab = parseLab({
  fabriclab: 1,
  devices: {
    h: { model: 'ideal-host', cores: 4, nfsCpuUs: 50 },
    s: { model: 'cisco-nexus-5010', ets: { fcoe: 24.6, other: 75.4 } },
    a: { model: 'ideal-array' },
  },
  links: [{ ends: ['h:p0', 's:e1/1'] }, { ends: ['a:p0', 's:e1/2'] }, { ends: ['a:p1', 's:fc2/1'] }],
  volumes: { v: { array: 'a', protocol: 'nfs', gib: 1, hosts: ['h'] } },
  workloads: { w: { host: 'h', volume: 'v', blockBytes: 4000, rateIops: 2000 } },
});
const view = new Simulation(lab).view();

describe('shares', () => {
  it('are rounded to whole points', () => {
    expect(sharesOf(view.ports['s:e1/1']?.ethernet?.classes ?? [])).toEqual({ fcoe: 25, other: 75 });
  });

  it('keep their proportions as one moves, and share evenly from nothing', () => {
    expect(withShare({ fcoe: 40, nfs: 20, other: 40 }, 'fcoe', 70)).toEqual({ fcoe: 70, nfs: 10, other: 20 });
    expect(withShare({ fcoe: 100, nfs: 0, other: 0 }, 'fcoe', 60)).toEqual({ fcoe: 60, nfs: 20, other: 20 });
  });

  it('are whole and add up to 100 wherever a slider goes', () => {
    for (let percent = 0; percent <= 100; percent++) {
      const shares = Object.values(withShare({ fcoe: 33, iscsi: 7, nfs: 29, other: 31 }, 'nfs', percent));
      expect([sum(shares), shares.every(Number.isInteger)]).toEqual([100, true]);
    }
  });

  it('come out of Other for a new class, and go back to it', () => {
    const apart = SEPARABLE.reduce<Shares>(withOwnClass, { fcoe: 40, other: 60 });
    expect(apart).toEqual({ fcoe: 40, iscsi: 15, nfs: 15, smb: 15, lan: 15 });
    expect(SEPARABLE.reduce(withoutOwnClass, apart)).toEqual({ fcoe: 40, other: 60 });
  });

  it('are remembered from the moment of each action', () => {
    const simulation = new Simulation(lab);
    let history = extendShares({}, simulation.view(), []);
    simulation.advanceTo(2n * SAMPLE_PS);
    for (const fcoe of [60, 70]) {
      simulation.apply({ do: 'set-device', device: 's', ets: { fcoe, other: 100 - fcoe } });
      history = extendShares(history, simulation.view(), simulation.eventsSince(0));
    }
    expect(history.s?.map(({ fromUs, classes }) => [fromUs, sharesOf(classes).fcoe])).toEqual([
      [0, 25],
      [200_000, 70],
    ]);
  });
});

describe('the link on show', () => {
  it('follows the selection, where that is on Ethernet', () => {
    expect(sendersFor(view, { kind: 'port', id: 's:e1/2' })).toEqual(['s:e1/2']);
    expect(sendersFor(view, { kind: 'workload', id: 'w' })).toEqual(['h:p0', 's:e1/1']);
    expect(sendersFor(view, { kind: 'port', id: 'a:p1' })).toEqual(['h:p0', 's:e1/1', 'a:p0', 's:e1/2']);
  });

  it('gives way only to one that is clearly busier', () => {
    const loads = (a: number, b: number) =>
      ({ ports: { a: { utilizationPercent: a }, b: { utilizationPercent: b } } }) as unknown as Figures;
    expect([busiest(['a', 'b'], loads(90, 99), 'a'), busiest(['a', 'b'], loads(20, 99), 'a')]).toEqual([
      'a',
      'b',
    ]);
  });
});

it('finds the CPU time that a host is set to spend on an I/O', () => {
  const simulation = new Simulation(lab);
  simulation.advanceTo(3n * SAMPLE_PS);
  simulation.startMeasuring();
  simulation.advanceTo(8n * SAMPLE_PS);
  const [cost, ...others] = cpuCosts(simulation.view(), 'h', simulation.measured());
  expect([cost?.protocol, others]).toEqual(['nfs', []]);
  // 2,000 I/Os of 50 µs on four cores, and 250 I/Os to the MB.
  expect(cost?.percent).toBeCloseTo(2.5, 1);
  expect(cost?.usPerIo).toBeCloseTo(50, 0);
  expect((cost?.usPerMb ?? 0) / 12_500).toBeCloseTo(1, 1);
});
