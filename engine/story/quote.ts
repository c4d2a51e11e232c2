// Reads a placeholder's value from the figures that a story has gathered.
import { asCurve, gainPercentAt, leastReductionPercent, reductionPercentAt } from '../analysis/curve.ts';
import type { SweepResult } from '../analysis/sweep/result.ts';
import type { Figures } from '../runtime/figures.ts';
import { payloadMbPerSec } from '../runtime/units.ts';
import type { LabView } from '../runtime/view.ts';
import { type Placeholder, type Reference, readReference } from './placeholders.ts';
import type { Step, StepStudy } from './schema.ts';

/** A step as it stands, or as it ended. A step that has not run at all has no figures. */
export interface Moment {
  atUs: number;
  view: LabView;
  recent?: Figures;
  during?: Figures;
}

/** By the step's place in the story. */
export interface Gathered {
  steps: Step[];
  moments: (Moment | undefined)[];
  studies: (SweepResult | undefined)[];
}

export type Unit = 'iops' | 'mbPerSec' | 'us' | 'percent' | 'count' | 'times' | 'change';
export interface Quote {
  value: number;
  unit: Unit;
}

export function unitOf(figure: string): Unit {
  if (/percent/i.test(figure)) return 'percent';
  if (/mbPerSec/i.test(figure)) return 'mbPerSec';
  if (/Us\b/.test(figure)) return 'us';
  return /iops$/i.test(figure) ? 'iops' : 'count';
}

function studyFigures({ series, progress }: SweepResult, { atLatencyUs, atIops }: StepStudy): unknown {
  if (progress.done < progress.total) return undefined;
  const [base = [], other = []] = series.map(({ points }) => asCurve(points));
  const peaks = series.map(({ protocol, points }) => [
    protocol,
    { peakIops: Math.max(...points.map(({ iops }) => iops)) },
  ]);
  return {
    gainPercent: atLatencyUs && gainPercentAt(base, other, atLatencyUs),
    reductionPercent: atIops ? reductionPercentAt(base, other, atIops) : leastReductionPercent(base, other),
    ...Object.fromEntries(peaks),
  };
}

function figuresOf({ atUs, view, recent, during }: Moment, reference: Reference): unknown {
  const { section, name = '', wholeStep } = reference;
  const figures = wholeStep ? during : recent;
  if (section === 'migrations') {
    const move = view.migrations.findLast(({ vm }) => vm === name);
    if (!move) return undefined;
    const copiedPercent = (100 * move.copiedBytes) / move.totalBytes;
    return { ...move, copiedPercent, elapsedUs: (move.endUs ?? atUs) - move.startUs };
  }
  if (section === 'total' || section === 'study') return figures?.total;
  if (section !== 'ports') return figures?.[section][name];
  const port = view.ports[name];
  const gbps = port && view.links[port.link]?.gbps;
  const lineMbPerSec = gbps && payloadMbPerSec(gbps);
  return { ...figures?.ports[name], lineMbPerSec, fpinsReceived: port?.hba?.fpinsReceived };
}

export function figureValue(text: string, gathered: Gathered, index: number): number | undefined {
  const reference = readReference(text);
  if (!reference) return undefined;
  const at = reference.step ? gathered.steps.findIndex(({ id }) => id === reference.step) : index;
  const [moment, result, study] = [gathered.moments[at], gathered.studies[at], gathered.steps[at]?.study];
  const table =
    reference.section === 'study'
      ? result && study && studyFigures(result, study)
      : moment && figuresOf(moment, reference);
  const value = reference.figure
    .split('.')
    .reduce((parent, key) => (parent as Record<string, unknown> | undefined)?.[key], table);
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

/** Undefined until the simulation has the figure, and for a ratio to nothing. */
export function quote(
  { operands, operator }: Placeholder,
  gathered: Gathered,
  index: number,
): Quote | undefined {
  const [value, base] = operands.map((operand) => figureValue(operand, gathered, index));
  if (value === undefined) return undefined;
  if (!operator) return { value, unit: unitOf(readReference(operands[0] ?? '')?.figure ?? '') };
  if (!base) return undefined;
  if (operator === '/') return { value: value / base, unit: 'times' };
  if (operator === 'of') return { value: (100 * value) / base, unit: 'percent' };
  return { value: 100 * (value / base - 1), unit: 'change' };
}
