import type { HealthReport } from '../../engine/explain/health/findings.ts';
import { healthReport } from '../../engine/explain/health/report.ts';
import { durationPs } from '../../engine/lab/fields.ts';
import { SAMPLE_PS, Simulation } from '../../engine/runtime/simulation.ts';
import type { LoadedLab } from '../files/lab-files.ts';
import { readSource } from './read-source.ts';
import type { LabSource } from './source.ts';

export interface CheckOptions {
  /** Fail on warnings as well as errors. */
  strict?: boolean;
}

/** As `fabriclab check --json` prints it. */
export interface CheckResult extends HealthReport {
  lab: string;
  passed: boolean;
}

/** What a timeline does later is not the state to judge. */
function simulationOf({ lab, snapshot }: LoadedLab): Simulation {
  if (!snapshot)
    return new Simulation({ ...lab, timeline: lab.timeline.filter(({ at }) => durationPs(at) === 0n) });
  const { present } = snapshot.saved;
  return new Simulation({
    ...snapshot.saved,
    present: { ...present, lab: { ...present.lab, timeline: [] } },
  });
}

/** Reports a lab's health. One that is not valid throws an `InputError`. */
export function check(source: LabSource, { strict }: CheckOptions = {}): CheckResult {
  const loaded = readSource(source);
  const simulation = simulationOf(loaded);
  // Logins finish in the first half, and load is measured over the second.
  simulation.advanceTo(simulation.nowPs + SAMPLE_PS / 2n);
  simulation.startMeasuring();
  simulation.advanceTo(simulation.nowPs + SAMPLE_PS / 2n);
  const figures = simulation.measured();
  const report = simulation.inspect((world) => healthReport(world, figures));
  const passed = report.counts.error === 0 && !(strict && report.counts.warning > 0);
  return { lab: loaded.lab.name, passed, ...report };
}
