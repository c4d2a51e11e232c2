import { area, line } from 'd3';
import { type ReactElement, useId } from 'react';
import { protocolPath } from '../ui/ProtocolMark.tsx';
import type { MetricSpec, Reading } from './metrics.ts';
import type { Frame } from './Plot.tsx';
import { colorOf, stretches, type WorkloadPoint, type WorkloadSeries } from './series.ts';

interface SeriesLineProps {
  frame: Frame;
  series: WorkloadSeries;
  metric: MetricSpec;
  filled: boolean;
  receding: boolean;
}

/** Far enough off the plot to look right, near enough for the rasteriser. */
const HIGHEST_PX = -5000;

/** One workload over time. Each stretch on one protocol ends in that protocol's shape. */
export function SeriesLine({ frame, series, metric, filled, receding }: SeriesLineProps): ReactElement {
  const id = useId();
  const xOf = (point: WorkloadPoint): number => frame.x(point.atUs);
  const yOf = (read: Reading, point: WorkloadPoint): number =>
    Math.max(HIGHEST_PX, frame.y(read(point.figures) ?? 0));
  const has = (point: WorkloadPoint): boolean => metric.read(point.figures) !== undefined;
  const trace = (read: Reading, points: WorkloadPoint[]): string =>
    line(xOf, (point) => yOf(read, point))
      .defined(has)
      .digits(1)(points) ?? '';
  const under = area(xOf, frame.height, (point) => yOf(metric.read, point))
    .defined(has)
    .digits(1);
  return (
    <g className="chart-series" data-receding={receding || undefined} data-workload={series.name}>
      {stretches(series.points).map(({ protocol, points }, at, all) => {
        const joined = [...(all[at - 1]?.points.slice(-1) ?? []), ...points];
        const last = points.findLast(has);
        return (
          <g key={String(at)} style={{ color: colorOf(series, protocol) }} data-protocol={protocol}>
            {filled && (
              <>
                <linearGradient id={`${id}${at}`} gradientUnits="userSpaceOnUse" x2={0} y2={frame.height}>
                  <stop stopColor="currentColor" stopOpacity={0.3} />
                  <stop offset={1} stopColor="currentColor" stopOpacity={0.03} />
                </linearGradient>
                <path d={under(joined) ?? ''} fill={`url(#${id}${at})`} />
              </>
            )}
            {metric.readTail && !receding && (
              <path className="chart-line" data-tail d={trace(metric.readTail, joined)} />
            )}
            <path className="chart-line" d={trace(metric.read, joined)} />
            {last && (
              <path
                className="chart-point"
                d={protocolPath(protocol, 44)}
                transform={`translate(${xOf(last)},${yOf(metric.read, last)})`}
              />
            )}
          </g>
        );
      })}
    </g>
  );
}
