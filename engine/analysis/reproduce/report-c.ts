import type { Lab } from '../../lab/schema.ts';
import type { Figures } from '../../runtime/figures.ts';
import { Simulation } from '../../runtime/simulation.ts';
import { payloadMbPerSec } from '../../runtime/units.ts';
import { need } from '../../runtime/world.ts';
import type { Claim, Experiment } from './claim.ts';
import {
  type DatabaseRun,
  databaseRun,
  gainPercent,
  measureFor,
  protocolTrial,
  reductionPercent,
} from './runs.ts';

type Stated = Omit<Claim, 'report'>;
const ofReport = (claims: Stated[]): Claim[] => claims.map((claim) => ({ ...claim, report: 'C' }));

export function databaseRuns(lab: Lab, seed: number): [fcp: DatabaseRun, nvme: DatabaseRun] {
  const run = (protocol: 'fcp' | 'nvme-fc'): DatabaseRun => {
    const simulation = new Simulation(protocolTrial(lab, protocol).lab, { seed });
    measureFor(simulation, 50);
    return databaseRun(measureFor(simulation, 1000));
  };
  return [run('fcp'), run('nvme-fc')];
}

const DATABASE_METHOD = 'The report gives no users or transaction; the lab’s are fitted.';

const database: Experiment = {
  id: 'C-database',
  title: 'Oracle under HammerDB',
  lab: 'database',
  claims: ofReport([
    {
      id: 'C1',
      statement: 'More transactions and new orders a minute with NVMe/FC',
      published: 83,
      unit: '%',
      rule: 'gain',
      basis: 'fitted',
      method: DATABASE_METHOD,
    },
    {
      id: 'C2',
      statement: 'More throughput',
      published: 79,
      unit: '%',
      rule: 'gain',
      basis: 'fitted',
      method: 'Each transaction moves the same data here, so this gain is C1’s.',
    },
    {
      id: 'C3',
      statement: 'Host CPU rises from 26% to',
      published: 35,
      unit: '%',
      rule: 'cpu',
      basis: 'fitted',
      method: 'Both figures must be within 3 points.',
    },
    {
      id: 'C4',
      statement: 'More transactions for each core',
      published: 31,
      unit: '%',
      rule: 'gain',
      basis: 'fitted',
      method: 'The report’s own rounded figures give 36%.',
    },
  ]),
  run(lab, seed) {
    const [fcp, nvme] = databaseRuns(lab, seed);
    const newOrders = gainPercent(fcp.newOrdersPerMinute, nvme.newOrdersPerMinute);
    const perCore = (run: DatabaseRun): number => run.transactionsPerMinute / run.cpuPercent;
    return {
      readings: {
        C1: {
          value: gainPercent(fcp.transactionsPerMinute, nvme.transactionsPerMinute),
          holds: Math.abs(newOrders - 83) <= 5,
          note: `New orders: ${newOrders.toFixed(0)}% more.`,
        },
        C2: { value: gainPercent(fcp.mbPerSec, nvme.mbPerSec) },
        C3: {
          value: nvme.cpuPercent,
          holds: Math.abs(fcp.cpuPercent - 26) <= 3,
          note: `With FCP it is ${fcp.cpuPercent.toFixed(1)}%.`,
        },
        C4: { value: gainPercent(perCore(fcp), perCore(nvme)) },
      },
    };
  },
};

const LONGEST_MOVE_SAMPLES = 600;

const migration: Experiment = {
  id: 'C-migration',
  title: 'Storage vMotion',
  lab: 'vm-migration',
  claims: ofReport([
    {
      id: 'C5',
      statement: 'Before the move, at just over 1 ms',
      published: 250,
      unit: 'MB/s',
      rule: 'absolute',
      basis: 'fitted',
      method: 'Latency must also be within 10% of 1.05 ms.',
    },
    {
      id: 'C6',
      statement: 'A brief dip, and no downtime',
      published: 10,
      unit: '%',
      rule: 'test',
      basis: 'emergent',
      method:
        'Throughput must dip by 10% during the move, with no I/O failed and no 100 ms without a completion.',
    },
    {
      id: 'C7',
      statement: 'After the move, just under 600 MB/s',
      published: 590,
      unit: 'MB/s',
      rule: 'absolute',
      basis: 'fitted',
      method: '590 is our reading of the report’s words.',
    },
    {
      id: 'C8',
      statement: 'After the move, latency',
      published: 0.7,
      unit: 'ms',
      rule: 'inconsistent',
      basis: 'emergent',
      method:
        'By Little’s law, 64 I/Os of 4 KiB at 590 MB/s take 0.44 ms; at 0.7 ms they would give 375 MB/s. We match C7.',
    },
  ]),
  run(lab, seed) {
    const simulation = new Simulation(lab, { seed });
    measureFor(simulation, 100);
    const before = measureFor(simulation, 500).total;
    simulation.apply({ do: 'migrate-vm', vm: 'VM21', to: 'NVMe200' });
    const samples: Figures[] = [];
    while (samples.length < LONGEST_MOVE_SAMPLES && samples.at(-1)?.vms.VM21?.datastore !== 'NVMe200')
      samples.push(measureFor(simulation, 100));
    const after = measureFor(simulation, 500).total;
    const during = need(simulation.view().migrations[0]?.during);
    const neverDown = samples.every(({ total }) => total.completed > 0 && total.failed === 0);
    const beforeMs = before.latencyUs.mean / 1000;
    return {
      readings: {
        C5: {
          value: before.mbPerSec,
          holds: Math.abs(beforeMs / 1.05 - 1) <= 0.1,
          note: `Latency is ${beforeMs.toFixed(2)} ms.`,
        },
        C6: {
          value: reductionPercent(before.mbPerSec, during.mbPerSec),
          holds: neverDown,
          note: `The move takes ${(samples.length / 10).toFixed(1)} s.`,
        },
        C7: { value: after.mbPerSec },
        C8: { value: after.latencyUs.mean / 1000 },
      },
    };
  },
};

const congestion: Experiment = {
  id: 'C-congestion',
  title: 'A bully and its victim',
  lab: 'congestion',
  claims: ofReport([
    {
      id: 'C9',
      statement: 'The bully slows the victim, and the switch alerts, sends an FPIN and shows both',
      published: 50,
      unit: '%',
      rule: 'test',
      basis: 'emergent',
      method:
        'The victim must lose half its throughput, the alert name both ports, and the bully get an FPIN. Speeds and depths are assumed.',
    },
    {
      id: 'C10',
      statement: 'Moderate mode cures the victim, and gives the bandwidth back afterwards',
      published: 90,
      unit: '%',
      rule: 'test',
      basis: 'fitted',
      method:
        'The victim must regain 90% within 10 s while the bully keeps half its link; once the victim stops, the bully must regain 95%. The control law is our own, tuned on this lab.',
    },
  ]),
  run(lab, seed) {
    const simulation = new Simulation({ ...lab, timeline: [] }, { seed });
    const rates = (settleMs: number): [victim: number, bully: number] => {
      measureFor(simulation, settleMs);
      const { workloads } = measureFor(simulation, 1000);
      return [need(workloads['victim-scan']).mbPerSec, need(workloads['bully-scan']).mbPerSec];
    };
    const [alone] = rates(100);
    simulation.apply({ do: 'start-workload', workload: 'bully-scan' });
    const [bullied] = rates(300);
    const { alerts, ports } = simulation.view();
    const named = alerts.some(
      ({ culprit, victims }) => culprit === 'bully:p0' && victims.includes('warehouse:p0'),
    );
    simulation.apply({ do: 'set-congestion-mode', port: 'bully:p0', mode: 'moderate' });
    const [cured, restrained] = rates(4000);
    simulation.apply({ do: 'stop-workload', workload: 'victim-scan' });
    const [, freed] = rates(4000);
    const ofLink = (mbPerSec: number): number => (100 * mbPerSec) / payloadMbPerSec(8);
    const note = `The bully keeps ${ofLink(restrained).toFixed(0)}% of its link, and then regains ${ofLink(freed).toFixed(0)}%.`;
    return {
      readings: {
        C9: {
          value: reductionPercent(alone, bullied),
          holds: named && (ports['bully:p0']?.hba?.fpinsReceived ?? 0) > 0,
        },
        C10: { value: (100 * cured) / alone, holds: ofLink(restrained) >= 50 && ofLink(freed) >= 95, note },
      },
    };
  },
};

export const REPORT_C: Experiment[] = [database, migration, congestion];
