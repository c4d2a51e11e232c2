// Fits the Linux host stack and the two NetApp arrays to the curves of reports A and B.
import {
  gainPercentAt,
  leastReductionPercent,
  rateAt,
  reductionPercentAt,
} from '../../engine/analysis/curve.ts';
import { PRESETS } from '../../engine/analysis/presets.ts';
import { COMPARISONS_A } from '../../engine/analysis/reproduce/report-a.ts';
import { COMPARISONS_B } from '../../engine/analysis/reproduce/report-b.ts';
import { type Comparison, comparison } from '../../engine/analysis/reproduce/runs.ts';
import { CATALOG, parameterValues } from '../../engine/catalog/catalog.ts';
import { type Fit, labWith } from './labs.ts';
import { type Bed, estimate } from './stand-in.ts';

type Range = [least: number, likely: number, most: number];

/** What an engineer would believe. The search stays inside these, and leans toward the likely value. */
const ARRAY_RANGES = {
  scsiCpuUs: [15, 50, 120],
  nvmeCpuUs: [10, 30, 80],
  scsiMissCpuUs: [0, 15, 50],
  scsiWriteCpuUs: [0, 30, 90],
  nvmeMissCpuUs: [0, 10, 40],
  nvmeWriteCpuUs: [0, 20, 60],
  cpuNsPerKib: [200, 1000, 2500],
  scsiResumeUs: [0, 20, 80],
  serviceUs: [5, 20, 60],
} satisfies Record<string, Range>;
const RANGES = {
  linux: { scsiCpuUs: [12, 25, 45], nvmeCpuUs: [6, 12, 25] },
  affA700s: { ...ARRAY_RANGES, cores: [18, 30, 36], driveAccessUs: [70, 110, 200] },
  affA800: { ...ARRAY_RANGES, cores: [24, 40, 48], driveAccessUs: [50, 80, 150] },
} satisfies { [Device in keyof Fit]?: Record<keyof Fit[Device], Range> };

const BEDS = [
  {
    device: 'affA700s',
    model: 'netapp-aff-a700s',
    comparisons: COMPARISONS_A,
    bed: { nodes: 1, storedGib: 3816, crossingUs: 1, usPerKib: 0.31, linksMbPerSec: 13_200 },
  },
  {
    device: 'affA800',
    model: 'netapp-aff-a800',
    comparisons: COMPARISONS_B,
    bed: { nodes: 2, storedGib: 1942, crossingUs: 5, usPerKib: 0.8, linksMbPerSec: 13_200 },
  },
] as const satisfies { device: keyof Fit; model: string; comparisons: Comparison[]; bed: Bed }[];

/** Report A says that its links were never the bottleneck. */
const MOST_LINK_SHARE = 0.75;
/** Aim this far above an "at least", and read a curve this far from its ends, so that noise decides nothing. */
const MARGIN_POINTS = 2;
const READABLE_SHARE = 0.7;
const ROUNDS = 2;
const STEPS = 20_000;

type Readings = Record<string, number>;

/** The stand-in's readings, and a penalty for curves that cannot be read where the reports read theirs. */
function predict(fit: Fit): { readings: Readings; penalty: number } {
  const host = parameterValues(CATALOG['linux-host'], fit.linux);
  const readings: Readings = {};
  let penalty = 0;
  const short = (amount: number): number => 5000 * Math.max(0, amount) ** 2;
  for (const { device, model, comparisons, bed } of BEDS) {
    const array = parameterValues(CATALOG[model], fit[device]);
    // Lean against any work costing NVMe more than it costs SCSI.
    for (const work of ['', 'Miss', 'Write'] as const)
      penalty += Math.max(0, array[`nvme${work}CpuUs`] - array[`scsi${work}CpuUs`]);
    for (const { preset, gain, lower } of comparisons) {
      const fcp = estimate(bed, host, array, PRESETS[preset], false);
      const nvme = estimate(bed, host, array, PRESETS[preset], true);
      const reduction = lower.atIops
        ? reductionPercentAt(fcp.curve, nvme.curve, lower.atIops)
        : leastReductionPercent(fcp.curve, nvme.curve);
      readings[gain.id] =
        gainPercentAt(fcp.curve, nvme.curve, gain.atUs) ?? 100 * (nvme.mostIops / fcp.mostIops - 1);
      readings[lower.id] = reduction ?? lower.percent;
      penalty += 10 * short((fcp.curve[0]?.latencyUs ?? 0) / gain.atUs - 0.9);
      penalty += short(READABLE_SHARE - (rateAt(fcp.curve, gain.atUs) ?? 0) / fcp.mostIops);
      penalty +=
        short(nvme.linkShare - MOST_LINK_SHARE) + 10 * short((lower.atIops ?? 0) / fcp.mostIops - 0.95);
    }
  }
  return { readings, penalty };
}

const KNOBS = Object.entries(RANGES).flatMap(([device, ranges]) =>
  Object.entries<Range>(ranges).map(([name, range]) => ({ device: device as keyof Fit, name, range })),
);
const valueIn = (fit: Fit, { device, name }: (typeof KNOBS)[number]): number =>
  (fit[device] as Record<string, number>)[name] ?? 0;

function cost(fit: Fit, corrections: Readings): number {
  const { readings, penalty } = predict(fit);
  const corrected = (id: string): number => (readings[id] ?? 0) + (corrections[id] ?? 0);
  let total = penalty;
  for (const { gain, lower } of BEDS.flatMap(({ comparisons }) => comparisons)) {
    total +=
      (corrected(gain.id) - gain.percent) ** 2 +
      Math.max(0, lower.percent + MARGIN_POINTS - corrected(lower.id)) ** 2;
  }
  for (const knob of KNOBS)
    total += 4 * ((valueIn(fit, knob) - knob.range[1]) / (knob.range[2] - knob.range[0])) ** 2;
  return total;
}

/** A seeded random descent that moves a few parameters at a time, by ever smaller steps. */
function search(from: Fit, corrections: Readings, reach: number): Fit {
  let state = 1;
  const unit = (): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  let best = { fit: from, cost: cost(from, corrections) };
  for (let step = 0; step < STEPS; step++) {
    const fit = structuredClone(best.fit);
    for (const knob of KNOBS.filter(() => unit() < 0.2)) {
      const [least, , most] = knob.range;
      const moved =
        valueIn(fit, knob) + (2 * unit() - 1) * reach * (1.02 - step / STEPS) * unit() * (most - least);
      const rounded = knob.name === 'cores' || most > 1000 ? Math.round(moved) : Math.round(moved * 10) / 10;
      Object.assign(fit[knob.device], { [knob.name]: Math.min(most, Math.max(least, rounded)) });
    }
    const tried = { fit, cost: cost(fit, corrections) };
    if (tried.cost < best.cost) best = tried;
  }
  return best.fit;
}

function simulate(fit: Fit): Readings {
  const readings = BEDS.flatMap(({ comparisons }) => comparisons).flatMap((each) =>
    Object.entries(comparison(each, 'A', '').run(labWith(each.lab, fit), 1).readings),
  );
  return Object.fromEntries(
    readings.flatMap(([id, { value }]) => (value === undefined ? [] : [[id, value]])),
  );
}

/** Searches on the stand-in, runs the simulator there, corrects the stand-in by the difference, and searches again. */
export function fitCurves(start: Fit): Fit {
  let fit = structuredClone(start);
  for (const { device, name, range } of KNOBS) Object.assign(fit[device], { [name]: range[1] });
  const corrections: Readings = {};
  for (let round = 1; round <= ROUNDS; round++) {
    fit = search(fit, corrections, round === 1 ? 0.3 : 0.05);
    const [simulated, predicted] = [simulate(fit), predict(fit).readings];
    for (const [id, value] of Object.entries(simulated)) corrections[id] = value - (predicted[id] ?? value);
    console.log(
      `Round ${round}: ${Object.entries(simulated)
        .map(([id, value]) => `${id} ${value.toFixed(1)}`)
        .join(', ')}`,
    );
  }
  return fit;
}
