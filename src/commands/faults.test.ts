import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readLab } from '../../engine/lab/read.ts';
import { SAMPLE_PS, Simulation } from '../../engine/runtime/simulation.ts';
import { useDocument } from '../state/document.ts';
import type { Selection } from '../state/selection.ts';
import { faultsAffecting, faultsInForce, faultsOffered } from './find-faults.ts';

const THINGS: (Selection & { name: string })[] = [
  { name: 'path-failover', kind: 'link', id: 'db1:p0' },
  { name: 'path-failover', kind: 'port', id: 'aff:n1-2a' },
  { name: 'path-failover', kind: 'device', id: 'db1' },
  { name: 'path-failover', kind: 'device', id: 'mds-a' },
  { name: 'path-failover', kind: 'device', id: 'aff' },
  { name: 'path-failover', kind: 'volume', id: 'lun1' },
  { name: 'unified-storage', kind: 'link', id: 'x3550:p0' },
  { name: 'unified-storage', kind: 'link', id: 'x3550:p1' },
  { name: 'unified-storage', kind: 'device', id: 'nexus' },
  { name: 'flexpod', kind: 'device', id: 'fex-a' },
  { name: 'flexpod', kind: 'device', id: 'fi-a' },
];

describe.each(THINGS)('the faults of $kind $id', ({ name, ...thing }) => {
  const lab = readLab(readFileSync(`public/labs/${name}.lab.yaml`), name);
  for (const workload of Object.values(lab.workloads)) workload.rateIops = 100;
  const running = () => {
    const simulation = new Simulation(lab);
    simulation.advanceTo(SAMPLE_PS);
    return simulation;
  };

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

it('a link that the file keeps for IP alone is no fault, but can be given FCoE', () => {
  const lab = readLab(readFileSync('public/labs/unified-storage.lab.yaml'), 'lab');
  for (const link of lab.links) if (link.ends.includes('x3550:p0')) link.vlans = [1];
  const simulation = new Simulation(lab);
  expect(faultsInForce(simulation.view()).map(({ state }) => state)).toEqual(['FCoE VLAN missing']);

  useDocument.setState({ source: { lab, fileName: 'lab', text: '' } });
  const view = { ...simulation.view() };
  expect(faultsInForce(view)).toEqual([]);
  const offered = faultsOffered(view, { kind: 'link', id: 'x3550:p0' }).filter(({ inForce }) => inForce);
  expect(offered.map(({ repair }) => repair.label)).toEqual(['Restore the FCoE VLAN']);
  useDocument.setState({ source: null });
});
