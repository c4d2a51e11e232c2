import { PORT_METRICS, type PortMetric } from '../../drawing/port-metrics.ts';
import { refuse } from '../../lab/problems.ts';
import { closest } from '../../lab/wording.ts';
import type { Exhibit } from '../exhibit.ts';
import { paletteOf, type Theme } from '../palette.ts';
import { heatmapPicture, heatRows } from './heatmap.ts';
import type { Picture } from './picture.ts';
import { type Plot, plotPicture, type Size } from './plot.ts';
import { STUDY_PLOTS } from './study-plots.ts';
import { TIME_PLOTS } from './time-plots.ts';
import { topologyPicture } from './topology.ts';

export interface Chart {
  /** As `--chart` takes it. */
  name: string;
  title: string;
  draw: (theme: Theme, size?: Size) => Picture;
}

/** About the shape of a slide. */
const SLIDE: Size = { width: 960, plotHeight: 380 };

function heatmapName(metric: string): string {
  return metric === 'utilization' ? 'heatmap' : `heatmap-${metric.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
}

const CHART_NAMES = [
  'topology',
  ...Object.keys(TIME_PLOTS),
  ...Object.keys(PORT_METRICS).map(heatmapName),
  ...Object.keys(STUDY_PLOTS),
];

function plotChart(name: string, plot: Plot | undefined): Chart[] {
  if (!plot?.lines.length) return [];
  return [
    { name, title: plot.title, draw: (theme, size = SLIDE) => plotPicture(plot, size, paletteOf(theme)) },
  ];
}

/** The topology, and every chart that has something to show. */
export function chartsOf(exhibit: Exhibit): Chart[] {
  return [
    { name: 'topology', title: 'Topology', draw: (theme) => topologyPicture(exhibit, paletteOf(theme)) },
    ...Object.entries(TIME_PLOTS).flatMap(([name, plot]) => plotChart(name, plot(exhibit))),
    ...Object.entries<PortMetric>(PORT_METRICS)
      .filter(([, metric]) => heatRows(exhibit, metric).some(({ peak }) => peak > 0))
      .map(
        ([id, metric]): Chart => ({
          name: heatmapName(id),
          title: `Heatmap: ${metric.label}`,
          draw: (theme, size = SLIDE) => heatmapPicture(exhibit, metric, size.width, theme),
        }),
      ),
    ...Object.entries(STUDY_PLOTS).flatMap(([name, plot]) => plotChart(name, plot(exhibit.studies))),
  ];
}

export function chartNamed(exhibit: Exhibit, name: string): Chart {
  const charts = chartsOf(exhibit);
  const found = charts.find((chart) => chart.name === name);
  if (found) return found;
  const choices = `this run has ${charts.map((chart) => chart.name).join(', ')}`;
  if (CHART_NAMES.includes(name)) refuse(`the chart ${name} has nothing to show; ${choices}`);
  const meant = closest(name, CHART_NAMES);
  return refuse(`there is no chart named ${name}; ${meant ? `did you mean ${meant}?` : choices}`);
}
