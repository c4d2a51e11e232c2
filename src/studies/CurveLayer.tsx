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

const NEAR_PX = 70;
const LABEL_ROW_PX = 18;
const LABEL_CHARACTER_PX = 7;

function pixelsOf(point: Point, metrics: Metrics, { x, y }: Frame): [number, number] {
  const { rate, latencyUs } = placeOf(point, metrics);
  return [x(rate), y(latencyUs)];
}

interface KneeLabel {
  text: string;
  color: string;
  knees: [number, number][];
  right: number;
  y: number;
}

const widthOf = ({ text }: KneeLabel): number => text.length * LABEL_CHARACTER_PX;

/** Knees in view; those that are close and have one limit share a label. */
function kneeLabels({ curves, metrics, frame }: LayerProps): KneeLabel[] {
  const labels: KneeLabel[] = [];
  for (const { knee, protocol, pinned } of curves) {
    const repeats = curves.some(
      (each) => !each.pinned && each.protocol === protocol && each.knee?.label === knee?.label,
    );
    if (!knee || (pinned && repeats)) continue;
    const [x, y] = pixelsOf(knee.point, metrics, frame);
    if (x < 0 || x > frame.width || y < 0 || y > frame.height) continue;
    const near = labels.find(
      ({ text, knees }) =>
        text === knee.label && knees.some((at) => Math.hypot(at[0] - x, at[1] - y) < NEAR_PX),
    );
    if (near) Object.assign(near, { color: 'var(--text-muted)', knees: [...near.knees, [x, y]] });
    else
      labels.push({ text: knee.label, color: PROTOCOL_STYLES[protocol].color, knees: [[x, y]], right: x, y });
  }
  return labels;
}

function coversPoint({ curves, metrics, frame }: LayerProps, label: KneeLabel): boolean {
  return curves
    .flatMap(({ points }) => points.map((point) => pixelsOf(point, metrics, frame)))
    .some(([x, y]) => x > label.right - widthOf(label) && x < label.right && Math.abs(y - label.y + 4) < 11);
}

/** A rising curve leaves room above and to the left of its knee. Labels that would collide step upward. */
function placeLabels(props: LayerProps): KneeLabel[] {
  const labels = kneeLabels(props);
  const placed: KneeLabel[] = [];
  for (const label of labels) {
    const crowd = labels
      .flatMap(({ knees }) => knees)
      .filter(([x, y]) => Math.hypot(x - label.right, y - label.y) < NEAR_PX * 1.5);
    const top = Math.min(...crowd.map(([, y]) => y));
    const right = Math.max(Math.min(...crowd.map(([x]) => x)) - 20, widthOf(label) + 4);
    const next = { ...label, right, y: top < 40 ? top + 30 : top - 22 };
    const hits = (other: KneeLabel): boolean =>
      other.right - widthOf(other) < right &&
      right - widthOf(next) < other.right &&
      Math.abs(other.y - next.y) < LABEL_ROW_PX;
    while (placed.some(hits) || (next.y > 2 * LABEL_ROW_PX && coversPoint(props, next)))
      next.y -= LABEL_ROW_PX;
    placed.push(next);
  }
  return placed;
}

function Knees(props: LayerProps): ReactElement {
  return (
    <>
      {placeLabels(props).map(({ text, color, knees, right, y }) => (
        <g key={`${right} ${y}`} className="curve-knee" color={color}>
          <path d={knees.map(([toX, toY]) => `M${right + 3},${y}L${toX - 4},${toY - 4}`).join('')} />
          <text x={right} y={y} textAnchor="end">
            {text}
          </text>
        </g>
      ))}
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
