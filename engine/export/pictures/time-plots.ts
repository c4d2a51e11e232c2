import { greatest, sum } from 'd3-array';
import { type Figures, TRAFFIC, type WorkloadFigures } from '../../runtime/figures.ts';
import type { Exhibit } from '../exhibit.ts';
import { momentsIn } from '../moments.ts';
import { SERIES_COLORS, seriesToken, TRAFFIC_NAMES } from '../palette.ts';
import { IOPS_AXIS, LATENCY_AXIS, percentAxis, RATE_AXIS, timeAxis } from './axes.ts';
import type { Plot, PlotAxis, PlotLine } from './plot.ts';

type Table = 'workloads' | 'hosts' | 'arrays' | 'lan' | 'databases';
type Item<Name extends Table> = Figures[Name][string];

const middleUs = ({ fromUs, untilUs }: Figures): number => (fromUs + untilUs) / 2;

/** With nothing completed there is no latency, which is not a latency of zero. */
export const latencyOf = (
  figures: WorkloadFigures,
  statistic: 'mean' | 'p50' | 'p99' | 'max',
): number | undefined => (figures.completed > 0 ? figures.latencyUs[statistic] : undefined);

/** The things with most to show, in the lab's order, and a subtitle that owns up to any left out. */
function busiest<Name extends Table>(
  { history, view, seed }: Exhibit,
  table: Name,
  weigh: (item: Item<Name>) => number,
): { names: string[]; subtitle: string } {
  const weights = new Map<string, number>();
  for (const sample of history) {
    for (const [name, item] of Object.entries(sample[table]))
      weights.set(name, (weights.get(name) ?? 0) + weigh(item) * (sample.untilUs - sample.fromUs));
  }
  const active = [...weights].filter(([, weight]) => weight > 0);
  const chosen = new Set(active.toSorted((a, b) => b[1] - a[1]).slice(0, SERIES_COLORS));
  const part = active.length > chosen.size ? ` · the ${chosen.size} busiest of ${active.length}` : '';
  return {
    names: active.filter((entry) => chosen.has(entry)).map(([name]) => name),
    subtitle: `${view.lab.name} · seed ${seed}${part}`,
  };
}

function overTime<Name extends Table>(
  title: string,
  y: PlotAxis,
  table: Name,
  read: (item: Item<Name>) => number | undefined,
  weigh: (item: Item<Name>) => number = (item) => read(item) ?? 0,
): (exhibit: Exhibit) => Plot {
  return (exhibit) => {
    const { names, subtitle } = busiest(exhibit, table, weigh);
    const lines = names.map(
      (name, index): PlotLine => ({
        label: name,
        color: seriesToken(index),
        points: exhibit.history.map((sample) => {
          const item = sample[table][name] as Item<Name> | undefined;
          return [middleUs(sample), item && read(item)];
        }),
      }),
    );
    const mayBeLog = y === LATENCY_AXIS;
    return { title, subtitle, x: timeAxis(exhibit), y, mayBeLog, lines, moments: momentsIn(exhibit) };
  };
}

/** One measure for every workload chart, so that a workload has one colour in all of them. */
const activity = ({ iops }: WorkloadFigures): number => iops;

function ofWorkloads(
  title: string,
  y: PlotAxis,
  read: (figures: WorkloadFigures) => number | undefined,
): (exhibit: Exhibit) => Plot {
  return overTime(title, y, 'workloads', read, activity);
}

function latencyAgainstIops(exhibit: Exhibit): Plot {
  const { names, subtitle } = busiest(exhibit, 'workloads', activity);
  return {
    title: 'Latency against IOPS',
    subtitle: `${subtitle} · each trail ends at a dot`,
    x: IOPS_AXIS,
    y: { ...LATENCY_AXIS, title: 'Mean latency' },
    mayBeLog: true,
    lines: names.map((name, index) => ({
      label: name,
      color: seriesToken(index),
      dots: 'last',
      points: exhibit.history.map(({ workloads: { [name]: figures } }) => [
        figures?.iops ?? 0,
        figures && latencyOf(figures, 'mean'),
      ]),
    })),
  };
}

function busiestEthernetPort(exhibit: Exhibit): Plot {
  const { view, history } = exhibit;
  const ports = Object.keys(view.ports).filter((port) => view.ports[port]?.ethernet);
  const id =
    greatest(ports, (port) => sum(history, (sample) => sample.ports[port]?.utilizationPercent)) ?? '';
  const lines = TRAFFIC.map(
    (kind): PlotLine => ({
      label: TRAFFIC_NAMES[kind],
      color: `protocol-${kind}`,
      points: history.map((each) => [middleUs(each), each.ports[id]?.utilizationPercentByProtocol[kind]]),
    }),
  );
  return {
    title: 'Busiest Ethernet link',
    subtitle: `${view.lab.name} · from ${id} to ${view.ports[id]?.peer}`,
    x: timeAxis(exhibit),
    y: percentAxis('Share of the link'),
    lines: lines.filter(({ points }) => points.some(([, percent]) => percent)),
    moments: momentsIn(exhibit),
  };
}

export const TIME_PLOTS = {
  iops: ofWorkloads('IOPS', IOPS_AXIS, ({ iops }) => iops),
  throughput: ofWorkloads('Throughput', RATE_AXIS, ({ mbPerSec }) => mbPerSec),
  latency: ofWorkloads('Mean latency', LATENCY_AXIS, (figures) => latencyOf(figures, 'mean')),
  'latency-p99': ofWorkloads('99th percentile latency', LATENCY_AXIS, (figures) => latencyOf(figures, 'p99')),
  'latency-iops': latencyAgainstIops,
  'host-cpu': overTime('Host CPU', percentAxis('CPU'), 'hosts', ({ cpuPercent }) => cpuPercent),
  'array-cpu': overTime('Array CPU', percentAxis('CPU'), 'arrays', ({ cpuPercent }) => cpuPercent),
  transactions: overTime(
    'Database transactions',
    { ...IOPS_AXIS, title: 'Per minute' },
    'databases',
    ({ transactionsPerMinute }) => transactionsPerMinute,
  ),
  lan: overTime('LAN streams', RATE_AXIS, 'lan', ({ mbPerSec }) => mbPerSec),
  ethernet: busiestEthernetPort,
} satisfies Record<string, (exhibit: Exhibit) => Plot>;
