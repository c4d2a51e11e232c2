// A sweep's result, for a terminal.
import { AXES } from '../../../../engine/analysis/sweep/axes.ts';
import { bottleneckTitle } from '../../../../engine/analysis/sweep/bottleneck.ts';
import {
  ESTIMATE_NOTE,
  makesCurve,
  type SweepPoint,
  type SweepResult,
  type SweepSeries,
  sweepTitle,
} from '../../../../engine/analysis/sweep/result.ts';
import { skippedText } from '../../../../engine/analysis/sweep/sweep.ts';
import { grouped, PROTOCOL_NAMES } from '../../../../engine/runtime/phrases.ts';
import { type Cell, type Page, tableLines } from '../../output/table.ts';
import { printable } from '../../output/terminal.ts';

const HEADINGS = ['IOPS', '±', 'MB/s', 'Mean µs', '±', 'p99 µs', 'Host CPU', 'Array CPU', 'Limit'];

const figure = (value: number): string => (value >= 99.95 ? grouped(value) : value.toFixed(1));
const dim = (text: string): Cell => ({ text, tone: 'dim' });

function row(label: string, point: SweepPoint, isKnee: boolean): Cell[] {
  const { iops, mbPerSec, latencyUs, ci95, hostCpuPercent, arrayCpuPercent, bottleneck, steady } = point;
  const remarks = [bottleneck && bottleneckTitle(bottleneck), isKnee && '(knee)', !steady && '(not steady)'];
  return [
    label,
    figure(iops),
    dim(figure(ci95.iops)),
    figure(mbPerSec),
    figure(latencyUs.mean),
    dim(figure(ci95.meanUs)),
    figure(latencyUs.p99),
    `${Math.round(hostCpuPercent)}%`,
    `${Math.round(arrayCpuPercent)}%`,
    { text: remarks.filter(Boolean).join(' '), tone: steady ? undefined : 'yellow' },
  ];
}

const paragraphs = (texts: Cell[], page: Page): string[] =>
  tableLines({ align: 'w', rows: texts.map((text) => [text]) }, page);

function section({ over }: SweepResult, series: SweepSeries[], page: Page): string[] {
  const { title, label } = AXES[over];
  const nameOf = (protocol: SweepSeries['protocol'], value: number): string =>
    label(value) || PROTOCOL_NAMES[protocol];
  const rows = series.flatMap(({ protocol, points, knee }) =>
    points.map((point) =>
      row(nameOf(protocol, point.value), point, point.value === knee?.value && point !== points.at(-1)),
    ),
  );
  const reasons = series.flatMap(({ protocol, points }) =>
    (makesCurve(over) ? points.slice(-1) : points).map(({ value, bottleneck }) => [
      makesCurve(over) ? 'Bottleneck:' : `${nameOf(protocol, value)}:`,
      bottleneck?.text ?? '',
    ]),
  );
  return [
    ...tableLines(
      { headings: [title, ...HEADINGS], align: `${over === 'protocol' ? 'l' : 'r'}rrrrrrrrl`, rows },
      page,
    ),
    '',
    ...tableLines({ align: 'lw', rows: reasons }, page),
    '',
  ];
}

export function sweepText(result: SweepResult, page: Page): string {
  const { paint } = page;
  const sections =
    result.over === 'protocol'
      ? section(result, result.series, page)
      : result.series.flatMap((series) => [
          paint('bold', PROTOCOL_NAMES[series.protocol]),
          ...section(result, [series], page),
        ]);
  const notes = [
    ...result.skipped.map((each): Cell => ({ text: skippedText(each), tone: 'yellow' })),
    ...result.notes,
    ...(result.estimated ? [ESTIMATE_NOTE] : []),
    dim('± is half of the 95% confidence interval.'),
  ];
  const title = `${paint('bold', printable(result.lab))}\n${sweepTitle(result)}, seed ${result.seed}`;
  return `${[title, '', ...sections, ...paragraphs(notes, page)].join('\n')}\n`;
}
