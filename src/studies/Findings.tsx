import { greatest } from 'd3';
import type { ReactElement } from 'react';
import type { AxisId } from '../../engine/analysis/sweep/axes.ts';
import { bottleneckTitle } from '../../engine/analysis/sweep/bottleneck.ts';
import { ESTIMATE_NOTE, makesCurve, type SweepResult } from '../../engine/analysis/sweep/result.ts';
import { skippedText } from '../../engine/analysis/sweep/sweep.ts';
import { formatNumber, formatPercent } from '../state/format.ts';
import { Explained } from '../ui/Term.tsx';
import { CurveKey } from './CurveKey.tsx';
import { iopsText } from './curves.ts';
import { limitRuns, type ShownSeries } from './shown-series.ts';

function Limits({ over, series }: { over: AxisId; series: ShownSeries }): ReactElement {
  const runs = limitRuns(over, series.points);
  if (makesCurve(over) || over === 'protocol') {
    const limit = series.bottleneck ?? runs.at(-1)?.limit;
    return (
      <>
        <strong>{limit && bottleneckTitle(limit)}</strong> <span className="muted">{limit?.text}</span>
      </>
    );
  }
  return (
    <>
      {runs.map(({ range, limit }) => (
        <span key={range} className="study-limit">
          <span className="muted">{range}</span>{' '}
          <Explained help={limit.text}>{bottleneckTitle(limit)}</Explained>
        </span>
      ))}
    </>
  );
}

function Row({ over, series }: { over: AxisId; series: ShownSeries }): ReactElement {
  const most = (
    of: 'iops' | 'mbPerSec' | 'hostCpuPercent' | 'arrayCpuPercent',
    text: (value: number) => string,
  ): string => {
    const point = greatest(series.points, (each) => each[of]);
    return point ? text(point[of]) : '–';
  };
  return (
    <tr>
      <td>
        <CurveKey curve={series} />
      </td>
      <td className="numeric">{most('iops', iopsText)}</td>
      <td className="numeric">{most('mbPerSec', formatNumber)}</td>
      <td className="numeric">{most('hostCpuPercent', formatPercent)}</td>
      <td className="numeric">{most('arrayCpuPercent', formatPercent)}</td>
      <td>
        <Limits over={over} series={series} />
      </td>
    </tr>
  );
}

/** Each series' peaks and bottleneck, and what a reader must know to trust them. */
export function Findings({ result, series }: { result: SweepResult; series: ShownSeries[] }): ReactElement {
  const unsteady = series.some(({ points }) => points.some(({ steady }) => !steady));
  return (
    <footer className="study-findings">
      <table className="study-table" aria-label="Findings">
        <thead>
          <tr>
            <th>At its highest</th>
            <th>IOPS</th>
            <th>MB/s</th>
            <th>Host CPU</th>
            <th>Array CPU</th>
            <th>Bottleneck</th>
          </tr>
        </thead>
        <tbody>
          {series.map((each) => (
            <Row key={each.id} over={result.over} series={each} />
          ))}
        </tbody>
      </table>
      <ul aria-label="Notes">
        {result.skipped.map((each) => (
          <li key={each.protocol} data-warning>
            {skippedText(each)}
          </li>
        ))}
        {unsteady && (
          <li data-warning>Some points, ringed in the plots, were still drifting when their runs ended.</li>
        )}
        {[...result.notes, ...(result.estimated ? [ESTIMATE_NOTE] : [])].map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </footer>
  );
}
