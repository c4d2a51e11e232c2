import type { Lab } from '../../lab/schema.ts';
import { Simulation } from '../../runtime/simulation.ts';
import { payloadMbPerSec } from '../../runtime/units.ts';
import { need } from '../../runtime/world.ts';
import { type Measurement, measure } from '../point.ts';
import { mapWorkloads, trialOf } from '../variants.ts';
import type { Claim, Experiment } from './claim.ts';
import { gainPercent, measureFor, reductionPercent } from './runs.ts';

const SIZES_KIB = [4, 16, 64, 256];
const LARGE_KIB = 64;
const DEEPEST = 48;
const LINE_MB_PER_SEC = payloadMbPerSec(10);

export function readsOf(
  lab: Lab,
  seed: number,
  names: string[],
  kib: number,
  randomPercent = 0,
): Measurement {
  const trial = trialOf(lab, (_, name) => names.includes(name));
  const shaped = mapWorkloads(trial, (workload) => ({
    ...workload,
    blockBytes: kib * 1024,
    randomPercent,
    outstanding: DEEPEST,
  }));
  return measure({ lab: shaped.lab, seed });
}

function tested(
  id: string,
  statement: string,
  published: number,
  unit: string,
  method: string,
  basis: Claim['basis'] = 'emergent',
): Claim {
  return { id, report: 'D', statement, published, unit, rule: 'test', basis, method };
}

/** All five run at once; then FCoE obeys a zone and a mask, as native Fibre Channel does. */
function unifiedChecks(lab: Lab, seed: number): number {
  const simulation = new Simulation(lab, { seed });
  const busy = (): string[] => {
    measureFor(simulation, 20);
    return Object.entries(measureFor(simulation, 20).workloads).flatMap(([name, { completed }]) =>
      completed > 0 ? name : [],
    );
  };
  const fcoeObeys = (): boolean => {
    const names = busy();
    return !names.includes('fcoe') && names.includes('iscsi');
  };
  const together = busy().length;
  const start = simulation.checkpoint();
  simulation.apply({ do: 'deactivate-zoning', switch: 'nexus' });
  const zoned = fcoeObeys();
  const masked = Simulation.restore(start);
  masked.apply({ do: 'set-volume', volume: 'lun1', hosts: [] });
  measureFor(masked, 20);
  return together + Number(zoned) + Number(measureFor(masked, 20).workloads.fcoe?.completed === 0);
}

const unified: Experiment = {
  id: 'D-unified',
  title: 'FCoE alone, and with iSCSI',
  lab: 'unified-storage',
  claims: [
    {
      id: 'D1',
      report: 'D',
      statement: 'FCoE’s peak on one port, of the line rate',
      published: 92,
      unit: '%',
      rule: 'gain',
      basis: 'fitted',
      method:
        'Of the payload line rate. All runs are reads from cache at a depth of 48, with blocks of 4, 16, 64 and 256 KiB.',
    },
    tested(
      'D2',
      'Near line rate from 64K up',
      85,
      '%',
      'Each of those sizes must reach 85% of the payload line rate.',
      'fitted',
    ),
    tested(
      'D3',
      'Host CPU is lowest with FCoE alone, most clearly at large blocks',
      5,
      '%',
      'FCoE alone must use 5% less than the mix at every size, and save most at 64K or more.',
    ),
    tested(
      'D4',
      'FCoE keeps its bandwidth under heavy iSCSI load',
      95,
      '%',
      'From 64K up, it must keep 95% of the half that ETS guarantees it.',
    ),
    tested('D5', 'The mix sometimes beats FCoE alone', 1, '%', 'At some size the mix must move 1% more.'),
    tested(
      'D6',
      'Random and sequential results are alike in cache',
      97,
      '%',
      'At 4K and 64K, the slower must reach 97% of the faster.',
    ),
    tested(
      'D7',
      'Four protocols share one port beside native FC; FCoE is zoned and masked as FC is',
      7,
      'checks',
      'All five must complete I/O at once, and FCoE must stop when unzoned and when unmapped.',
    ),
  ],
  run(lab, seed) {
    const runs = SIZES_KIB.map((kib) => ({
      kib,
      alone: readsOf(lab, seed, ['fcoe'], kib).point,
      mix: readsOf(lab, seed, ['fcoe', 'iscsi'], kib),
    }));
    const large = runs.filter(({ kib }) => kib >= LARGE_KIB);
    const ofLine = (mbPerSec: number): number => (100 * mbPerSec) / LINE_MB_PER_SEC;
    const savings = runs.map(({ alone, mix }) =>
      reductionPercent(mix.point.hostCpuPercent, alone.hostCpuPercent),
    );
    const likeness = runs
      .filter(({ kib }) => kib === 4 || kib === LARGE_KIB)
      .map(({ kib, alone }) => {
        const rates = [alone.iops, readsOf(lab, seed, ['fcoe'], kib, 100).point.iops];
        return (100 * Math.min(...rates)) / Math.max(...rates);
      });
    const bestKib = need(SIZES_KIB[savings.indexOf(Math.max(...savings))]);
    return {
      readings: {
        D1: { value: Math.max(...runs.map(({ alone }) => ofLine(alone.mbPerSec))) },
        D2: { value: Math.min(...large.map(({ alone }) => ofLine(alone.mbPerSec))) },
        D3: {
          value: Math.min(...savings),
          holds: bestKib >= LARGE_KIB,
          note: `It saves ${Math.max(...savings).toFixed(0)}% at ${bestKib}K.`,
        },
        D4: {
          value: Math.min(...large.map(({ mix }) => 2 * ofLine(need(mix.figures.workloads.fcoe).mbPerSec))),
        },
        D5: {
          value: Math.max(...runs.map(({ alone, mix }) => gainPercent(alone.mbPerSec, mix.point.mbPerSec))),
        },
        D6: { value: Math.min(...likeness) },
        D7: { value: unifiedChecks(lab, seed) },
      },
    };
  },
};

export const REPORT_D: Experiment[] = [unified];
