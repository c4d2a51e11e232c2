import { readLab } from '../engine/lab/read.ts';
import type { Figures } from '../engine/runtime/figures.ts';
import { SAMPLE_PS, Simulation } from '../engine/runtime/simulation.ts';
import { timed } from './stopwatch.ts';
import { type Trial, WARM_UP_MS } from './trial.ts';

const PS_PER_MS = 1_000_000_000n;

export function warmedUp(labText: string, warmUpMs: number = WARM_UP_MS): Simulation {
  const simulation = new Simulation(readLab(labText, 'the benchmark’s lab'));
  simulation.advanceTo(BigInt(warmUpMs) * PS_PER_MS);
  simulation.takeSamples();
  return simulation;
}

/** Steps as the app does, taking each sample, for `limitMs` or until a sample `isLast`. */
export function runTrial(
  simulation: Simulation,
  limitMs: number,
  isLast?: (sample: Figures) => boolean,
): Trial {
  const startPs = simulation.nowPs;
  const endPs = startPs + BigInt(limitMs) * PS_PER_MS;
  const { frameHops, ios } = simulation.counts;
  const { cpuSeconds } = timed(() => {
    while (simulation.nowPs < endPs) {
      const stepPs = simulation.nowPs + SAMPLE_PS;
      simulation.advanceTo(stepPs < endPs ? stepPs : endPs);
      if (simulation.takeSamples().some((sample) => isLast?.(sample))) break;
    }
  });
  return {
    simulatedMs: Number((simulation.nowPs - startPs) / PS_PER_MS),
    frameHops: simulation.counts.frameHops - frameHops,
    ios: simulation.counts.ios - ios,
    cpuSeconds,
  };
}
