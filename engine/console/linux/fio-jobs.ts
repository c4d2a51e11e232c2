// A fio job's life as one of the lab's workloads.
import * as wasm from '../../runtime/generated/bindings.ts';
import type { World } from '../../runtime/world.ts';
import type { Place, Shell } from '../dialect.ts';
import type { JobPlan } from './fio-plan.ts';

export interface JobRun extends JobPlan {
  workload: string;
  /** The job added its workload to the lab, and takes it away again. */
  added: boolean;
  phase: 'waiting' | 'ramping' | 'running' | 'draining' | 'done';
  /** When the phase's clock started: for a job that has run, its measured part. */
  sinceUs: number;
  stoppedUs?: number;
  failedBefore: number;
}

/** Until when a timer may still start or stop the workload of that name. */
export function timersDue(place: Place): Map<string, number> {
  return place.memory('fio timers', () => new Map<string, number>());
}

export function workloadOf({ core, state }: World, { workload }: JobRun): wasm.Workload | undefined {
  const found = state.workloads.get(workload);
  return found && core.at(wasm.Workload, found.ref);
}

export function isRunning({ state }: World, name: string): boolean {
  const workload = state.lab.workloads[name];
  return workload !== undefined && workload.running !== false;
}

/** A stopped workload of the job's name on the same disk is the job's to use. */
function nameFor(shell: Shell, plan: JobPlan, taken: Set<string>): string {
  const { world, device } = shell;
  const base = plan.name.replaceAll(':', '-').slice(0, 120);
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? base : `${base}-${copy}`;
    const other = world.state.lab.workloads[name];
    const spare =
      other?.host === device.name &&
      other.volume === plan.volume &&
      !other.transaction &&
      !isRunning(world, name);
    if ((!other || spare) && !taken.has(name) && (timersDue(shell).get(name) ?? 0) < world.nowUs) return name;
  }
}

/** Puts the jobs in the lab, stopped, in one edit: if one is refused, none is there. */
export function addJobs(shell: Shell, plans: JobPlan[]): JobRun[] {
  const { world, device } = shell;
  const taken = new Set<string>();
  const runs = plans.map((plan): JobRun => {
    const workload = nameFor(shell, plan, taken);
    taken.add(workload);
    const added = !world.state.workloads.has(workload);
    return { ...plan, workload, added, phase: 'waiting', sinceUs: world.nowUs, failedBefore: 0 };
  });
  const entries = runs.map(({ workload, volume, settings }) => [
    workload,
    { host: device.name, volume, ...settings, running: false },
  ]);
  shell.act({ do: 'edit-lab', workloads: Object.fromEntries(entries) });
  for (const run of runs) startCounting(world, run, Number.POSITIVE_INFINITY);
  return runs;
}

function startCounting(world: World, run: JobRun, bytesLeft: number): void {
  const { core } = world;
  const workload = workloadOf(world, run);
  if (!workload) return;
  run.failedBefore = workload.failed;
  core.set(wasm.Job, workload.job, { active: true, bytesLeft, lastDonePs: 0 });
  const { reads, writes } = core.at(wasm.Job, workload.job);
  for (const side of [reads, writes]) {
    core.set(wasm.Completions, side, { count: 0, bytes: 0, latencyPs: 0, squaresPs: 0 });
    const { spread } = core.at(wasm.Completions, side);
    if (spread) core.call.clearHistogram(spread);
  }
}

export function hasFailed(world: World, run: JobRun): boolean {
  const workload = workloadOf(world, run);
  if (!workload?.disk || run.phase === 'waiting') return false;
  return (
    workload.failed > run.failedBefore || world.core.at(wasm.Disk, workload.disk).state > wasm.DiskState.Open
  );
}

export function stop(shell: Shell, name: string): void {
  if (isRunning(shell.world, name)) shell.act({ do: 'stop-workload', workload: name });
}

/** Moves a job in the foreground on, and gives the time until it next needs a look. */
export function tend(shell: Shell, run: JobRun, pollMs: number): number {
  const { world } = shell;
  const workload = workloadOf(world, run);
  if (!workload) run.phase = 'done';
  if (!workload || run.phase === 'done') return Number.POSITIVE_INFINITY;
  const leftMs = (spanMs: number): number => Math.round(spanMs * 1000 + run.sinceUs - world.nowUs) / 1000;
  const enter = (phase: JobRun['phase'], bytes: number): void => {
    Object.assign(run, { phase, sinceUs: world.nowUs });
    startCounting(world, run, bytes);
  };
  if (run.phase === 'waiting') {
    if (leftMs(run.delayMs) > 0) return leftMs(run.delayMs);
    if (run.rampMs > 0) enter('ramping', Number.POSITIVE_INFINITY);
    else enter('running', run.bytes);
    shell.act({ do: 'start-workload', workload: run.workload });
  }
  if (run.phase === 'ramping') {
    if (leftMs(run.rampMs) > 0) return leftMs(run.rampMs);
    enter('running', run.bytes);
  }
  if (run.phase === 'running') {
    const spent = world.core.at(wasm.Job, workload.job).bytesLeft <= 0;
    const goesOn = !spent && isRunning(world, run.workload) && !hasFailed(world, run);
    if (goesOn && leftMs(run.runtimeMs) > 0) return Math.min(pollMs, leftMs(run.runtimeMs));
    Object.assign(run, { phase: 'draining', stoppedUs: spent ? undefined : world.nowUs });
    stop(shell, run.workload);
  }
  if (world.core.at(wasm.Level, workload.inFlight).count > 0) return 1;
  run.phase = 'done';
  return 0;
}

export function removeJobs(shell: Shell, runs: JobRun[]): void {
  const { world } = shell;
  const gone: Record<string, null> = {};
  for (const run of runs) {
    const workload = workloadOf(world, run);
    if (!workload) continue;
    stop(shell, run.workload);
    world.core.at(wasm.Job, workload.job).active = false;
    if (!run.added) continue;
    // A timer that finds its workload gone is logged as a refusal, but one that would start it must fail.
    const dueUs = timersDue(shell).get(run.workload) ?? 0;
    if (dueUs <= world.nowUs || run.sinceUs > world.nowUs) {
      gone[run.workload] = null;
      continue;
    }
    timersDue(shell).set(run.workload, dueUs + 1000);
    shell.actLater((dueUs - world.nowUs) / 1000 + 1, { do: 'edit-lab', workloads: { [run.workload]: null } });
  }
  if (Object.keys(gone).length > 0) shell.act({ do: 'edit-lab', workloads: gone });
}
