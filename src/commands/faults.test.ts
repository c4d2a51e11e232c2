import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readLab } from '../../engine/lab/read.ts';
import { SAMPLE_PS, Simulation } from '../../engine/runtime/simulation.ts';
import type { Selection } from '../state/selection.ts';
import { faultsAffecting, faultsInForce, faultsOffered } from './find-faults.ts';

const lab = readLab(readFileSync('public/labs/path-failover.lab.yaml'), 'path-failover.lab.yaml');
for (const workload of Object.values(lab.workloads)) workload.rateIops = 100;

function running() {
  const simulation = new Simulation(lab);
  simulation.advanceTo(SAMPLE_PS);
  return simulation;
}

const THINGS: Selection[] = [
  { kind: 'link', id: 'db1:p0' },
  { kind: 'port', id: 'aff:n1-2a' },
  { kind: 'device', id: 'db1' },
  { kind: 'device', id: 'mds-a' },
  { kind: 'device', id: 'aff' },
  { kind: 'volume', id: 'lun1' },
];

describe.each(THINGS)('the faults of $kind $id', (thing) => {
  it.each(faultsOffered(running().view(), thing))(
    '$label is listed once, and its repair undoes it',
    (fault) => {
      const simulation = running();
      expect(faultsInForce(simulation.view())).toEqual([]);
      simulation.apply(fault.cause(fault.amount?.usual ?? 0));
      const listed = faultsInForce(simulation.view());
      expect(listed.map(({ label }) => label)).toEqual([fault.label]);
      expect(faultsAffecting(simulation.view(), thing).map(({ label }) => label)).toEqual([fault.label]);

      for (const { repair } of listed) simulation.apply(repair.action);
      simulation.advanceTo(2n * SAMPLE_PS);
      expect(faultsInForce(simulation.view())).toEqual([]);
      expect(simulation.view().lab).toEqual(lab);
    },
  );
});
