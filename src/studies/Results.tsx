import { type ReactElement, useState } from 'react';
import { AXES } from '../../engine/analysis/sweep/axes.ts';
import { makesCurve, sweepTitle } from '../../engine/analysis/sweep/result.ts';
import { Segmented, Tabs } from '../ui/Tabs.tsx';
import { CurveChart } from './CurveChart.tsx';
import { Findings } from './Findings.tsx';
import { MetricCharts } from './MetricCharts.tsx';
import { PointTable } from './PointTable.tsx';
import { shownSeries } from './shown-series.ts';
import { type Study, useStudies } from './state.ts';

type Tab = 'curve' | 'metrics' | 'table';

const LATENCIES = [
  { value: 'mean', label: 'Mean' },
  { value: 'p50', label: 'p50' },
  { value: 'p99', label: 'p99' },
] as const;
const RATES = [
  { value: 'iops', label: 'IOPS' },
  { value: 'mbPerSec', label: 'MB/s' },
] as const;

export function Results({ study: { result } }: { study: Study }): ReactElement {
  const { rate, latency, pinned } = useStudies();
  const { over } = result;
  const [tab, setTab] = useState<Tab>(makesCurve(over) ? 'curve' : 'metrics');
  const series = shownSeries(result, pinned?.result);
  const tabs: { value: Tab; label: string }[] = [
    { value: 'curve', label: 'Latency curve' },
    { value: 'metrics', label: `By ${AXES[over].title.toLowerCase()}` },
    { value: 'table', label: 'Table' },
  ];
  const actions = (
    <div className="study-actions">
      <h2 className="truncate">{sweepTitle(result)}</h2>
      {tab === 'curve' && (
        <>
          <Segmented
            label="Latency"
            value={latency}
            options={LATENCIES}
            onChange={(next) => useStudies.setState({ latency: next })}
          />
          <Segmented
            label="Rate"
            value={rate}
            options={RATES}
            onChange={(next) => useStudies.setState({ rate: next })}
          />
        </>
      )}
    </div>
  );
  return (
    <div className="study-results">
      <Tabs
        label="Results"
        value={tab}
        options={tabs.slice(makesCurve(over) ? 0 : 1)}
        onChange={setTab}
        actions={actions}
      >
        {tab === 'curve' && <CurveChart curves={series} rate={rate} latency={latency} />}
        {tab === 'metrics' && <MetricCharts over={over} series={series} />}
        {tab === 'table' && <PointTable over={over} series={series} />}
      </Tabs>
      <Findings result={result} series={series} />
    </div>
  );
}
