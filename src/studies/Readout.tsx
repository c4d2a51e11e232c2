import type { ReactElement } from 'react';
import { latencyAt, rateAt } from '../../engine/analysis/curve.ts';
import { formatLatency } from '../state/format.ts';
import { CurveKey } from './CurveKey.tsx';
import { type ChartCurve, curveOf, type Metrics, pairsOf, rateText } from './curves.ts';
import { type Line, linePlace, readingText } from './reading.ts';

export interface Reading {
  /** Which curves are compared. */
  subject: string;
  text: string | undefined;
}

export function readingsOf(curves: readonly ChartCurve[], line: Line, metrics: Metrics): Reading[] {
  return pairsOf(curves).map(({ base, other }) => ({
    subject: `${other.label} against ${base.protocol === other.protocol ? 'pinned' : base.label}`,
    text: readingText(curveOf(base, metrics), curveOf(other, metrics), line, metrics.rate),
  }));
}

interface ReadoutProps {
  curves: readonly ChartCurve[];
  line: Line;
  metrics: Metrics;
}

export function Readout({ curves, line, metrics }: ReadoutProps): ReactElement {
  const readings = readingsOf(curves, line, metrics);
  return (
    <div className="curve-readout" role="status" aria-label="Reading" data-many={readings.length > 2}>
      {readings.map(({ subject, text }) => (
        <p key={subject}>
          <strong className="numeric" data-missing={!text}>
            {text ?? `No reading at ${linePlace(line, metrics.rate)}`}
          </strong>{' '}
          <span>{text ? subject : `${subject}: the line must cross both`}</span>
        </p>
      ))}
    </div>
  );
}

/** The legend, with each curve's value at the line. */
export function Legend({ curves, line, metrics }: ReadoutProps): ReactElement {
  const valueText = (curve: ChartCurve): string => {
    const value = (line.at === 'rate' ? latencyAt : rateAt)(curveOf(curve, metrics), line.value);
    if (value === undefined) return '–';
    return line.at === 'rate' ? formatLatency(value) : rateText(value, metrics.rate);
  };
  return (
    <div className="curve-legend">
      {curves.map((curve) => (
        <CurveKey key={curve.id} curve={curve}>
          <strong className="numeric">{valueText(curve)}</strong>
        </CurveKey>
      ))}
    </div>
  );
}
