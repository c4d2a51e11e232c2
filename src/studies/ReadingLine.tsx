import { pointer, tickStep } from 'd3';
import type { KeyboardEvent, PointerEvent, ReactElement } from 'react';
import { latencyAt, rateAt } from '../../engine/analysis/curve.ts';
import type { Frame } from '../charts/Plot.tsx';
import { type ChartCurve, curveOf, type Metrics, pairsOf } from './curves.ts';
import { type Line, linePlace } from './reading.ts';

interface ReadingLineProps {
  line: Line;
  onMove: (value: number) => void;
  /** What it reads, for a screen reader. */
  reading: string | undefined;
  curves: readonly ChartCurve[];
  metrics: Metrics;
  frame: Frame;
}

const STEPS_IN_VIEW = 160;
const KEY_STEPS: Record<string, number> = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
  PageUp: 10,
  PageDown: -10,
  Home: -Infinity,
  End: Infinity,
};

/** Where the line meets each curve, and the gap between them that it measures. */
function Crossings({ line, curves, metrics, frame }: ReadingLineProps): ReactElement {
  const level = line.at === 'latencyUs';
  const lengthPx = level ? frame.width : frame.height;
  const pxOf = (curve: ChartCurve): number =>
    (level ? frame.x : frame.y)(
      (level ? rateAt : latencyAt)(curveOf(curve, metrics), line.value) ?? Number.NaN,
    );
  const placeAt = (px: number): string => {
    const inView = Math.min(lengthPx, Math.max(0, px));
    return level ? `${inView},0` : `0,${inView}`;
  };
  return (
    <>
      {pairsOf(curves).map(({ base, other }) => {
        const ends = [pxOf(base), pxOf(other)];
        return (
          ends.every(Number.isFinite) && (
            <polyline key={other.id} className="curve-gap" points={ends.map(placeAt).join(' ')} />
          )
        );
      })}
      {curves
        .filter((curve) => pxOf(curve) >= 0 && pxOf(curve) <= lengthPx)
        .map((curve) => (
          <circle
            key={curve.id}
            className="curve-crossing"
            r={4}
            transform={`translate(${placeAt(pxOf(curve))})`}
          />
        ))}
    </>
  );
}

/** Moves by pointer or by arrow keys, in round steps that get finer with the zoom. */
export function ReadingLine(props: ReadingLineProps): ReactElement {
  const { line, onMove, reading, metrics, frame } = props;
  const level = line.at === 'latencyUs';
  const scale = level ? frame.y : frame.x;
  const [low = 0, high = 1] = scale.domain();
  const step = tickStep(low, high, STEPS_IN_VIEW);
  const inView = (value: number): number => Math.min(high, Math.max(low, value));
  const moveTo = (value: number): void => onMove(inView(Math.round(value / step) * step));
  const onPointerMove = (event: PointerEvent<SVGGElement>): void => {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    moveTo(scale.invert(pointer(event.nativeEvent, event.currentTarget.parentNode)[level ? 1 : 0]));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const steps = KEY_STEPS[event.key];
    if (steps === undefined) return;
    event.preventDefault();
    moveTo(line.value + steps * step * (event.shiftKey ? 10 : 1));
  };
  const px = scale(inView(line.value));
  const span = level ? { x2: frame.width } : { y2: frame.height };
  const place = linePlace(line, metrics.rate);
  const tagPx = level ? 62 : 100;
  return (
    <g
      className="curve-reader"
      transform={level ? `translate(0,${px})` : `translate(${px},0)`}
      role="slider"
      tabIndex={0}
      aria-label="Reading line"
      aria-orientation={level ? 'vertical' : 'horizontal'}
      aria-valuemin={low}
      aria-valuemax={high}
      aria-valuenow={line.value}
      aria-valuetext={reading ?? place}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
    >
      <line className="curve-reader-grip" {...span} />
      {inView(line.value) === line.value && (
        <>
          <line className="curve-reader-line" {...span} />
          <Crossings {...props} />
        </>
      )}
      <g transform={level ? `translate(${-tagPx / 2},0)` : `translate(0,${frame.height + 13})`}>
        <rect x={-tagPx / 2} y={-10} width={tagPx} height={20} rx={5} />
        <text dy="0.34em" textAnchor="middle">
          {place}
        </text>
      </g>
    </g>
  );
}
