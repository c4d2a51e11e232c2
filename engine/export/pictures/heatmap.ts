import { max } from 'd3-array';
import { rgb } from 'd3-color';
import { scaleLinear } from 'd3-scale';
import { HEAT_COLORS, heatStep } from '../../drawing/heat-colors.ts';
import { heatOf, measures, type PortMetric, valueIn } from '../../drawing/port-metrics.ts';
import { type PortRow, portRows } from '../../drawing/port-rows.ts';
import type { Exhibit } from '../exhibit.ts';
import { type Content, markup } from '../markup.ts';
import { paletteOf, type Theme } from '../palette.ts';
import { timeAxis } from './axes.ts';
import { HEADING_HEIGHT, heading, label, MARGIN, type Picture, textWidth } from './picture.ts';
import { xAxis } from './plot.ts';

const ROW = 14;
const MOST_ROWS = 40;
const KEY_CELL = 4;

export interface HeatRow extends PortRow {
  /** Its hottest moment, from 0 to 1. */
  peak: number;
}

export function heatRows({ view, history }: Exhibit, metric: PortMetric): HeatRow[] {
  return portRows(view)
    .filter((row) => measures(metric, row))
    .map((row) => ({
      ...row,
      peak: heatOf(max(history, (each) => valueIn(each, row.id, metric)) ?? 0, metric),
    }));
}

/** Office programs know no rgba(). */
function cell(x: number, y: number, width: number, height: number, color = ''): Content {
  const parsed = rgb(color);
  return markup`<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${parsed.formatHex()}" fill-opacity="${parsed.opacity}"/>`;
}

export function heatmapPicture(exhibit: Exhibit, metric: PortMetric, width: number, theme: Theme): Picture {
  const colors = paletteOf(theme);
  const ramp = HEAT_COLORS[theme];
  const all = heatRows(exhibit, metric);
  const hottest = new Set(all.toSorted((a, b) => b.peak - a.peak).slice(0, MOST_ROWS));
  const rows = all.filter((row) => hottest.has(row));
  const nameOf = ({ id, peer }: PortRow): string => `${id} → ${peer}`;
  const room = Math.min(width / 3, max(rows, (row) => textWidth(nameOf(row), 10.5)) ?? 0);
  const [left, right] = [MARGIN + room + 8, width - MARGIN - 8];
  const axis = timeAxis(exhibit);
  const x = scaleLinear(axis.domain, [left, right]);
  const bottom = HEADING_HEIGHT + rows.length * ROW;
  const drawRow = (row: PortRow, index: number): Content => {
    const y = HEADING_HEIGHT + index * ROW;
    const runs: { step: number; fromUs: number; untilUs: number }[] = [];
    for (const sample of exhibit.history) {
      const step = heatStep(heatOf(valueIn(sample, row.id, metric), metric));
      const run = runs.at(-1);
      if (run?.step === step) run.untilUs = sample.untilUs;
      else runs.push({ step, fromUs: sample.fromUs, untilUs: sample.untilUs });
    }
    return [
      label(left - 8, y + 10.5, nameOf(row), colors['text-muted'], { size: 10.5, anchor: 'end', room }),
      cell(left, y, right - left, ROW - 1, colors.grid),
      runs.map(
        ({ step, fromUs, untilUs }) =>
          step > 0 && cell(x(fromUs), y, x(untilUs) - x(fromUs), ROW - 1, ramp[step]),
      ),
    ];
  };
  const title = `${metric.label} by sending port`;
  const part = all.length > rows.length ? ` · the ${rows.length} hottest of ${all.length} ports` : '';
  const keyLeft = left + textWidth(metric.scale.ends[0], 11) + 6;
  const body = [
    heading(title, exhibit.view.lab.name + part, width, colors),
    markup`<g shape-rendering="crispEdges">${[
      rows.map(drawRow),
      cell(keyLeft, bottom + 46, ramp.length * KEY_CELL, 10, colors.grid),
      ramp.map((color, step) => cell(keyLeft + step * KEY_CELL, bottom + 46, KEY_CELL, 10, color)),
    ]}</g>`,
    xAxis(axis, x, bottom + 2, colors),
    label(left, bottom + 55, metric.scale.ends[0], colors['text-muted'], { size: 11 }),
    label(keyLeft + ramp.length * KEY_CELL + 6, bottom + 55, metric.scale.ends[1], colors['text-muted'], {
      size: 11,
    }),
  ];
  return { title, width, height: bottom + 72, body };
}
