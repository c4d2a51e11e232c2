import { ChartLine } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLabView } from '../state/document.ts';
import { useLive } from '../state/live.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Segmented } from '../ui/Tabs.tsx';
import { Term } from '../ui/Term.tsx';
import { annotationsIn } from './annotations.ts';
import { LogToggle } from './LatencyScale.tsx';
import { METRICS } from './metrics.ts';
import { type Metric, useChartSettings } from './settings.ts';
import { TimeChart } from './TimeChart.tsx';
import { useSize } from './use-size.ts';
import { useReadout, useWorkloadCharts, type WorkloadCharts } from './use-workload-charts.ts';
import { orDash, WorkloadLegend } from './WorkloadLegend.tsx';

const ALL_METRICS = Object.keys(METRICS) as Metric[];
const METRIC_OPTIONS = ALL_METRICS.map((value) => ({ value, label: METRICS[value].title }));
const THREE_ACROSS_PX = 980;
const THREE_DOWN_PX = 420;

/** The one workload in focus, or else all of them together. */
function Headline({ metric, charts }: { metric: Metric; charts: WorkloadCharts }): ReactElement {
  const { sample } = useReadout();
  const several = Object.keys(useLabView().workloads).length > 1;
  const withLan = metric === 'mbPerSec' && charts.lan.length > 0;
  const [only] = charts.focused.size === 1 ? charts.focused : [];
  const figures = only === undefined ? sample?.total : sample?.workloads[only];
  const { read, format } = METRICS[metric];
  return (
    <>
      <strong className="chart-headline numeric">{orDash(figures && read(figures), format)}</strong>
      {(several || withLan) && (
        <span className="faint truncate">{only ?? (withLan ? 'all storage' : 'all')}</span>
      )}
    </>
  );
}

/** IOPS, throughput and latency of each workload over time. */
export function PerformancePanel(): ReactElement {
  const [ref, size] = useSize();
  const { lab, workloads, migrations } = useLabView();
  const charts = useWorkloadCharts();
  const marks = useLive((live) => live.marks);
  const nowUs = useLive((live) => live.nowUs);
  const chosen = useChartSettings((settings) => settings.metric);
  if (Object.keys({ ...workloads, ...lab.lan }).length === 0)
    return <EmptyState icon={ChartLine} title="This lab has no workloads" />;
  const annotations = annotationsIn(charts.span, nowUs, marks, migrations);
  const layout = size.height >= THREE_DOWN_PX ? 'down' : size.width >= THREE_ACROSS_PX ? 'across' : 'one';
  return (
    <div className="chart-panel" ref={ref}>
      <div className="chart-group" data-layout={layout}>
        {(layout === 'one' ? [chosen] : ALL_METRICS).map((metric, at) => (
          <section key={String(at)} className="chart" aria-label={`${METRICS[metric].title} chart`}>
            <header>
              {layout === 'one' ? (
                <Segmented
                  label="Metric"
                  value={metric}
                  options={METRIC_OPTIONS}
                  onChange={(next) => useChartSettings.setState({ metric: next })}
                />
              ) : (
                <Term id={metric} />
              )}
              <Headline metric={metric} charts={charts} />
              <span className="spacer" />
              {metric === 'latency' && (
                <>
                  <span className="chart-key">mean</span>
                  <span className="chart-key" data-tail>
                    p99
                  </span>
                  <LogToggle />
                </>
              )}
            </header>
            <TimeChart metric={metric} charts={charts} annotations={annotations} />
          </section>
        ))}
      </div>
      <WorkloadLegend charts={charts} />
    </div>
  );
}
