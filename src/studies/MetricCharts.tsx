// Each figure against the swept value: lines, or bars when the protocols themselves are the axis.
import { line, scaleBand, scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { AXES, type AxisId } from '../../engine/analysis/sweep/axes.ts';
import type { SweepPoint } from '../../engine/analysis/sweep/result.ts';
import { PROTOCOL_NAMES } from '../../engine/runtime/phrases.ts';
import { latencyTick, plainTick, type Scale } from '../charts/axes.ts';
import { useSize } from '../charts/use-size.ts';
import { formatLatency, formatNumber, formatPercent } from '../state/format.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { iopsText, iopsTick, rateInterval } from './curves.ts';
import { Grid, type GridAxis, MARGIN_PX } from './Grid.tsx';
import { Marker } from './Marker.tsx';
import type { ShownSeries } from './shown-series.ts';

interface Metric {
  title: string;
  of: (point: SweepPoint) => number;
  interval?: (point: SweepPoint) => number;
  tick: (value: number) => string;
  text: (value: number) => string;
  top?: number;
}

const LATENCY = { tick: latencyTick, text: formatLatency };
const CPU = { tick: (percent: number): string => `${percent}%`, text: formatPercent, top: 100 };
const METRICS: Metric[] = [
  { title: 'IOPS', of: (at) => at.iops, interval: (at) => at.ci95.iops, tick: iopsTick, text: iopsText },
  { title: 'Mean latency', of: (at) => at.latencyUs.mean, interval: (at) => at.ci95.meanUs, ...LATENCY },
  { title: 'Host CPU', of: (at) => at.hostCpuPercent, ...CPU },
  {
    title: 'MB/s',
    of: (at) => at.mbPerSec,
    interval: (at) => rateInterval(at, 'mbPerSec'),
    tick: plainTick,
    text: formatNumber,
  },
  { title: '99th percentile latency', of: (at) => at.latencyUs.p99, ...LATENCY },
  { title: 'Array CPU', of: (at) => at.arrayCpuPercent, ...CPU },
];
const TICK_PX = 36;
const WIDEST_BAR_PX = 56;
const FULL_NAME_PX = 70;

interface ChartsProps {
  over: AxisId;
  series: ShownSeries[];
}

interface Drawing {
  x: GridAxis;
  marks: ReactElement[];
}

/** Load is a true scale. The other axes usually double at each step, so their values are spaced evenly. */
function lines({ over, series }: ChartsProps, metric: Metric, y: Scale, width: number): Drawing {
  const { title, label } = AXES[over];
  const swept = [...new Set(series.flatMap(({ points }) => points.map(({ value }) => value)))].sort(
    (a, b) => a - b,
  );
  const x = (value: number): number =>
    width * (over === 'load' ? value / 100 : (swept.indexOf(value) + 0.5) / swept.length);
  const every = Math.ceil((swept.length * TICK_PX) / width);
  const ticks = over === 'load' ? [0, 25, 50, 75, 100] : swept.filter((_, at) => at % every === 0);
  const marks = series.map(({ id, label: name, protocol, points, pinned }) => (
    <g key={id} data-curve={id} data-pinned={pinned} color={PROTOCOL_STYLES[protocol].color}>
      <path className="curve-line" d={line()(points.map((at) => [x(at.value), y(metric.of(at))])) ?? ''} />
      {points.map((point) => (
        <Marker
          key={point.value}
          title={`${name} at ${label(point.value)}`}
          {...{ protocol, point }}
          x={x(point.value)}
          y={y(metric.of(point))}
          whiskers={[0, y(0) - y(metric.interval?.(point) ?? 0)]}
        />
      ))}
    </g>
  ));
  return { x: { title, ticks: ticks.map((value) => ({ px: x(value), label: label(value) })) }, marks };
}

function bars({ series }: ChartsProps, metric: Metric, y: Scale, width: number): Drawing {
  const groups = scaleBand([...new Set(series.map(({ protocol }) => protocol))], [0, width]).padding(0.15);
  const centreOf = (protocol: ShownSeries['protocol']): number =>
    (groups(protocol) ?? 0) + groups.bandwidth() / 2;
  const marks = series.flatMap((each) => {
    const { id, protocol, pinned, points } = each;
    const group = series.filter((other) => other.protocol === protocol);
    const barPx = Math.min(WIDEST_BAR_PX, groups.bandwidth() / group.length);
    const centre = centreOf(protocol) + (group.indexOf(each) - (group.length - 1) / 2) * barPx;
    return points.map((point) => {
      const [value, interval] = [metric.of(point), metric.interval?.(point) ?? 0];
      return (
        <g
          key={id}
          className="study-bar"
          data-curve={id}
          data-pinned={pinned}
          color={PROTOCOL_STYLES[protocol].color}
        >
          <rect
            x={centre - barPx / 2 + 2}
            y={y(value)}
            width={Math.max(1, barPx - 4)}
            height={y(0) - y(value)}
            rx={2}
          />
          <line x1={centre} x2={centre} y1={y(value - interval)} y2={y(value + interval)} />
          <text x={centre} y={y(value + interval) - 6} textAnchor="middle">
            {metric.text(value)}
          </text>
        </g>
      );
    });
  });
  const nameOf = (protocol: ShownSeries['protocol']): string =>
    groups.step() < FULL_NAME_PX ? PROTOCOL_NAMES[protocol] : PROTOCOL_STYLES[protocol].label;
  const ticks = groups.domain().map((each) => ({ px: centreOf(each), label: nameOf(each) }));
  return { x: { title: '', ticks }, marks };
}

function MetricChart({ metric, ...props }: ChartsProps & { metric: Metric }): ReactElement {
  const [ref, size] = useSize();
  const width = size.width - MARGIN_PX.left - MARGIN_PX.right;
  const height = size.height - MARGIN_PX.top - MARGIN_PX.bottom;
  const highest = Math.max(0, ...props.series.flatMap(({ points }) => points.map(metric.of)));
  const y = scaleLinear([0, metric.top ?? (1.08 * highest || 100)], [height, 0]).nice(4);
  const { x, marks } = (props.over === 'protocol' ? bars : lines)(props, metric, y, Math.max(1, width));
  const ticks = y.ticks(4).map((tick) => ({ px: y(tick), label: metric.tick(tick) }));
  return (
    <div className="chart-plot curve-plot" ref={ref}>
      {width > 0 && height > 0 && (
        <svg
          width={size.width}
          height={size.height}
          aria-label={`${metric.title} by ${AXES[props.over].title.toLowerCase()}`}
        >
          <g transform={`translate(${MARGIN_PX.left},${MARGIN_PX.top})`}>
            <Grid x={x} y={{ title: metric.title, ticks }} size={{ width, height }} />
            {marks}
          </g>
        </svg>
      )}
    </div>
  );
}

export function MetricCharts(props: ChartsProps): ReactElement {
  return (
    <div className="study-metrics" data-bars={props.over === 'protocol'}>
      {METRICS.map((metric) => (
        <MetricChart key={metric.title} metric={metric} {...props} />
      ))}
    </div>
  );
}
