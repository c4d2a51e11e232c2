// The same reads, frame for frame, here and in ns-3.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runTrial, warmedUp } from '../engine-trial.ts';
import type { Finding, Suite } from '../finding.ts';
import { compileNs3, fastestScheduler, runNs3 } from '../ns3.ts';
import { table } from '../table.ts';
import {
  disagreements,
  hopsPerCpuSecond,
  hopsPerIo,
  iops,
  millionHopsPerCpuSecond,
  type Trial,
  typical,
  withRange,
} from '../trial.ts';

const BLOCKS_KIB = [4, 64];
const RUNS = 7;
const RUN_MS = 300;
const GOAL_TIMES = 15;
const LAB = readFileSync(new URL('../reads.lab.yaml', import.meta.url), 'utf8');

interface Comparison {
  rows: string[][];
  findings: Finding[];
}

function runOurs(kib: number): Trial {
  return runTrial(warmedUp(LAB.replaceAll('blockBytes: 4096', `blockBytes: ${kib * 1024}`)), RUN_MS);
}

function row(kib: number, simulator: string, trials: Trial[]): string[] {
  return [
    `${kib} KiB`,
    simulator,
    withRange(trials, millionHopsPerCpuSecond),
    Math.round(typical(trials, iops)).toLocaleString('en-US'),
    typical(trials, hopsPerIo).toFixed(2),
  ];
}

function compare(program: string, kib: number): Comparison {
  const scheduler = fastestScheduler(program, kib * 1024);
  // In turns, so that a change in the machine's load falls on both.
  const pairs = Array.from({ length: RUNS }, (): [Trial, Trial] => [
    runOurs(kib),
    runNs3(program, { scheduler, blockBytes: kib * 1024, simulatedMs: RUN_MS }),
  ]);
  const ours = pairs.map(([trial]) => trial);
  const theirs = pairs.map(([, trial]) => trial);
  const [problem] = pairs.flatMap((pair) => disagreements(...pair));
  const times = typical(ours, hopsPerCpuSecond) / typical(theirs, hopsPerCpuSecond);
  const finding = {
    measure: `Frame hops per CPU second against ns-3, ${kib} KiB reads`,
    result: problem ?? `${times.toFixed(1)} times`,
    goal: `${GOAL_TIMES} times`,
    met: !problem && times >= GOAL_TIMES,
  };
  return {
    rows: [row(kib, 'Fabric Lab', ours), row(kib, `ns-3, ${scheduler}Scheduler`, theirs)],
    findings: [finding],
  };
}

function alone(kib: number): Comparison {
  return {
    rows: [
      row(
        kib,
        'Fabric Lab',
        Array.from({ length: RUNS }, () => runOurs(kib)),
      ),
    ],
    findings: [],
  };
}

export const measure: Suite = async () => {
  const folder = mkdtempSync(join(tmpdir(), 'fabriclab-bench-'));
  try {
    const ns3 = compileNs3(folder);
    const results = BLOCKS_KIB.map((kib) => ('program' in ns3 ? compare(ns3.program, kib) : alone(kib)));
    const head = ['Reads', 'Simulator', 'Million hops per CPU second', 'Simulated IOPS', 'Hops per I/O'];
    const missing =
      'program' in ns3
        ? ''
        : `\n\nns-3 was not measured: ${ns3.unavailable}\nOn Debian or Ubuntu: sudo apt-get install g++ libns3-dev`;
    return {
      details: table([head, ...results.flatMap(({ rows }) => rows)]) + missing,
      findings: results.flatMap(({ findings }) => findings),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
};
