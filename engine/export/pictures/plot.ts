import { extent } from 'd3-array';
import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from 'd3-scale';
import { type Content, markup } from '../markup.ts';
import type { Moment } from '../moments.ts';
import type { Palette, Token } from '../palette.ts';
import { HEADING_HEIGHT, heading, key, label, MARGIN, type Picture, stroke, textWidth } from './picture.ts';

export type Scale = ScaleContinuousNumeric<number, number>;

export interface PlotAxis {
  title: string;
  tick: (value: number) => string;
  /** In place of round numbers that hold the data. */
  domain?: [number, number];
  ticks?: number[];
}

export interface PlotLine {
  label: string;
  color: Token;
  /** A point without a value breaks the line. */
  points: [x: number, y: number | undefined][];
  dashed?: boolean;
  /** `last` fades the line into a trail behind its last point. */
  dots?: 'all' | 'last';
  callout?: { x: number; y: number; text: string };
}

export interface Plot {
  title: string;
  subtitle: string;
  x: PlotAxis;
  y: PlotAxis;
  /** The y axis turns logarithmic if the values are far apart. */
  mayBeLog?: boolean;
  lines: PlotLine[];
  /** On a time axis. */
  moments?: Moment[];
}

export interface Size {
  width: number;
  /** Of the area inside the axes. */
  plotHeight: number;
}

const LEFT = 78;
const LOG_RATIO = 50;
const MARK_ROW = 15;
const MARK_ROWS = 3;
const DASH = '6 4';

function valueScale({ lines, mayBeLog, y }: Plot, range: [number, number]): { scale: Scale; log: boolean } {
  const [low = 0, high = 0] = extent(
    lines.flatMap(({ points }) => points),
    ([, value]) => value || undefined,
  );
  const log = Boolean(mayBeLog) && high > low * LOG_RATIO;
  if (log) return { scale: scaleLog([low, high], range).nice(), log };
  return { scale: scaleLinear(y.domain ?? [0, high * 1.05 || 1], range).nice(5), log };
}

function drawLine(line: PlotLine, x: Scale, y: Scale, colors: Palette): Content {
  const color = colors[line.color];
  const places = line.points.map(([at, value]) => {
    const height = value === undefined ? Number.NaN : y(value);
    return Number.isFinite(height) ? ([x(at), height] as const) : undefined;
  });
  const path = places.map(
    (place, at) => place && markup`${places[at - 1] ? 'L' : 'M'}${place[0]},${place[1]}`,
  );
  const alone = places.filter((_, at) => !places[at - 1] && !places[at + 1]);
  const dotted = { all: places, last: [places.findLast(Boolean)], none: alone }[line.dots ?? 'none'];
  const radius = { all: 3.2, last: 5.5, none: 1.5 }[line.dots ?? 'none'];
  const drawn = stroke(path, color, line.dots === 'last' ? 1.2 : 1.8, line.dashed ? DASH : undefined);
  return [
    places.some(Boolean) && (line.dots === 'last' ? markup`<g opacity="0.45">${drawn}</g>` : drawn),
    dotted.map(
      (place) =>
        place &&
        markup`<circle cx="${place[0]}" cy="${place[1]}" r="${radius}" fill="${line.dashed ? colors.surface : color}" stroke="${color}"/>`,
    ),
    line.callout &&
      markup`<circle cx="${x(line.callout.x)}" cy="${y(line.callout.y)}" r="7" fill="none" stroke="${color}" stroke-width="1.5"/>`,
  ];
}

/** Each label takes the first row with room for it. Where none has, the moment keeps only its line. */
function placeMarks(
  moments: Moment[],
  x: Scale,
): { moment: Moment; left: number; row: number; room: number }[] {
  const right = x.range()[1] ?? 0;
  const taken: number[] = Array(MARK_ROWS).fill(0);
  return moments.map((moment) => {
    const room = Math.min(260, textWidth(moment.text, 10.5));
    const left = Math.min(x(moment.atUs) + 4, right - room);
    const row = taken.findIndex((end) => end < left - 8);
    if (row >= 0) taken[row] = left + room;
    return { moment, left, row, room };
  });
}

export function xAxis(axis: PlotAxis, x: Scale, bottom: number, colors: Palette): Content {
  const [left = 0, right = 0] = x.range();
  return [
    stroke(markup`M${left},${bottom}H${right}`, colors['border-strong']),
    (axis.ticks ?? x.ticks(8)).map((value) => [
      stroke(markup`M${x(value)},${bottom}v4`, colors['border-strong']),
      label(x(value), bottom + 17, axis.tick(value), colors['text-muted'], { size: 11, anchor: 'middle' }),
    ]),
    label((left + right) / 2, bottom + 35, axis.title, colors['text-muted'], { anchor: 'middle' }),
  ];
}

export function plotPicture(plot: Plot, { width, plotHeight }: Size, colors: Palette): Picture {
  const right = width - MARGIN - 8;
  const [, widest] = extent(plot.lines.flatMap(({ points }) => points.map(([at]) => at)));
  const x = scaleLinear(plot.x.domain ?? [0, (widest ?? 0) * 1.04 || 1], [LEFT, right]);
  if (!plot.x.domain) x.nice(8);
  const marks = placeMarks(plot.moments ?? [], x);
  const top = HEADING_HEIGHT + 6 + MARK_ROW * (1 + Math.max(-1, ...marks.map(({ row }) => row)));
  const bottom = top + plotHeight;
  const { scale: y, log } = valueScale(plot, [bottom, top]);
  const ticks = log ? y.ticks().filter((value) => /^1e/.test(value.toExponential())) : y.ticks(5);
  const entries = plot.lines.map((line) => ({
    label: line.callout ? `${line.label} (${line.callout.text})` : line.label,
    color: colors[line.color],
    dash: line.dashed ? DASH : undefined,
  }));
  const legend = key(entries, bottom + 44, width, colors);
  const yTitle = label(0, 0, plot.y.title + (log ? ' (log scale)' : ''), colors['text-muted'], {
    anchor: 'middle',
  });
  const body = [
    heading(plot.title, plot.subtitle, width, colors),
    ticks.map((value) => [
      stroke(markup`M${LEFT},${y(value)}H${right}`, colors.grid),
      label(LEFT - 7, y(value) + 4, plot.y.tick(value), colors['text-muted'], { size: 11, anchor: 'end' }),
    ]),
    markup`<g transform="translate(${MARGIN + 5} ${(top + bottom) / 2}) rotate(-90)">${yTitle}</g>`,
    marks.map(({ moment: { atUs, endUs, text, warning }, left, row, room }) => {
      const color = warning ? colors.warning : colors['text-faint'];
      const baseline = top - 5 - row * MARK_ROW;
      return [
        endUs !== undefined &&
          markup`<rect x="${x(atUs)}" y="${top}" width="${x(endUs) - x(atUs)}" height="${plotHeight}" fill="${colors.accent}" fill-opacity="0.08"/>`,
        stroke(
          markup`M${x(atUs)},${row === 0 && left > x(atUs) ? top - 13 : top}V${bottom}`,
          color,
          0.8,
          '2 3',
        ),
        row >= 0 && label(left, baseline, text, color, { size: 10.5, room }),
      ];
    }),
    xAxis(plot.x, x, bottom, colors),
    plot.lines.map((line) => drawLine(line, x, y, colors)),
    legend.body,
  ];
  return { title: plot.title, width, height: legend.bottom, body };
}
