import { AXES } from '../../analysis/sweep/axes.ts';
import { BOTTLENECK_TITLES } from '../../analysis/sweep/bottleneck.ts';
import { sweepTitle } from '../../analysis/sweep/result.ts';
import { withoutVerb } from '../../congestion/alert-text.ts';
import { formatIops, formatLatency, formatNumber, formatTime } from '../../drawing/format.ts';
import { devicesOfKind } from '../../drawing/lookups.ts';
import type { LabEvent } from '../../runtime/figures.ts';
import { counted } from '../../runtime/phrases.ts';
import { type Comparison, comparisonsIn, usualComparisons } from '../comparison.ts';
import type { Exhibit, ShownStudy } from '../exhibit.ts';
import { type Content, markup } from '../markup.ts';
import { TRAFFIC_NAMES } from '../palette.ts';
import { type Chart, chartsOf } from '../pictures/charts.ts';
import { assumptions } from './assumptions.ts';
import { beforeAndAfter } from './before-after.ts';
import { abridged, aside, CHART_SIZE, figure, section, table, tag } from './parts.ts';
import { STYLE } from './style.ts';

export interface ReportOptions {
  /** The snapshot's name when absent. */
  title?: string;
  /** As it should be printed. The engine has no calendar. */
  date?: string;
  comparisons?: Comparison[];
}

const MOST_ROWS = 60;
const CURVES = ['iops', 'throughput', 'latency', 'latency-iops', 'transactions', 'ethernet'];
/** Shown only beside alerts, which they explain. */
const HEATMAPS = ['heatmap-zero-credit', 'heatmap-paused', 'heatmap-discards'];
const DEEDS: LabEvent['kind'][] = ['action', 'refused', 'migration', 'console'];

function header(
  { view: { lab }, nowUs, seed, engine, notes }: Exhibit,
  title: string,
  date?: string,
): Content {
  const count = (kind: 'host' | 'switch' | 'array', plural?: string): string =>
    counted(devicesOfKind(lab, kind).length, kind, plural);
  const facts = {
    Date: date,
    Lab: title === lab.name ? undefined : lab.name,
    Devices: `${count('host')}, ${count('switch', 'switches')}, ${count('array')}`,
    Simulated: formatTime(nowUs),
    Seed: String(seed),
    Engine: engine,
  };
  return markup`<header><p class="kicker">Storage fabric simulation</p><h1>${title}</h1>
${lab.description && markup`<p class="lead">${lab.description}</p>`}
<dl>${Object.entries(facts).map(([name, fact]) => fact && markup`<div><dt>${name}</dt><dd>${fact}</dd></div>`)}</dl>
${notes.trim() && markup`<div class="notes">${notes.trim()}</div>`}</header>\n`;
}

function deeds({ events }: Exhibit): Content {
  const { kept, note } = abridged(
    events.filter(({ kind }) => DEEDS.includes(kind)),
    MOST_ROWS,
  );
  const rows = kept.map(({ atUs, kind, subject, text }) => [
    formatTime(atUs),
    kind === 'console'
      ? markup`<code>${subject}: ${text}</code>`
      : [kind === 'refused' && [tag(kind), ' '], text],
  ]);
  const content =
    rows.length > 0
      ? [table('nw', ['Time', 'Step'], rows), note]
      : markup`<p>The lab ran from power-on without a change.</p>`;
  return section('What was done', content);
}

function study({ result, pinned }: ShownStudy): Content {
  const { over, series, skipped, notes } = result;
  const rows = series.flatMap(({ protocol, points, knee }) =>
    points.map(({ value, iops, mbPerSec, latencyUs, bottleneck, steady }) => [
      TRAFFIC_NAMES[protocol],
      over === 'protocol' ? '' : AXES[over].label(value),
      formatIops(iops),
      formatNumber(mbPerSec),
      formatLatency(latencyUs.mean),
      formatLatency(latencyUs.p99),
      [
        bottleneck && `${BOTTLENECK_TITLES[bottleneck.kind]} `,
        knee?.value === value && tag('knee'),
        !steady && [' ', tag('unsteady')],
      ],
    ]),
  );
  const { done, total } = result.progress;
  const remarks = [
    ...(done < total ? [`Only ${done} of ${total} points were measured.`] : []),
    ...skipped.map(({ protocol, reason }) => `${TRAFFIC_NAMES[protocol]} was skipped: ${reason}.`),
    ...notes,
  ];
  const headers = [
    'Protocol',
    over === 'protocol' ? '' : AXES[over].title,
    'IOPS',
    'MB/s',
    'Mean',
    'p99',
    'Limited by',
  ];
  return [
    markup`<h3>${sweepTitle(result)} <small>${result.lab}${pinned && ', pinned'}</small></h3>`,
    table('tnnnnnw', headers, rows),
    remarks.length > 0 && aside(remarks.join(' ')),
  ];
}

function alerts({ events }: Exhibit, heatmaps: Content): Content {
  const { kept, note } = abridged(
    events.filter(({ kind }) => kind === 'alert'),
    MOST_ROWS,
  );
  if (kept.length === 0) return section('Alerts', markup`<p>None was raised.</p>`);
  const rows = kept.map(({ atUs, severity, text }) => [
    formatTime(atUs),
    tag(severity === 'info' ? 'cleared' : 'raised'),
    withoutVerb(text),
  ]);
  return section('Alerts', [table('ntw', ['Time', '', 'Alert'], rows), note, heatmaps]);
}

/** One HTML file with no script and no reference to anything else, for a browser to print. */
export function reportHtml(exhibit: Exhibit, options: ReportOptions = {}): string {
  const { lab } = exhibit.view;
  const title = options.title?.trim() || exhibit.name;
  const charts = new Map<string, Chart>(chartsOf(exhibit).map((chart) => [chart.name, chart]));
  const figures = (names: string[], size = CHART_SIZE): Content[] =>
    names.flatMap((name) => charts.get(name) ?? []).map((chart) => figure(chart.draw('light', size)));
  const curves = figures(CURVES);
  const comparisons = options.comparisons ?? usualComparisons(comparisonsIn(exhibit));
  const studyCurves = figures(['study'], { ...CHART_SIZE, plotHeight: 260 });
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style></head><body>
${[
  header(exhibit, title, options.date),
  figures(['topology']),
  deeds(exhibit),
  beforeAndAfter(comparisons, (name) => lab.workloads[name]?.vm),
  curves.length > 0 && section('Curves', curves),
  exhibit.studies.length > 0 && section('Studies', [studyCurves, exhibit.studies.map(study)]),
  alerts(exhibit, figures(HEATMAPS)),
  assumptions(exhibit),
]}</body></html>
`.text;
}
