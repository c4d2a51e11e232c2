import type { ReactElement } from 'react';
import type { WorkloadFigures } from '../../engine/runtime/figures.ts';
import type { MigrationView } from '../../engine/runtime/view.ts';
import { latencyOf } from '../charts/series.ts';
import { formatIops, formatLatency, formatNumber } from '../state/format.ts';
import type { TermId } from '../state/glossary.ts';
import { TONE_COLORS } from '../theme/palette.ts';
import { Explained, Term } from '../ui/Term.tsx';
import { changePercent, formatChange } from './progress.ts';

interface Measure {
  term: TermId;
  label: string;
  read: (figures: WorkloadFigures | undefined) => number | undefined;
  format: (value: number) => string;
}

const THROUGHPUT: Measure = {
  term: 'mbPerSec',
  label: 'MB/s',
  read: (figures) => figures?.mbPerSec,
  format: formatNumber,
};
const LATENCY: Measure = {
  term: 'latency',
  label: 'Latency',
  read: (figures) => latencyOf(figures, 'mean'),
  format: formatLatency,
};
const MEASURES: Measure[] = [
  THROUGHPUT,
  { term: 'iops', label: 'IOPS', read: (figures) => figures?.iops, format: formatIops },
  LATENCY,
];

const PERIODS = [
  { key: 'before', label: 'Before', help: 'Up to a second before the migration began.' },
  { key: 'during', label: 'During', help: 'From its start to its end.' },
  { key: 'after', label: 'After', help: 'Up to a second after it ended.' },
] as const;

/** A change this small is shown without praise or blame. */
const NOISE_PERCENT = 3;

function Change({
  label,
  percent,
  better,
}: {
  label: string;
  percent?: number;
  better: 1 | -1;
}): ReactElement {
  const notable = percent !== undefined && Math.abs(percent) >= NOISE_PERCENT;
  const color = notable ? TONE_COLORS[percent * better > 0 ? 'ok' : 'warning'] : undefined;
  return (
    <div>
      <strong style={{ color }}>{percent === undefined ? '–' : formatChange(percent)}</strong>
      <span className="muted">{label}</span>
    </div>
  );
}

/** The VM's workloads before, during and after a migration. */
export function Comparison({ move }: { move: MigrationView }): ReactElement {
  const change = ({ read }: Measure): number | undefined =>
    changePercent(read(move.before), read(move.after));
  return (
    <>
      {move.phase === 'done' && (
        <div className="migration-changes numeric">
          <Change label="throughput" percent={change(THROUGHPUT)} better={1} />
          <Change label="latency" percent={change(LATENCY)} better={-1} />
        </div>
      )}
      <table className="migration-table numeric" aria-label="Before and after">
        <thead>
          <tr>
            <td />
            {PERIODS.map(({ key, label, help }) => (
              <th key={key} scope="col">
                <Explained help={help}>{label}</Explained>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {MEASURES.map(({ term, label, read, format }) => (
            <tr key={term}>
              <th scope="row">
                <Term id={term}>{label}</Term>
              </th>
              {PERIODS.map(({ key }) => {
                const value = read(move[key]);
                return <td key={key}>{value === undefined ? '–' : format(value)}</td>;
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
