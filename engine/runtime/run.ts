import { refuse } from '../lab/problems.ts';
import type { Lab } from '../lab/schema.ts';
import { idleReason } from '../storage/idle.ts';
import type { RunReport } from './figures.ts';
import { SAMPLE_PS, Simulation } from './simulation.ts';

export interface RunOptions {
  untilPs: bigint;
  fromPs?: bigint;
  seed?: number;
  /** A CPU clock. The engine has none of its own. */
  cpuSeconds?: () => number;
  onProgress?: (fraction: number) => void;
  /** Called at `fromPs`. */
  onMeasuring?: (simulation: Simulation) => void;
}

/** Moves a simulation on by `step`, and measures completions after `fromPs`, up to and at `untilPs`. */
export function measureRun(
  simulation: Simulation,
  step: (untilPs: bigint) => void,
  { untilPs, fromPs = 0n, cpuSeconds, onProgress, onMeasuring }: RunOptions,
): RunReport {
  if (fromPs >= untilPs) refuse('the figures must start before the run ends');
  const startPs = simulation.nowPs;
  const startSeconds = cpuSeconds?.() ?? 0;
  const advanceTo = (endPs: bigint): void => {
    while (simulation.nowPs < endPs) {
      const nextPs = simulation.nowPs + SAMPLE_PS;
      step(nextPs < endPs ? nextPs : endPs);
      onProgress?.(Number(simulation.nowPs - startPs) / Number(untilPs - startPs));
    }
  };
  advanceTo(fromPs);
  simulation.startMeasuring();
  onMeasuring?.(simulation);
  advanceTo(untilPs);
  const engine = { ...simulation.counts, cpuSeconds: (cpuSeconds?.() ?? 0) - startSeconds };
  const idle = simulation.inspect((world) =>
    [...world.state.workloads.keys()]
      .map((name) => [name, idleReason(world, name)])
      .filter(([, reason]) => reason),
  );
  return {
    ...simulation.measured(),
    events: simulation.eventsSince(0),
    idle: Object.fromEntries(idle),
    engine,
  };
}

/** Runs a lab from power-on. */
export function runLab(lab: Lab, options: RunOptions): RunReport {
  const simulation = new Simulation(lab, { seed: options.seed });
  const step = (untilPs: bigint): void => {
    simulation.advanceTo(untilPs);
    simulation.takeSamples();
  };
  return measureRun(simulation, step, options);
}
