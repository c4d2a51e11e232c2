// Runs a plan's points, reporting as each one finishes.
import { InputError } from '../../lab/problems.ts';
import { WORKLOAD_DEFAULTS } from '../../lab/schema.ts';
import { grouped, listed, PROTOCOL_NAMES } from '../../runtime/phrases.ts';
import type { Measurement, PointJob } from '../point.ts';
import { PRESETS } from '../presets.ts';
import { atRate, type Trial } from '../variants.ts';
import { AXES, FULL_LOAD_PERCENT } from './axes.ts';
import { findBottleneck } from './bottleneck.ts';
import { conversionNote, type SeriesPlan, type SweepPlan } from './plan.ts';
import { kneeOf, makesCurve, type SweepResult, type SweepSeries } from './result.ts';

export type Measure = (job: PointJob) => Promise<Measurement>;

interface SeriesRun {
  plan: SeriesPlan;
  series: SweepSeries;
  refusal?: string;
  notes: Set<string>;
  done: number;
}

function idleWorkloads({ view }: Measurement): [name: string, reason: string][] {
  return Object.entries(view.workloads).flatMap(([name, { idleReason }]) =>
    idleReason ? [[name, idleReason]] : [],
  );
}

function whyNothing(measurement: Measurement): string {
  const [idle] = idleWorkloads(measurement);
  if (idle) return `Workload ${idle[0]} is idle. ${idle[1]}`;
  return measurement.point.failed > 0 ? 'Every I/O failed.' : 'No I/O completed.';
}

/** Each workload is offered the same part of what it did uncapped. A redo stream keeps its stated share. */
function atLoad(plan: SweepPlan, trial: Trial, { point, figures }: Measurement, percent: number): Trial {
  const working = Object.entries(figures.workloads).filter(([, { iops }]) => iops > 0);
  const stated = plan.preset && 'redo' in PRESETS[plan.preset];
  const weights = working.map(([name, { iops }]) => [name, stated ? trial.weights[name] : iops]);
  const workloads = working.map(([name]) => [name, trial.lab.workloads[name]]);
  const lab = { ...trial.lab, workloads: Object.fromEntries(workloads) };
  return atRate({ lab, weights: Object.fromEntries(weights) }, (point.iops * percent) / FULL_LOAD_PERCENT);
}

function record({ over }: SweepPlan, run: SeriesRun, value: number, measurement: Measurement): void {
  const { point } = measurement;
  const name = PROTOCOL_NAMES[run.plan.protocol];
  run.done++;
  if (point.iops === 0) {
    run.notes.add(`${name} has no point at ${AXES[over].label(value)}. ${whyNothing(measurement)}`);
    return;
  }
  const idle = idleWorkloads(measurement);
  if (idle[0]) run.notes.add(`Idle, and not measured: ${listed(idle.map(([each]) => each))}. ${idle[0][1]}`);
  if (point.failed > 0) run.notes.add(`Some ${name} I/Os failed; only those that completed are counted.`);
  const capped = over === 'load' && value < FULL_LOAD_PERCENT;
  const added = { value, ...point, ...(!capped && { bottleneck: findBottleneck(measurement) }) };
  run.series = { ...run.series, points: [...run.series.points, added].sort((a, b) => a.value - b.value) };
}

/** The first point runs alone: it shows whether the series can run, and what full load is. */
async function runSeries(
  plan: SweepPlan,
  run: SeriesRun,
  measure: Measure,
  report: () => void,
): Promise<void> {
  const [first, ...rest] = run.plan.steps;
  if (!first) return;
  const opening = await measure({ lab: first.trial.lab, seed: plan.seed });
  if (opening.point.iops === 0) run.refusal = whyNothing(opening);
  else record(plan, run, first.value, opening);
  report();
  if (run.refusal) return;
  await Promise.all(
    rest.map(async ({ value, trial }) => {
      const { lab } = plan.over === 'load' ? atLoad(plan, trial, opening, value) : trial;
      record(plan, run, value, await measure({ lab, seed: plan.seed }));
      report();
    }),
  );
  if (makesCurve(plan.over)) run.series = { ...run.series, knee: kneeOf(run.series.points) };
  report();
}

/** A comparison between unlike workloads must say so. */
function fairnessNotes({ over, preset }: SweepPlan, runs: SeriesRun[]): string[] {
  const groups = runs.map(({ plan }) => ({
    name: PROTOCOL_NAMES[plan.protocol],
    workloads: Object.values(plan.steps[0]?.trial.lab.workloads ?? {}).map((each) => ({
      ...WORKLOAD_DEFAULTS,
      ...each,
    })),
  }));
  const differ = (values: unknown[]): boolean => new Set(values).size > 1;
  const depths = groups.map(({ workloads }) =>
    workloads.reduce((sum, { outstanding }) => sum + outstanding, 0),
  );
  const shapes = groups.map(({ workloads }) => {
    const mixes = workloads.map(({ blockBytes, readPercent, randomPercent }) =>
      JSON.stringify([blockBytes, readPercent, randomPercent]),
    );
    return [...new Set(mixes)].sort().join();
  });
  const [amounts, subject] =
    over === 'queue-depth'
      ? [
          groups.map(({ workloads }) => workloads.length),
          'The depth is each workload’s, and their counts differ',
        ]
      : [depths, 'Outstanding I/Os differ, as the lab sets them'];
  const each = groups.map(({ name }, at) => `${grouped(amounts[at] ?? 0)} for ${name}`);
  return [
    differ(amounts) && `${subject}: ${listed(each, 5)}.`,
    !preset &&
      differ(shapes) &&
      'The protocols’ workloads differ in block size or mix; a preset makes them alike.',
  ].filter((note) => note !== false);
}

function resultOf(plan: SweepPlan, runs: SeriesRun[]): SweepResult {
  const live = runs.filter(({ refusal }) => !refusal);
  const { labName: lab, over, preset, seed, estimated } = plan;
  return {
    lab,
    over,
    preset,
    seed,
    series: live.map(({ series }) => series),
    skipped: runs.flatMap(({ plan: { protocol }, refusal: reason }) => (reason ? { protocol, reason } : [])),
    estimated,
    notes: [
      ...plan.notes,
      ...fairnessNotes(plan, live),
      ...live.flatMap((run) => conversionNote(run.plan) ?? []),
      ...new Set(live.flatMap(({ notes }) => [...notes].sort())),
    ],
    progress: {
      done: live.reduce((sum, { done }) => sum + done, 0),
      total: live.reduce((sum, run) => sum + run.plan.steps.length, 0),
    },
  };
}

export function skippedText({ protocol, reason }: SweepResult['skipped'][number]): string {
  return `${PROTOCOL_NAMES[protocol]} could not run: ${reason}`;
}

/** The result does not depend on the order in which points finish. Throws InputError if no series can run. */
export async function runSweep(
  plan: SweepPlan,
  measure: Measure,
  onUpdate?: (soFar: SweepResult) => void,
): Promise<SweepResult> {
  const runs = plan.series.map((each): SeriesRun => {
    const { protocol, convertedFrom, refusal } = each;
    return {
      plan: each,
      series: { protocol, convertedFrom, points: [] },
      refusal,
      notes: new Set(),
      done: 0,
    };
  });
  const report = (): void => onUpdate?.(resultOf(plan, runs));
  report();
  await Promise.all(runs.map((run) => runSeries(plan, run, measure, report)));
  const result = resultOf(plan, runs);
  if (result.series.length > 0) return result;
  throw new InputError(result.skipped.map((each) => ({ message: skippedText(each), path: [] })));
}
