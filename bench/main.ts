import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildEngine } from '../scripts/build/steps.ts';
import { compileNs3, fastestScheduler, runNs3 } from './ns3.ts';
import { disagreements, hopsPerCpuSecond, median, realTimeFactor, type Trial } from './trial.ts';

const RUNS = 5;
const READS_MS = 500;
const GOAL_TIMES_NS3 = 10;

// These import the engine, so they can load only once it is built.
buildEngine();
const { runMigration, runReads } = await import('./fabric-lab.ts');
const { migrationTable, readsTable } = await import('./report.ts');

function repeat<Result>(run: () => Result): Result[] {
  return Array.from({ length: RUNS }, run);
}

function check(holds: boolean, claim: string): void {
  console.log(`${holds ? 'Met' : 'MISSED'}: ${claim}`);
  if (!holds) process.exitCode = 1;
}

function compareWithNs3(program: string): void {
  const scheduler = fastestScheduler(program);
  // In turns, so that a change in the machine's load falls on both.
  const pairs = repeat((): [Trial, Trial] => [runReads(READS_MS), runNs3(program, scheduler, READS_MS)]);
  const ours = pairs.map(([trial]) => trial);
  const theirs = pairs.map(([, trial]) => trial);
  console.log(`${readsTable({ 'Fabric Lab': ours, [`ns-3, ${scheduler}Scheduler`]: theirs })}\n`);

  const problems = new Set(pairs.flatMap((pair) => disagreements(...pair)));
  check(problems.size === 0, ['both moved the same traffic', ...problems].join('; '));
  if (problems.size > 0) return;
  const ratio = median(ours.map(hopsPerCpuSecond)) / median(theirs.map(hopsPerCpuSecond));
  check(ratio >= GOAL_TIMES_NS3, `${ratio.toFixed(1)} times ns-3, for a goal of ${GOAL_TIMES_NS3}`);
}

function benchReads(): void {
  const folder = mkdtempSync(join(tmpdir(), 'fabriclab-bench-'));
  try {
    const ns3 = compileNs3(folder);
    if ('program' in ns3) {
      compareWithNs3(ns3.program);
      return;
    }
    console.log(`${readsTable({ 'Fabric Lab': repeat(() => runReads(READS_MS)) })}\n`);
    console.log(`ns-3 was not measured: ${ns3.unavailable}`);
    console.log('On Debian or Ubuntu, install it with: sudo apt-get install g++ libns3-dev');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function benchMigration(): void {
  const runs = repeat(runMigration);
  console.log(`\n${migrationTable(runs)}\n`);
  const factors = (['before', 'after'] as const).map((phase) =>
    median(runs.map((run) => realTimeFactor(run[phase]))),
  );
  check(Math.min(...factors) >= 1, 'real time outside the copy');
}

console.log(`${cpus()[0]?.model}, Node ${process.versions.node}; median of ${RUNS} runs (least to most)\n`);
benchReads();
benchMigration();
