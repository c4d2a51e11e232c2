import { line, median } from 'd3';
import type { ReactElement } from 'react';
import { formatIops, formatLatency } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import type { Comparison } from './comparisons.ts';
import { CHARACTER_PX } from './label-layout.ts';
import type { Reading } from './metrics.ts';
import { Clipped, type Frame } from './Plot.tsx';
import { latencyOf, type WorkloadPoint, type WorkloadSeries } from './series.ts';
import type { Statistic } from './settings.ts';
import { recedes, type WorkloadCharts } from './use-workload-charts.ts';

interface LayerProps {
  frame: Frame;
  charts: WorkloadCharts;
}

const HIGHEST_PX = -5000;
const LABEL_PX = 13;
/** A branch's place on the latency-IOPS plot is the median of its last samples. */
const SETTLED_SAMPLES = 10;

/** These curves don't know their protocols, so a workload that has no colour of its own is grey. */
const strokeOf = ({ ownColor }: WorkloadSeries): string => ownColor ?? 'var(--text-muted)';

const leading = (charts: WorkloadCharts, { series }: Comparison): WorkloadSeries[] =>
  series.filter(({ name }) => !recedes(charts, name));

/** Moves a label down until it is clear of those before it. */
function clearOf(taken: number[], wantedPx: number): number {
  let yPx = Math.max(LABEL_PX - 3, wantedPx);
  while (taken.some((other) => Math.abs(other - yPx) < LABEL_PX)) yPx += LABEL_PX / 2;
  taken.push(yPx);
  return yPx;
}

/** On a time chart: what lies ahead, faintly, and each branch, dashed. */
export function ComparisonLines({ frame, charts, read }: LayerProps & { read: Reading }): ReactElement {
  const nowUs = useLive((live) => live.nowUs);
  const has = ({ figures }: WorkloadPoint): boolean => read(figures) !== undefined;
  const yOf = ({ figures }: WorkloadPoint): number => Math.max(HIGHEST_PX, frame.y(read(figures) ?? 0));
  const trace = line(({ atUs }: WorkloadPoint) => frame.x(atUs), yOf)
    .defined(has)
    .digits(1);
  const taken: number[] = [];
  return (
    <>
      {charts.comparisons.map((comparison) => {
        const { label } = comparison;
        const series = leading(charts, comparison);
        const last = series.map(({ points }) => points.findLast(has)).find(Boolean);
        return (
          <g key={label ?? ''} className={label ? 'chart-branch' : 'chart-ahead'}>
            {series.map((each) => (
              <path key={each.name} d={trace(each.points) ?? ''} stroke={strokeOf(each)} />
            ))}
            {label && last && (
              <text
                className="chart-label"
                x={Math.min(frame.width, Math.max(label.length * CHARACTER_PX, frame.x(last.atUs)))}
                y={clearOf(taken, yOf(last) - 6)}
                textAnchor="end"
              >
                {label}
              </text>
            )}
            {!label && <line x1={frame.x(nowUs)} x2={frame.x(nowUs)} y2={frame.height} />}
          </g>
        );
      })}
    </>
  );
}

/** Where a workload settled in a branch, as [IOPS, latency]. */
function settledAt({ points }: WorkloadSeries, statistic: Statistic): [number, number] | undefined {
  const last = points.filter(({ figures }) => figures.completed > 0).slice(-SETTLED_SAMPLES);
  const latencyUs = median(last, ({ figures }) => latencyOf(figures, statistic));
  return latencyUs === undefined ? undefined : [median(last, ({ figures }) => figures.iops) ?? 0, latencyUs];
}

/** On the latency-IOPS plot: each branch's way, dashed, and a ring where it settled. */
export function BranchTrails({
  frame,
  charts,
  statistic,
}: LayerProps & { statistic: Statistic }): ReactElement {
  const trace = line<WorkloadPoint>(
    ({ figures }) => frame.x(figures.iops),
    ({ figures }) => Math.max(0, frame.y(latencyOf(figures, statistic) ?? 0)),
  )
    .defined(({ figures }) => figures.completed > 0)
    .digits(1);
  const taken: number[] = [];
  return (
    <Clipped frame={frame}>
      {charts.comparisons.flatMap((comparison) =>
        leading(charts, comparison).map((series, _, all) => {
          const { label } = comparison;
          const settled = settledAt(series, statistic);
          if (!label || !settled) return null;
          const [iops, latencyUs] = settled;
          const [x, y] = [frame.x(iops), Math.max(0, frame.y(latencyUs))];
          const detail =
            all.length > 1 ? series.name : `${formatIops(iops)} IOPS · ${formatLatency(latencyUs)}`;
          const text = `${label} · ${detail}`;
          const onLeft = x > text.length * CHARACTER_PX + 12;
          return (
            <g key={`${label} ${series.name}`} className="chart-branch" stroke={strokeOf(series)}>
              <path d={trace(series.points) ?? ''} opacity={0.5} />
              <circle cx={x} cy={y} r={7} />
              <text
                className="chart-label"
                x={x + (onLeft ? -7 : 7)}
                y={clearOf(taken, y - 9)}
                textAnchor={onLeft ? 'end' : 'start'}
              >
                {text}
              </text>
            </g>
          );
        }),
      )}
    </Clipped>
  );
}
