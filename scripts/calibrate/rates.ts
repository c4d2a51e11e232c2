// Fits the figures that each answer one published rate, by correcting them in proportion on the simulator itself.
import { databaseRuns } from '../../engine/analysis/reproduce/report-c.ts';
import { readsOf } from '../../engine/analysis/reproduce/report-d.ts';
import { measureFor } from '../../engine/analysis/reproduce/runs.ts';
import { CATALOG } from '../../engine/catalog/catalog.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { Simulation } from '../../engine/runtime/simulation.ts';
import { payloadMbPerSec } from '../../engine/runtime/units.ts';
import { need } from '../../engine/runtime/world.ts';
import { type Fit, labWith } from './labs.ts';

const ROUNDS = 5;
/** Between C1's 83% and C2's 79%, which are one figure here. */
const DATABASE_GAIN = 1.81;
/** The report's 26% and 35%, moved within their rounding so that they agree with its 31% for each core. */
const DATABASE_CPU_PERCENT = { fcp: 25.6, nvme: 35.4 };

function bounded(value: number, least: number, most: number): number {
  return Math.round(10 * Math.min(most, Math.max(least, value))) / 10;
}

export function fitMigration(fit: Fit): void {
  const mbPerSecOn = (datastore: string): number => {
    const lab = labWith('vm-migration', fit);
    const simulation = new Simulation({ ...lab, vms: { VM21: { ...need(lab.vms.VM21), datastore } } });
    measureFor(simulation, 50);
    return measureFor(simulation, 300).total.mbPerSec;
  };
  const array = fit.flashSystem9200;
  array.scsiCpuUs = bounded((array.scsiCpuUs * mbPerSecOn('FCP200')) / 250, 15, 120);
  array.nvmeCpuUs = bounded((array.nvmeCpuUs * mbPerSecOn('NVMe200')) / 590, 10, 80);
}

export function fitAdapter(fit: Fit): void {
  const { mbPerSec } = readsOf(labWith('unified-storage', fit), 1, ['fcoe'], 64).point;
  fit.windows.adapterMbPerSec = Math.round(
    bounded((fit.windows.adapterMbPerSec * 0.92 * payloadMbPerSec(10)) / mbPerSec, 800, 1600),
  );
}

export interface DatabaseFit {
  users: number;
  cpuUs: number;
}

/** Deals the users out among each protocol's three workloads. */
export function withDatabase(lab: Lab, { users, cpuUs }: DatabaseFit): Lab {
  const workloads = Object.entries(lab.workloads).map(([name, workload], index) => {
    const outstanding = Math.floor((users + 2 - (index % 3)) / 3);
    return [name, { ...workload, outstanding, transaction: { ...need(workload.transaction), cpuUs } }];
  });
  return { ...lab, workloads: Object.fromEntries(workloads) };
}

export function fitDatabase(fit: Fit): DatabaseFit {
  const database = { users: 54, cpuUs: 400 };
  fit.esxi.scsiCpuUs = 35;
  for (let round = 0; round < ROUNDS; round++) {
    const lab = withDatabase(labWith('database', fit), database);
    const [fcp, nvme] = databaseRuns(lab, 1);
    const iosEach = need(Object.values(lab.workloads)[0]?.transaction).reads + 1;
    const cores = CATALOG['esxi-host'].parameters.cores.value;
    const costUs = (percent: number, perMinute: number): number => (percent * cores * 600_000) / perMinute;
    const wantedPerMinute = DATABASE_GAIN * fcp.transactionsPerMinute;
    const nvmeShortUs =
      costUs(DATABASE_CPU_PERCENT.nvme, wantedPerMinute) -
      costUs(nvme.cpuPercent, nvme.transactionsPerMinute);
    const fcpShortUs = costUs(DATABASE_CPU_PERCENT.fcp - fcp.cpuPercent, fcp.transactionsPerMinute);
    database.cpuUs = Math.round(bounded(database.cpuUs + nvmeShortUs, 100, 2000));
    fit.esxi.scsiCpuUs = bounded(fit.esxi.scsiCpuUs + (fcpShortUs - nvmeShortUs) / iosEach, 20, 60);
    database.users = Math.round(
      bounded((database.users * wantedPerMinute) / nvme.transactionsPerMinute, 12, 400),
    );
  }
  return database;
}
