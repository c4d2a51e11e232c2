import { scaleLinear } from 'd3';
import { Scan, UnfoldVertical, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Curve } from '../../engine/analysis/curve.ts';
import { latencyTick, plainTick, type Scale } from '../charts/axes.ts';
import { Clipped, type Frame } from '../charts/Plot.tsx';
import { useSize } from '../charts/use-size.ts';
import { IconButton } from '../ui/Button.tsx';
import { Segmented } from '../ui/Tabs.tsx';
import { CurveLayer } from './CurveLayer.tsx';
import { type ChartCurve, curveOf, iopsTick, LATENCY_NAMES, type Metrics, RATE_UNITS } from './curves.ts';
import { Grid, type GridAxis, MARGIN_PX } from './Grid.tsx';
import { ReadingLine } from './ReadingLine.tsx';
import { Legend, Readout, readingsOf } from './Readout.tsx';
import { kneeTopUs, type Line, startingDirection, startingValue } from './reading.ts';
import { useZoom, type Zoom } from './use-zoom.ts';

export type { ChartCurve };

interface CurveChartProps extends Partial<Metrics> {
  /** The first is the one that the others are read against. */
  curves: readonly ChartCurve[];
  /** Where the line starts, in each of its two directions. */
  readAt?: { latencyUs?: number; iops?: number };
}

const DIRECTIONS = [
  { value: 'latencyUs', label: 'At a latency' },
  { value: 'rate', label: 'At a rate' },
] as const;
const HEADROOM = 1.06;
/** The line's tag takes the place of tick labels this near it. */
const TAG_REACH_PX = { rate: 70, latencyUs: 17 };

function Axes({ frame, metrics, line }: { frame: Frame; metrics: Metrics; line: Line }): ReactElement {
  const ticksOf = (
    at: Line['at'],
    scale: Scale,
    count: number,
    label: (tick: number) => string,
  ): GridAxis['ticks'] =>
    scale.ticks(Math.max(2, count)).map((tick) => {
      const covered = at === line.at && Math.abs(scale(tick) - scale(line.value)) < TAG_REACH_PX[at];
      return { px: scale(tick), label: covered ? '' : label(tick) };
    });
  const rates = ticksOf('rate', frame.x, frame.width / 110, metrics.rate === 'iops' ? iopsTick : plainTick);
  const latencies = ticksOf('latencyUs', frame.y, frame.height / 64, latencyTick);
  return (
    <Grid
      size={frame}
      x={{ title: RATE_UNITS[metrics.rate], ticks: rates }}
      y={{ title: LATENCY_NAMES[metrics.latency], ticks: latencies }}
    />
  );
}

function ZoomButtons({ zoom }: { zoom: Zoom }): ReactElement {
  const whole = zoom.transform.k === 1;
  return (
    <>
      <IconButton size="sm" icon={ZoomIn} label="Zoom in" onClick={() => zoom.scaleBy(1.5)} />
      <IconButton
        size="sm"
        icon={ZoomOut}
        label="Zoom out"
        disabled={whole}
        onClick={() => zoom.scaleBy(1 / 1.5)}
      />
      <IconButton size="sm" icon={Scan} label="Reset the zoom" disabled={whole} onClick={zoom.reset} />
    </>
  );
}

function highest(curves: Curve[], of: Line['at']): number {
  return Math.max(0, ...curves.flat().map((place) => place[of]));
}

/** Latency against rate, with a line that reads one curve against another. It fills its parent. */
export function CurveChart({
  curves,
  rate = 'iops',
  latency = 'mean',
  readAt,
}: CurveChartProps): ReactElement {
  const metrics = { rate, latency };
  const [ref, size] = useSize();
  const width = size.width - MARGIN_PX.left - MARGIN_PX.right;
  const height = size.height - MARGIN_PX.top - MARGIN_PX.bottom;
  const zoom = useZoom(width, height);
  const [chosenAt, setAt] = useState<Line['at']>();
  const [moved, setMoved] = useState<Record<string, number>>({});
  const [showAll, setShowAll] = useState(false);

  const plain = curves.map((curve) => curveOf(curve, metrics));
  const at = chosenAt ?? (readAt?.latencyUs ? 'latencyUs' : readAt?.iops ? 'rate' : startingDirection(plain));
  const allUs = highest(plain, 'latencyUs');
  const nearUs = Math.max(kneeTopUs(plain), 1.25 * (readAt?.latencyUs ?? 0));
  const tops = { rate: highest(plain, 'rate'), latencyUs: showAll ? Math.max(allUs, nearUs) : nearUs };
  const x = scaleLinear([0, HEADROOM * tops.rate || 1000], [0, width]);
  const y = scaleLinear([0, HEADROOM * tops.latencyUs || 100], [height, 0]);
  const frame = { x: zoom.transform.rescaleX(x), y: zoom.transform.rescaleY(y), width, height };
  const unit = at === 'rate' ? rate : at;
  const given = unit === 'mbPerSec' ? undefined : readAt?.[unit];
  const line = { at, value: moved[unit] ?? given ?? startingValue(plain, at, tops[at]) };
  const shared = { curves, metrics, line };
  return (
    <figure className="curve-chart">
      <header>
        <Readout {...shared} />
        <div className="curve-tools">
          <Segmented label="Read the curves" value={at} options={DIRECTIONS} onChange={setAt} />
          <IconButton
            size="sm"
            icon={UnfoldVertical}
            label="Show the points above the plot"
            aria-pressed={showAll}
            disabled={allUs <= nearUs}
            onClick={() => setShowAll(!showAll)}
          />
          <ZoomButtons zoom={zoom} />
        </div>
      </header>
      <div className="chart-plot curve-plot" ref={ref}>
        {width > 0 && height > 0 && (
          <svg width={size.width} height={size.height} aria-label={`Latency against ${RATE_UNITS[rate]}`}>
            <g transform={`translate(${MARGIN_PX.left},${MARGIN_PX.top})`}>
              <Axes frame={frame} metrics={metrics} line={line} />
              <rect className="curve-surface" ref={zoom.ref} width={width} height={height} />
              <Clipped frame={frame}>
                <CurveLayer curves={curves} metrics={metrics} frame={frame} />
              </Clipped>
              {tops.rate > 0 && (
                <ReadingLine
                  {...shared}
                  frame={frame}
                  reading={readingsOf(curves, line, metrics)[0]?.text}
                  onMove={(value) => setMoved({ ...moved, [unit]: value })}
                />
              )}
            </g>
          </svg>
        )}
      </div>
      <Legend {...shared} />
    </figure>
  );
}
