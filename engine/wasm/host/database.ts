// Database users. Each computes, waits for a read, computes again, and so on, and commits by writing the redo log.
import { clock, schedule } from '../kernel/clock';
import { EventKind } from '../kernel/event';
import { create } from '../kernel/memory';
import { Io, IoRole, newIo } from './io';
import { canRun, drawIo, issue, Workload } from './workload';

const COMMIT = -1;

@unmanaged
export class Database {
  /** A transaction's CPU time is spent in equal steps, one before each I/O. */
  stepPs: i64;
  reads: i32;
  redoBytes: i32;
  newOrderChance: f64;
  activeUsers: i32;
  transactions: i64;
  newOrders: i64;
  cpuPs: f64;
}

export function newDatabase(): Database {
  return create<Database>();
}

function compute(workload: Workload, readsLeft: i32): void {
  const database = workload.database!;
  const vm = workload.vm;
  const cpu = (vm ? vm.disk : workload.disk!).host.cpu;
  const workPs = workload.random.vary(database.stepPs, cpu.variation);
  database.cpuPs += <f64>workPs;
  const readyPs = workPs > 0 ? cpu.cores.book(workPs) + workPs : clock.nowPs;
  schedule(readyPs, EventKind.UserReady, changetype<usize>(workload), readsLeft);
}

export function admitUsers(workload: Workload): void {
  const database = workload.database!;
  while (database.activeUsers < workload.outstanding && canRun(workload)) {
    database.activeUsers++;
    compute(workload, database.reads);
  }
}

/** A transaction that is stopped, stunned or cut off from its disk is rolled back. */
export function onUserReady(workload: Workload, readsLeft: i32): void {
  const database = workload.database!;
  if (!canRun(workload)) {
    database.activeUsers--;
    return;
  }
  const io = readsLeft > 0 ? drawIo(workload) : newIo(IoRole.Workload, database.redoBytes, true);
  io.readsLeft = readsLeft - 1;
  issue(workload, io);
}

export function onTransactionStep(workload: Workload, io: Io): void {
  const database = workload.database!;
  if (!io.failed && io.readsLeft !== COMMIT) {
    compute(workload, io.readsLeft);
    return;
  }
  database.activeUsers--;
  if (io.failed) return;
  database.transactions++;
  if (workload.random.chance(database.newOrderChance)) database.newOrders++;
}
