import { area, curveStepAfter, max, type SeriesPoint, stack } from 'd3';
import { type ReactElement, useMemo } from 'react';
import { type Figures, TRAFFIC, type Traffic } from '../../engine/runtime/figures.ts';
import { annotationsIn } from '../charts/annotations.ts';
import { type Axis, plainTick, timeTick } from '../charts/axes.ts';
import { MARK_ROW_PX, MarkLayer } from '../charts/MarkLayer.tsx';
import { Clipped, type Frame, Plot, Y_TICKS } from '../charts/Plot.tsx';
import { samplesFrom, visibleSpan } from '../charts/series.ts';
import { useChartSettings, WINDOWS } from '../charts/settings.ts';
import { TimeCursor } from '../charts/TimeCursor.tsx';
import { useReadout } from '../charts/use-workload-charts.ts';
import { linearRange } from '../charts/value-range.ts';
import { useLabView } from '../state/document.ts';
import { formatMbPerSec, formatPercent, formatTime } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { ProtocolMark, protocolPath } from '../ui/ProtocolMark.tsx';
import { ShareLines } from './ShareLines.tsx';
import { useShareHistory } from './share-history.ts';

/** A link this quiet would be a sliver on the full scale. */
const ZOOM_BELOW_PERCENT = 20;
/** Below this are only acknowledgements and logins. */
const NOTICEABLE_PERCENT = 0.01;

/** A band this tall carries its protocol's shape, so that colour does not stand alone. */
const SYMBOL_PX = 10;

interface LayerProps {
  sender: string;
  samples: Figures[];
  /** From the bottom up. */
  kinds: Traffic[];
}

const percentOf = (sample: Figures | undefined, sender: string, kind: Traffic): number =>
  sample?.ports[sender]?.utilizationPercentByProtocol[kind] ?? 0;

function axisFor(samples: Figures[], sender: string): Axis {
  const peak = max(samples, ({ ports }) => ports[sender]?.utilizationPercent) ?? 0;
  const zoomed = peak >= NOTICEABLE_PERCENT && peak < ZOOM_BELOW_PERCENT;
  return {
    domain: zoomed ? linearRange(peak, Y_TICKS).domain : [0, 100],
    tickLabel: (percent) => `${plainTick(percent)}%`,
  };
}

function Layers({ frame: { x, y }, sender, samples, kinds }: LayerProps & { frame: Frame }): ReactElement {
  const last = samples.at(-1);
  // Each sample is a step as wide as its span, so the last needs a closing point.
  const steps = last ? [...samples, { ...last, fromUs: last.untilUs }] : [];
  const layers = stack<Figures, Traffic>()
    .keys(kinds)
    .value((sample, kind) => percentOf(sample, sender, kind))(steps);
  const band = area<SeriesPoint<Figures>>(
    ({ data }) => x(data.fromUs),
    ([low]) => y(low),
    ([, high]) => y(high),
  )
    .curve(curveStepAfter)
    .digits(1);
  return (
    <g className="ets-layers">
      {layers.toReversed().map((layer) => (
        <g key={layer.key} data-traffic={layer.key} style={{ color: PROTOCOL_STYLES[layer.key].color }}>
          <path d={band(layer) ?? ''} />
          <path className="chart-line" d={band.lineY1().digits(1)(layer) ?? ''} />
        </g>
      ))}
      {layers.map((layer) => {
        const end = layer.at(-1);
        if (!end || y(end[0]) - y(end[1]) < SYMBOL_PX) return null;
        const [left, middle] = [x(end.data.untilUs) - SYMBOL_PX, (y(end[0]) + y(end[1])) / 2];
        return (
          <path
            key={layer.key}
            className="ets-symbol"
            d={protocolPath(layer.key, 36)}
            transform={`translate(${Math.max(SYMBOL_PX / 2, left)},${middle})`}
          />
        );
      })}
    </g>
  );
}

function Legend({ sender, kinds }: Omit<LayerProps, 'samples'>): ReactElement {
  const { sample, atCursor } = useReadout();
  return (
    <ul className="ets-legend numeric" aria-label="Traffic by protocol">
      {kinds.map((kind) => (
        <li key={kind}>
          <ProtocolMark protocol={kind} labelled />
          <strong>{formatPercent(percentOf(sample, sender, kind))}</strong>
          <span className="ets-rate">
            {formatMbPerSec(sample?.ports[sender]?.txMbPerSecByProtocol[kind] ?? 0)}
          </span>
        </li>
      ))}
      {kinds.length === 0 && <li>Nothing has been sent this way.</li>}
      {atCursor && sample && <li className="ets-moment">{formatTime(sample.untilUs, 1)}</li>}
    </ul>
  );
}

/** What one port sends, stacked by protocol in the order of its classes, against their shares. */
export function LinkChart({ sender }: { sender: string }): ReactElement {
  const { ports, migrations } = useLabView();
  const history = useLive((live) => live.history);
  const marks = useLive((live) => live.marks);
  const nowUs = useLive((live) => live.nowUs);
  const windowId = useChartSettings((settings) => settings.window);
  const { classes = [], etsFrom = '' } = ports[sender]?.ethernet ?? {};
  const steps = useShareHistory((shares) => shares.history[etsFrom]);
  const span = useMemo(() => visibleSpan(nowUs, WINDOWS[windowId].spanUs), [nowUs, windowId]);
  const samples = useMemo(() => samplesFrom(history, span[0]), [history, span]);
  const kinds = [...new Set([...classes.flatMap(({ carries }) => carries), ...TRAFFIC])].filter((kind) =>
    samples.some((sample) => percentOf(sample, sender, kind) >= NOTICEABLE_PERCENT),
  );
  return (
    <>
      <Plot
        label="Traffic by protocol over time"
        x={{ domain: span, tickLabel: timeTick }}
        y={axisFor(samples, sender)}
        topPx={MARK_ROW_PX}
      >
        {(frame) => (
          <>
            <Clipped frame={frame}>
              <Layers frame={frame} sender={sender} samples={samples} kinds={kinds} />
            </Clipped>
            <MarkLayer frame={frame} annotations={annotationsIn(span, nowUs, marks, migrations)} />
            {steps && classes.length > 1 && <ShareLines frame={frame} steps={steps} />}
            <TimeCursor label="Link traffic" frame={frame} samples={samples} />
          </>
        )}
      </Plot>
      <Legend sender={sender} kinds={kinds} />
    </>
  );
}
