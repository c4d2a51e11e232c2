// What a sweep gives: plain data, as `fabriclab sweep --json` prints it.
import type { Protocol } from '../../lab/fields.ts';
import type { Point } from '../point.ts';
import { PRESETS, type PresetId } from '../presets.ts';
import { AXES, type AxisId } from './axes.ts';
import type { Bottleneck } from './bottleneck.ts';

export interface SweepPoint extends Point {
  /** Percent of full load, outstanding I/Os, bytes or Gb/s; 0 in a protocol sweep. */
  value: number;
  /** Absent where the offered rate is what limits it. */
  bottleneck?: Bottleneck;
}

export interface Knee {
  /** That of the point at which the curve bends. */
  value: number;
  bottleneck: Bottleneck;
}

export interface SweepSeries {
  protocol: Protocol;
  convertedFrom?: Protocol;
  /** By rising value. */
  points: SweepPoint[];
  /** Of a finished load or queue-depth series. */
  knee?: Knee;
}

export interface SweepResult {
  lab: string;
  over: AxisId;
  preset?: PresetId;
  seed: number;
  series: SweepSeries[];
  /** Protocols that could not run. */
  skipped: { protocol: Protocol; reason: string }[];
  /** Some model of the lab has fitted or assumed figures. */
  estimated: boolean;
  notes: string[];
  /** Counts of points. */
  progress: { done: number; total: number };
}

export const ESTIMATE_NOTE =
  'Absolute IOPS are estimates: some of this lab’s hardware figures are fitted or assumed, not published.';

/** Whether the axis raises the load on a fixed system, so that its points make a latency curve. */
export const makesCurve = (over: AxisId): boolean => over === 'load' || over === 'queue-depth';

export function sweepTitle({ over, preset }: Pick<SweepResult, 'over' | 'preset'>): string {
  return `${AXES[over].title} sweep, ${preset ? PRESETS[preset].title : 'the lab’s own workloads'}`;
}

/** The knee is where IOPS over latency peaks: beyond it, latency grows faster than the rate. */
export function kneeOf(points: SweepPoint[]): Knee | undefined {
  const power = ({ iops, latencyUs }: SweepPoint): number => iops / latencyUs.mean;
  const [bend] = [...points].sort((a, b) => power(b) - power(a));
  const bottleneck = points.at(-1)?.bottleneck;
  return bend && bottleneck && { value: bend.value, bottleneck };
}
