// Turns a request into the labs to measure, and refuses what cannot be swept before anything runs.
import { CATALOG } from '../../catalog/catalog.ts';
import type { Figure } from '../../catalog/model.ts';
import type { Protocol } from '../../lab/fields.ts';
import { InputError, refuse } from '../../lab/problems.ts';
import { parseLab } from '../../lab/read.ts';
import type { Lab } from '../../lab/schema.ts';
import { listed, PROTOCOL_NAMES } from '../../runtime/phrases.ts';
import { PRESETS, type Preset, type PresetId } from '../presets.ts';
import { type Trial, withPreset } from '../variants.ts';
import { AXES, type AxisId, FULL_LOAD_PERCENT } from './axes.ts';
import { speedNote } from './link-speed.ts';
import { areAlike, ownProtocols, PROTOCOLS, seriesTrial } from './series.ts';

export interface SweepRequest {
  over: AxisId;
  values?: number[];
  protocols?: Protocol[];
  preset?: PresetId;
  seed?: number;
}

export interface SeriesPlan {
  protocol: Protocol;
  convertedFrom?: Protocol;
  /** In the order in which they run. */
  steps: { value: number; trial: Trial }[];
  /** Why it cannot run, when that is known already. */
  refusal?: string;
}

export interface SweepPlan {
  labName: string;
  over: AxisId;
  preset?: PresetId;
  seed: number;
  series: SeriesPlan[];
  /** Some model of the lab has fitted or assumed figures. */
  estimated: boolean;
  notes: string[];
}

/** The lab's own; a protocol sweep adds those that the same cables could carry. */
export function usualProtocols(lab: Lab, over: AxisId): Protocol[] {
  const own = ownProtocols(lab);
  return over === 'protocol' ? PROTOCOLS.filter((each) => own.some((used) => areAlike(used, each))) : own;
}

function hasEstimates(lab: Lab): boolean {
  return Object.values(lab.devices).some(({ model }) =>
    Object.values<Figure>(CATALOG[model].parameters).some(
      ({ basis }) => basis === 'fitted' || basis === 'assumed',
    ),
  );
}

/** A database sets its own pace and its own I/O, so only the hardware under it can be varied. */
function withoutDatabases(lab: Lab, { over, preset }: SweepRequest): { lab: Lab; leftOut: string[] } {
  if (!preset && (over === 'protocol' || over === 'link-speed')) return { lab, leftOut: [] };
  const entries = Object.entries(lab.workloads);
  const leftOut = entries.flatMap(([name, workload]) => ('transaction' in workload ? name : []));
  const workloads = Object.fromEntries(entries.filter(([name]) => !leftOut.includes(name)));
  return { lab: { ...lab, workloads }, leftOut };
}

function stepTrial(base: Trial, { over, preset: id }: SweepRequest, value: number): Trial {
  const { apply } = AXES[over];
  const preset: Preset | undefined = id && PRESETS[id];
  if (!preset) return apply(base, value);
  return withPreset(apply(base, value), over === 'block-size' ? { ...preset, blockBytes: value } : preset);
}

function planSeries(lab: Lab, request: SweepRequest, protocol: Protocol, values: number[]): SeriesPlan {
  const { trial, convertedFrom } = seriesTrial(lab, protocol);
  const steps = values.map((value) => ({ value, trial: stepTrial(trial, request, value) }));
  try {
    for (const step of request.over === 'load' ? steps.slice(0, 1) : steps) parseLab(step.trial.lab);
    return { protocol, convertedFrom, steps };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { protocol, convertedFrom, steps: [], refusal: `${error.problems[0]?.message}.` };
  }
}

function valuesToRun(lab: Lab, { over, values = AXES[over].defaults(lab) }: SweepRequest): number[] {
  if (values.length === 0) refuse('no host of this lab has a cable, so there is no link speed to sweep');
  const rising = [...new Set(values)].sort((a, b) => a - b);
  return over === 'load' ? [...new Set([FULL_LOAD_PERCENT, ...rising])] : rising;
}

export function planSweep(whole: Lab, request: SweepRequest): SweepPlan {
  const { over, preset, seed = whole.seed } = request;
  if (Object.keys(whole.workloads).length === 0)
    refuse('this lab has no workloads, so there is nothing to sweep; add one under workloads');
  const { lab, leftOut } = withoutDatabases(whole, request);
  if (Object.keys(lab.workloads).length === 0)
    refuse(
      'this lab has only databases, which set their own I/O; sweep protocol or link speed, with no preset',
    );
  const chosen = request.protocols ?? usualProtocols(lab, over);
  if (chosen.length === 0) refuse('choose at least one protocol');
  const values = valuesToRun(lab, request);
  const series = PROTOCOLS.filter((protocol) => chosen.includes(protocol)).map((protocol) =>
    planSeries(lab, request, protocol, values),
  );
  const notes = over === 'link-speed' ? values.flatMap((gbps) => speedNote(lab, gbps) ?? []) : [];
  if (leftOut.length > 0) notes.push(`Databases set their own I/O, and are left out: ${listed(leftOut)}.`);
  return { labName: lab.name, over, preset, seed, series, estimated: hasEstimates(lab), notes };
}

export function conversionNote({ protocol, convertedFrom }: SeriesPlan): string | undefined {
  if (!convertedFrom) return undefined;
  const [to, from] = [PROTOCOL_NAMES[protocol], PROTOCOL_NAMES[convertedFrom]];
  return `The lab has no ${to} workloads, so its ${from} ones ran with their volumes converted to ${to}.`;
}
