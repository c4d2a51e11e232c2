import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { labsFolder } from '../app/launcher/paths.ts';
import { readLab } from '../engine/lab/read.ts';
import { SAMPLE_PS, Simulation } from '../engine/runtime/simulation.ts';
import { type Trial, WARM_UP_MS } from './trial.ts';

const PS_PER_MS = 1_000_000_000n;
const STEADY_MS = 2000;
const LONGEST_COPY_MS = 120_000;
const MOVE = { do: 'migrate-vm', vm: 'VM21', to: 'NVMe200' } as const;

export const PHASES = ['before', 'during', 'after'] as const;
export type Phase = (typeof PHASES)[number];

function warmedUp(path: string): Simulation {
  const simulation = new Simulation(readLab(readFileSync(path), path), { assertions: false });
  simulation.advanceTo(BigInt(WARM_UP_MS) * PS_PER_MS);
  simulation.takeSamples();
  return simulation;
}

/** Steps as the app does, taking each sample, for `limitMs` or until the VM is on `datastore`. */
function measure(simulation: Simulation, limitMs: number, datastore?: string): Trial {
  const startPs = simulation.nowPs;
  const endPs = startPs + BigInt(limitMs) * PS_PER_MS;
  const { frameHops, ios } = simulation.counts;
  const startCpu = process.cpuUsage();
  while (simulation.nowPs < endPs) {
    simulation.advanceTo(simulation.nowPs + SAMPLE_PS);
    const sample = simulation.takeSamples().at(-1);
    if (datastore && sample?.vms[MOVE.vm]?.datastore === datastore) break;
  }
  const { user, system } = process.cpuUsage(startCpu);
  return {
    simulatedMs: Number((simulation.nowPs - startPs) / PS_PER_MS),
    frameHops: simulation.counts.frameHops - frameHops,
    ios: simulation.counts.ios - ios,
    cpuSeconds: (user + system) / 1e6,
  };
}

export function runReads(simulatedMs: number): Trial {
  return measure(warmedUp(join(import.meta.dirname, 'reads.lab.yaml')), simulatedMs);
}

export function runMigration(): Record<Phase, Trial> {
  const simulation = warmedUp(join(labsFolder(), 'vm-migration.lab.yaml'));
  const before = measure(simulation, STEADY_MS);
  simulation.apply(MOVE);
  const during = measure(simulation, LONGEST_COPY_MS, MOVE.to);
  if (during.simulatedMs >= LONGEST_COPY_MS) throw new Error('The migration did not finish.');
  return { before, during, after: measure(simulation, STEADY_MS) };
}
