import type { Protocol } from '../../engine/lab/fields.ts';
import type { WorkloadFigures } from '../../engine/runtime/figures.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import { latencyOf, type WorkloadSeries } from './series.ts';
import type { Statistic } from './settings.ts';

export interface OperatingPoint {
  atUs: number;
  iops: number;
  latencyUs: number;
  protocol: Protocol;
}

export interface Trail {
  name: string;
  points: OperatingPoint[];
  /** Absent while nothing completes. */
  present?: OperatingPoint;
  /** Where it stood before its VM's last migration. */
  before?: OperatingPoint;
}

function operatingPoint(
  { atUs, figures, protocol }: { atUs: number; figures: WorkloadFigures; protocol: Protocol },
  statistic: Statistic,
): OperatingPoint | undefined {
  const latencyUs = latencyOf(figures, statistic);
  return latencyUs === undefined ? undefined : { atUs, iops: figures.iops, latencyUs, protocol };
}

function beforeMigration(
  { lab, migrations }: LabView,
  name: string,
  statistic: Statistic,
): OperatingPoint | undefined {
  const vm = lab.workloads[name]?.vm;
  const move = migrations.findLast((each) => each.vm === vm && !['cancelled', 'failed'].includes(each.phase));
  const protocol = move && lab.volumes[move.from]?.protocol;
  if (!move?.before || !protocol) return undefined;
  // A migration's figures cover the whole VM, so they are this workload's only if it is alone there.
  if (Object.values(lab.workloads).filter((workload) => workload.vm === vm).length > 1) return undefined;
  return operatingPoint({ atUs: move.startUs, figures: move.before, protocol }, statistic);
}

export function trailOf(view: LabView, { name, points }: WorkloadSeries, statistic: Statistic): Trail {
  const last = points.at(-1);
  return {
    name,
    points: points.flatMap((point) => operatingPoint(point, statistic) ?? []),
    present: last && operatingPoint(last, statistic),
    before: beforeMigration(view, name, statistic),
  };
}

export interface Shade {
  protocol: Protocol;
  /** From 0, the oldest, to 1. */
  freshness: number;
  points: OperatingPoint[];
}

const SHADES = 6;

/** A trail as a few runs, each of one protocol and age, so that it takes a few elements and not hundreds. */
export function shades(points: OperatingPoint[], fromUs: number, nowUs: number): Shade[] {
  const runs: Shade[] = [];
  for (const point of points) {
    const share = Math.max(0, (point.atUs - fromUs) / (nowUs - fromUs));
    const freshness = Math.ceil(share * SHADES) / SHADES;
    const run = runs.at(-1);
    if (run?.protocol === point.protocol && run.freshness === freshness) run.points.push(point);
    else runs.push({ protocol: point.protocol, freshness, points: [point] });
  }
  return runs;
}
