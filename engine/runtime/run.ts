import { refuse } from '../lab/problems.ts';
import type { Lab } from '../lab/schema.ts';
import type { RunReport } from './figures.ts';
import { SAMPLE_PS, Simulation } from './simulation.ts';

export interface RunOptions {
  untilPs: bigint;
  fromPs?: bigint;
  seed?: number;
  /** A CPU clock. The engine has none of its own. */
  cpuSeconds?: () => number;
  onProgress?: (fraction: number) => void;
}

/** Runs a lab from power-on. The figures cover completions after `fromPs`, up to and at `untilPs`. */
export function runLab(
  lab: Lab,
  { untilPs, fromPs = 0n, seed, cpuSeconds, onProgress }: RunOptions,
): RunReport {
  if (fromPs >= untilPs) refuse('the figures must start before the run ends');
  const simulation = new Simulation(lab, { seed });
  const startSeconds = cpuSeconds?.() ?? 0;
  const advanceTo = (endPs: bigint): void => {
    while (simulation.nowPs < endPs) {
      const nextPs = simulation.nowPs + SAMPLE_PS;
      simulation.advanceTo(nextPs < endPs ? nextPs : endPs);
      simulation.takeSamples();
      onProgress?.(Number(simulation.nowPs) / Number(untilPs));
    }
  };
  advanceTo(fromPs);
  simulation.startMeasuring();
  advanceTo(untilPs);
  const engine = { ...simulation.counts, cpuSeconds: (cpuSeconds?.() ?? 0) - startSeconds };
  const idle = Object.entries(simulation.view().workloads).flatMap(([name, { idleReason }]) =>
    idleReason ? [[name, idleReason]] : [],
  );
  return {
    ...simulation.measured(),
    events: simulation.eventsSince(0),
    idle: Object.fromEntries(idle),
    engine,
  };
}
