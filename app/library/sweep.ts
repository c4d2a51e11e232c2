import { PRESETS, type PresetId } from '../../engine/analysis/presets.ts';
import { AXIS_IDS, type AxisId, readValues } from '../../engine/analysis/sweep/axes.ts';
import { planSweep } from '../../engine/analysis/sweep/plan.ts';
import type { SweepResult } from '../../engine/analysis/sweep/result.ts';
import { PROTOCOLS } from '../../engine/analysis/sweep/series.ts';
import { runSweep } from '../../engine/analysis/sweep/sweep.ts';
import type { Protocol } from '../../engine/lab/fields.ts';
import { refuse } from '../../engine/lab/problems.ts';
import { listed, shown } from '../../engine/lab/wording.ts';
import { createPool } from '../pool/pool.ts';
import { workersFrom } from './option-values.ts';
import { readSource } from './read-source.ts';
import { checkSeed, type LabSource } from './source.ts';

/** The options of `fabriclab sweep`. */
export interface SweepOptions {
  /** What to vary; "load" when absent. */
  over?: AxisId;
  /** Percent of full load, outstanding I/Os, bytes or Gb/s. Text such as "64K" will do too. */
  values?: (number | string)[];
  /** A series for each; the lab's own when absent. */
  protocols?: Protocol[];
  /** The I/O to run in place of the lab's. */
  preset?: PresetId;
  seed?: number;
  /** Threads; one for each core when absent. */
  workers?: number;
}

function checkChoice(what: string, given: string, choices: readonly string[]): void {
  if (!choices.includes(given))
    refuse(`there is no ${what} ${shown(String(given))}; choose from ${listed(choices, 'and')}`);
}

/** Measures a lab over a range of loads or settings, and gives what `fabriclab sweep --json` prints. */
export async function sweep(source: LabSource, options: SweepOptions = {}): Promise<SweepResult> {
  const { over = 'load', protocols, preset, seed, workers } = options;
  checkChoice('axis', over, AXIS_IDS);
  if (preset !== undefined) checkChoice('preset', preset, Object.keys(PRESETS));
  for (const protocol of protocols ?? []) checkChoice('protocol', protocol, PROTOCOLS);
  checkSeed(seed);
  const values = options.values && readValues(over, String(options.values));
  const plan = planSweep(readSource(source).lab, { over, values, protocols, preset, seed });
  const pool = createPool(workersFrom(workers?.toString(), 'workers'));
  return runSweep(
    plan,
    (job) => pool.run({ kind: 'point', job }),
    () => {},
  ).finally(() => pool.cancel());
}
