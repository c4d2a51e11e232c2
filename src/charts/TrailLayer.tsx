import { least } from 'd3';
import { type PointerEvent, type ReactElement, useId } from 'react';
import { formatIops, formatLatency } from '../state/format.ts';
import { setCursor, useView } from '../state/view.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { protocolPath } from '../ui/ProtocolMark.tsx';
import { labelPoints } from './label-layout.ts';
import { Clipped, type Frame } from './Plot.tsx';
import { middleUs } from './series.ts';
import { type OperatingPoint, shades, type Trail } from './trails.ts';
import { recedes, useReadout, type WorkloadCharts } from './use-workload-charts.ts';

interface LayerProps {
  frame: Frame;
  trails: Trail[];
  charts: WorkloadCharts;
}

interface PointMark {
  name: string;
  point: OperatingPoint;
  text: string;
  /** Where an arrow to it starts. */
  from?: OperatingPoint;
  past?: boolean;
  /** The side for its label, away from the arrow. */
  prefer?: 'above' | 'below';
}

const ANCHORS = { 0: 'start', 0.5: 'middle', 1: 'end' } as const;
const REACH_PX = 24;
const ARROW_GAP_PX = 13;
/** Past this many workloads, a label has room only for the name. */
const MOST_FULL_LABELS = 3;

function place({ x, y }: Frame, { iops, latencyUs }: OperatingPoint): { x: number; y: number } {
  return { x: x(iops), y: Math.max(0, y(latencyUs)) };
}

function Arrow({
  frame,
  from,
  to,
}: {
  frame: Frame;
  from: OperatingPoint;
  to: OperatingPoint;
}): ReactElement | null {
  const [a, b] = [place(frame, from), place(frame, to)];
  const tipPx = Math.hypot(b.x - a.x, b.y - a.y) - ARROW_GAP_PX;
  if (tipPx < 2 * ARROW_GAP_PX) return null;
  const degrees = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
  return (
    <path
      className="chart-arrow"
      transform={`translate(${a.x},${a.y}) rotate(${degrees})`}
      d={`M${ARROW_GAP_PX},0H${tipPx}m-6,-3.5l6,3.5l-6,3.5`}
    />
  );
}

/** Each workload's past samples, fading with age. */
export function TrailLayer({ frame, trails, charts }: LayerProps): ReactElement {
  const id = useId();
  const nowUs = charts.samples.at(-1)?.untilUs ?? 1;
  const protocols = [...new Set(trails.flatMap(({ points }) => points.map(({ protocol }) => protocol)))];
  const coordinates = (points: OperatingPoint[]): string =>
    points
      .map((point) => place(frame, point))
      .map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`)
      .join(' ');
  return (
    <Clipped frame={frame}>
      {protocols.map((protocol) => (
        <marker key={protocol} id={`${id}${protocol}`} markerUnits="userSpaceOnUse" overflow="visible">
          <path d={protocolPath(protocol, 20)} fill={PROTOCOL_STYLES[protocol].color} />
        </marker>
      ))}
      {trails.map(({ name, points }) => (
        <g key={name} className="chart-series" data-receding={recedes(charts, name) || undefined}>
          {shades(points, charts.span[0], nowUs).map(({ protocol, freshness, points: run }, at) => (
            <polyline
              key={String(at)}
              points={coordinates(run.length > 1 ? run : [...run, ...run])}
              fill="none"
              opacity={0.15 + 0.45 * freshness}
              style={{ marker: `url(#${id}${protocol})` }}
            />
          ))}
        </g>
      ))}
    </Clipped>
  );
}

/** Where each workload is now, or was at the cursor, and where it stood before a migration. */
export function PresentLayer({ frame, trails, charts }: LayerProps): ReactElement {
  const { sample, atCursor } = useReadout();
  const describe = (name: string, { iops, latencyUs }: OperatingPoint): string =>
    `${name} · ${formatIops(iops)} IOPS · ${formatLatency(latencyUs)}`;
  const marks = trails.flatMap(({ name, points, present, before }): PointMark[] => {
    const point = atCursor && sample ? points.find(({ atUs }) => atUs === middleUs(sample)) : present;
    if (!point) return [];
    const full = trails.length <= MOST_FULL_LABELS || charts.focused.has(name);
    const now = { name, point, text: full ? describe(name, point) : name };
    if (!before || point.atUs < before.atUs || recedes(charts, name)) return [now];
    const improved = point.latencyUs < before.latencyUs;
    return [
      { ...now, from: before, prefer: improved ? 'below' : 'above' },
      {
        name,
        point: before,
        past: true,
        text: describe('Before', before),
        prefer: improved ? 'above' : 'below',
      },
    ];
  });
  const boxes = labelPoints(
    marks.map(({ point, text, prefer }) => ({ ...place(frame, point), text, prefer })),
    frame,
  );
  return (
    <g>
      {marks.map(({ name, point, from, past, text }, at) => {
        const { x, y } = place(frame, point);
        const box = boxes[at];
        const align = !box || box.x > x ? 0 : box.x + box.width < x ? 1 : 0.5;
        return (
          <g
            key={`${name}:${past}`}
            className="chart-series"
            data-receding={recedes(charts, name) || undefined}
            data-past={past}
            style={{ color: PROTOCOL_STYLES[point.protocol].color }}
          >
            {from && <Arrow frame={frame} from={from} to={point} />}
            <path
              className="chart-point"
              d={protocolPath(point.protocol, 120)}
              transform={`translate(${x},${y})`}
            />
            {box && (
              <text
                className="chart-label"
                x={box.x + align * box.width}
                y={box.y + 11}
                textAnchor={ANCHORS[align]}
              >
                {text}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}

/** Pointing at a sample moves the shared cursor to its time. */
export function TrailPointer({ frame, trails }: Omit<LayerProps, 'charts'>): ReactElement {
  const onPointerMove = (event: PointerEvent<SVGRectElement>): void => {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const distancePx = (point: OperatingPoint): number => {
      const { x, y } = place(frame, point);
      return Math.hypot(event.clientX - left - x, event.clientY - top - y);
    };
    const nearest = least(
      trails.flatMap(({ points }) => points),
      distancePx,
    );
    const atUs = nearest && distancePx(nearest) < REACH_PX ? nearest.atUs : null;
    if (atUs !== useView.getState().cursorUs) setCursor(atUs);
  };
  return (
    <rect
      className="chart-surface"
      width={frame.width}
      height={frame.height}
      onPointerMove={onPointerMove}
      onPointerLeave={() => setCursor(null)}
    />
  );
}
