import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { hopsPerCpuSecond, type Trial, WARM_UP_MS } from './trial.ts';

const SCHEDULERS = ['Map', 'Heap', 'List', 'Calendar', 'PriorityQueue'];
const AUDITION_MS = 20;
const AUDITIONS = 5;

/** Builds the ns-3 program in a folder. Returns its path, or why that can't be done here. */
export function compileNs3(folder: string): { program: string } | { unavailable: string } {
  const program = join(folder, 'reads');
  const compiler = process.env.CXX ?? 'g++';
  const libraries = ['-lns3-point-to-point', '-lns3-network', '-lns3-core'];
  const source = join(import.meta.dirname, 'reads.cc');
  let complaint = '';
  // Older releases of ns-3 compile only as C++17, and newer ones only as C++20.
  for (const standard of ['c++17', 'c++20']) {
    const args = [`-std=${standard}`, '-O3', '-DNDEBUG', source, '-o', program, ...libraries];
    const { error, status, stderr } = spawnSync(compiler, args, { encoding: 'utf8' });
    if (error) return { unavailable: `${compiler} was not found` };
    if (status === 0) return { program };
    complaint = stderr.split('\n').find((line) => line.includes('error')) ?? stderr;
  }
  return { unavailable: complaint };
}

interface Run {
  scheduler: string;
  blockBytes: number;
  simulatedMs: number;
}

export function runNs3(program: string, { scheduler, blockBytes, simulatedMs }: Run): Trial {
  const args = [
    `--SchedulerType=ns3::${scheduler}Scheduler`,
    `--warmUpMs=${Math.min(WARM_UP_MS, simulatedMs)}`,
    `--blockBytes=${blockBytes}`,
    `--measuredMs=${simulatedMs}`,
  ];
  return { simulatedMs, ...JSON.parse(execFileSync(program, args, { encoding: 'utf8' })) };
}

/**
 * ns-3 has several event queues; it is measured with the one that suits this traffic best. A busy machine
 * only ever slows a run, so they take turns and the best single run decides.
 */
export function fastestScheduler(program: string, blockBytes: number): string {
  const turns = Array.from({ length: AUDITIONS }, () => SCHEDULERS).flat();
  const speeds = turns.map((scheduler) =>
    hopsPerCpuSecond(runNs3(program, { scheduler, blockBytes, simulatedMs: AUDITION_MS })),
  );
  return turns[speeds.indexOf(Math.max(...speeds))] ?? 'Map';
}
