import { line } from 'd3';
import type { ReactElement } from 'react';
import type { Point } from '../../engine/analysis/point.ts';
import type { Frame } from '../charts/Plot.tsx';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { type ChartCurve, type Metrics, placeOf, rateInterval } from './curves.ts';
import { Marker } from './Marker.tsx';

interface LayerProps {
  curves: readonly ChartCurve[];
  metrics: Metrics;
  frame: Frame;
}

const LABEL_ROW_PX = 17;
const LABEL_CHARACTER_PX = 6.6;

function pixelsOf(point: Point, metrics: Metrics, { x, y }: Frame): [number, number] {
  const { rate, latencyUs } = placeOf(point, metrics);
  return [x(rate), y(latencyUs)];
}

/** A rising curve leaves room above and to the left of its knee. Labels that would collide step upward. */
function Knees({ curves, metrics, frame }: LayerProps): ReactElement {
  const placed: { left: number; right: number; y: number }[] = [];
  return (
    <>
      {curves.map(({ id, knee, protocol, pinned }) => {
        if (!knee) return null;
        const [x, y] = pixelsOf(knee.point, metrics, frame);
        const widthPx = knee.label.length * LABEL_CHARACTER_PX;
        const right = x < 0 ? x : Math.max(x - 20, widthPx + 4);
        const box = { left: right - widthPx, right, y: y < 40 && y >= 0 ? y + 30 : y - 22 };
        const hits = (other: typeof box): boolean =>
          other.left < box.right && box.left < other.right && Math.abs(other.y - box.y) < LABEL_ROW_PX;
        while (placed.some(hits)) box.y -= LABEL_ROW_PX;
        placed.push(box);
        return (
          <g key={id} className="curve-knee" color={PROTOCOL_STYLES[protocol].color} data-pinned={pinned}>
            <line x1={right + 3} y1={box.y} x2={x - 4} y2={y - 4} />
            <text x={right} y={box.y} textAnchor="end">
              {knee.label}
            </text>
          </g>
        );
      })}
    </>
  );
}

export function CurveLayer({ curves, metrics, frame }: LayerProps): ReactElement {
  return (
    <>
      {curves.map(({ id, label, protocol, points, pinned }) => (
        <g key={id} data-curve={id} data-pinned={pinned} color={PROTOCOL_STYLES[protocol].color}>
          <path className="curve-line" d={line()(points.map((at) => pixelsOf(at, metrics, frame))) ?? ''} />
          {points.map((point) => {
            const [x, y] = pixelsOf(point, metrics, frame);
            const dx = frame.x(rateInterval(point, metrics.rate)) - frame.x(0);
            const dy = metrics.latency === 'mean' ? frame.y(0) - frame.y(point.ci95.meanUs) : 0;
            const key = `${point.iops} ${point.latencyUs.mean}`;
            return <Marker key={key} title={label} {...{ protocol, point, x, y }} whiskers={[dx, dy]} />;
          })}
        </g>
      ))}
      <Knees curves={curves} metrics={metrics} frame={frame} />
    </>
  );
}
