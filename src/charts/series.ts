import { bisector } from 'd3';
import type { Protocol } from '../../engine/lab/fields.ts';
import type { Figures, WorkloadFigures } from '../../engine/runtime/figures.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import { PROTOCOL_STYLES, seriesColor } from '../theme/palette.ts';
import type { Statistic } from './settings.ts';

export type Span = [fromUs: number, untilUs: number];

export interface WorkloadPoint {
  /** The middle of the sample. */
  atUs: number;
  figures: WorkloadFigures;
  protocol: Protocol;
}

export interface WorkloadSeries {
  name: string;
  /** Absent when the protocol's colour is enough to tell the workloads apart. */
  ownColor?: string;
  points: WorkloadPoint[];
}

/** As many as the palette has colours. */
export const MOST_SERIES = 8;
/** Among hundreds of workloads, a spread of the samples is enough to rank them. */
const MOST_RANKED_RECORDS = 4000;
const SHORTEST_SPAN_US = 10e6;

/** The axis grows with a young run, then slides. */
export function visibleSpan(nowUs: number, windowUs: number): Span {
  return [Math.max(0, nowUs - windowUs), Math.max(nowUs, Math.min(windowUs, SHORTEST_SPAN_US))];
}

const byEnd = bisector((sample: Figures) => sample.untilUs);

export function samplesFrom(history: Figures[], fromUs: number): Figures[] {
  return history.slice(byEnd.left(history, fromUs));
}

export function sampleAt(history: Figures[], atUs: number): Figures | undefined {
  return history[byEnd.left(history, atUs)] ?? history.at(-1);
}

export function middleUs({ fromUs, untilUs }: Figures): number {
  return (fromUs + untilUs) / 2;
}

/** With nothing completed there is no latency, which is not the same as a latency of zero. */
export function latencyOf(figures: WorkloadFigures | undefined, statistic: Statistic): number | undefined {
  return figures && figures.completed > 0 ? figures.latencyUs[statistic] : undefined;
}

/** A VM's workload was on its old datastore's protocol until the switch-over. */
export function protocolAt({ lab, migrations, workloads }: LabView, name: string, atUs: number): Protocol {
  const vm = lab.workloads[name]?.vm;
  const next = migrations.find((move) => move.vm === vm && move.phase === 'done' && atUs < (move.endUs ?? 0));
  return (next && lab.volumes[next.from]?.protocol) ?? workloads[name]?.protocol ?? 'fcp';
}

export function colorOf(series: WorkloadSeries, protocol: Protocol): string {
  return series.ownColor ?? PROTOCOL_STYLES[protocol].color;
}

/** The pinned workloads and then the busiest, in the lab's order. */
export function chooseWorkloads(names: string[], samples: Figures[], pinned: ReadonlySet<string>): string[] {
  if (names.length <= MOST_SERIES) return names;
  const stride = Math.ceil((names.length * samples.length) / MOST_RANKED_RECORDS);
  const ranking = samples.filter((_, index) => index % stride === 0);
  // Ranked by powers of two, so that noise doesn't reshuffle workloads that are about as busy.
  const rank = (name: string): number => {
    if (pinned.has(name)) return Number.MAX_VALUE;
    const completed = ranking.reduce((sum, sample) => sum + (sample.workloads[name]?.completed ?? 0), 0);
    return Math.round(Math.log2(1 + completed / Math.max(1, ranking.length)));
  };
  const ranked = names.map((name) => ({ name, rank: rank(name) })).sort((a, b) => b.rank - a.rank);
  const chosen = new Set(ranked.slice(0, MOST_SERIES).map(({ name }) => name));
  return names.filter((name) => chosen.has(name));
}

/** Each workload keeps the colour of its place in the lab, unless another on show has taken it. */
function ownColors({ lab, workloads }: LabView, names: string[], byProtocol: boolean): string[] | undefined {
  const all = Object.keys(workloads);
  const protocols = new Set(Object.values(workloads).map(({ protocol }) => protocol));
  const canMove = all.some((name) => lab.workloads[name]?.vm !== undefined);
  if (all.length === 1 || (protocols.size === all.length && !canMove)) return undefined;
  if (byProtocol && protocols.size > 1) return undefined;
  const taken = new Set<number>();
  return names.map((name) => {
    let slot = all.indexOf(name) % MOST_SERIES;
    while (taken.has(slot) && taken.size < MOST_SERIES) slot = (slot + 1) % MOST_SERIES;
    taken.add(slot);
    return seriesColor(slot);
  });
}

export function workloadSeries(
  view: LabView,
  names: string[],
  samples: Figures[],
  byProtocol = false,
): WorkloadSeries[] {
  const colors = ownColors(view, names, byProtocol);
  return names.map((name, at) => ({
    name,
    ownColor: colors?.[at],
    points: samples.flatMap((sample) => {
      const figures = sample.workloads[name];
      const atUs = middleUs(sample);
      return figures ? [{ atUs, figures, protocol: protocolAt(view, name, atUs) }] : [];
    }),
  }));
}

export interface Stretch {
  protocol: Protocol;
  points: WorkloadPoint[];
}

/** Runs of points on one protocol. */
export function stretches(points: WorkloadPoint[]): Stretch[] {
  const runs: Stretch[] = [];
  for (const point of points) {
    const run = runs.at(-1);
    if (run?.protocol === point.protocol) run.points.push(point);
    else runs.push({ protocol: point.protocol, points: [point] });
  }
  return runs;
}
