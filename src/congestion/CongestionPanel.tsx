import { Cable, Flame, ListFilter } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { create } from 'zustand';
import { HEAT_COLORS } from '../../engine/drawing/heat-colors.ts';
import {
  measures,
  PORT_METRICS,
  type PortMetric,
  type PortMetricId,
} from '../../engine/drawing/port-metrics.ts';
import { type PortRow, portRows, quietIn } from '../../engine/drawing/port-rows.ts';
import { MOST_PORT_RECORDS } from '../../engine/history/history.ts';
import { samplesFrom, visibleSpan } from '../charts/series.ts';
import { useChartSettings, WINDOWS } from '../charts/settings.ts';
import { useSize } from '../charts/use-size.ts';
import { useLabView } from '../state/document.ts';
import { formatCount } from '../state/format.ts';
import { GLOSSARY } from '../state/glossary.ts';
import { useLive } from '../state/live.ts';
import { useView } from '../state/view.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Select } from '../ui/Select.tsx';
import { Segmented } from '../ui/Tabs.tsx';
import { Tooltip } from '../ui/Tooltip.tsx';
import { Heatmap } from './Heatmap.tsx';
import { PortRanking } from './PortRanking.tsx';
import { rolesAt } from './roles.ts';
import './congestion.css';

const METRIC_IDS = Object.keys(PORT_METRICS) as PortMetricId[];
const MOST_SEGMENTS = 4;
const ROOMY_PX = 1000;
/** With more ports than this, the quiet ones are hidden until the user says otherwise. */
const MANY_PORTS = 32;

/** Outside the panel, so that choices outlast a change of tab. */
const useChoices = create<{ metricId?: PortMetricId; hideQuiet?: boolean }>(() => ({}));

function ScaleLegend({ metric: { scale, term } }: { metric: PortMetric }): ReactElement {
  const colors = HEAT_COLORS[useView(({ theme }) => theme)];
  const { label, help } = GLOSSARY[term];
  const notes = `${scale.log ? 'The scale is logarithmic. ' : ''}Hatching marks a port that was down.`;
  return (
    <Tooltip content={`${help} ${notes}`}>
      <button type="button" className="heat-legend numeric">
        <span className="heat-legend-name ui-term">
          {label}
          {scale.log && ', log scale'}
        </span>
        {scale.ends[0]}
        <i style={{ background: `linear-gradient(to right, ${colors.join()}), var(--grid)` }} />
        {scale.ends[1]}
      </button>
    </Tooltip>
  );
}

interface HeatChartProps {
  rows: PortRow[];
  metricId: PortMetricId;
  offered: PortMetricId[];
  roomy: boolean;
}

function HeatChart({ rows, metricId, offered, roomy }: HeatChartProps): ReactElement {
  const metric: PortMetric = PORT_METRICS[metricId];
  const view = useLabView();
  const history = useLive((live) => live.history);
  const nowUs = useLive((live) => live.nowUs);
  const windowId = useChartSettings((settings) => settings.window);
  const selection = useView((state) => state.selection);
  const { hideQuiet = rows.length > MANY_PORTS } = useChoices();
  const span = useMemo(() => visibleSpan(nowUs, WINDOWS[windowId].spanUs), [nowUs, windowId]);
  const samples = useMemo(() => samplesFrom(history, span[0]), [history, span]);
  const roles = rolesAt(view, nowUs);
  const kept = Object.keys(view.ports).length <= MOST_PORT_RECORDS;
  const isQuiet = useMemo(() => quietIn(samples, metric), [samples, metric]);
  // A victim gets no exception, since one culprit can have hundreds.
  const wanted = ({ id, device }: PortRow): boolean =>
    roles.get(id)?.role === 'culprit' || selection?.id === id || selection?.id === device || !isQuiet(id);
  const shown = hideQuiet && kept ? rows.filter(wanted) : rows;
  const choice = {
    label: 'Port metric',
    value: metricId,
    options: offered.map((value) => ({ value, label: PORT_METRICS[value].label })),
    onChange: (next: PortMetricId): void => useChoices.setState({ metricId: next }),
  };
  return (
    <section className="chart" aria-label="Port heatmap">
      <header>
        {roomy && offered.length <= MOST_SEGMENTS ? (
          <Segmented {...choice} />
        ) : (
          <Select {...choice} size="sm" />
        )}
        <Tooltip content="Hides ports that stayed in the lowest tenth of the scale, except a culprit’s and those selected.">
          <Button
            size="sm"
            variant="ghost"
            icon={ListFilter}
            aria-label="Hide quiet ports"
            aria-pressed={hideQuiet}
            onClick={() => useChoices.setState({ hideQuiet: !hideQuiet })}
          >
            <span className="heat-count numeric">
              {hideQuiet && `${formatCount(shown.length)} of `}
              {formatCount(rows.length)} ports
            </span>
          </Button>
        </Tooltip>
        <span className="spacer" />
        <ScaleLegend metric={metric} />
      </header>
      {!kept ? (
        <EmptyState icon={Flame} title="Too many ports to keep their history">
          The heatmap takes up to {formatCount(MOST_PORT_RECORDS)} cabled ports. The ranking still covers them
          all.
        </EmptyState>
      ) : shown.length === 0 ? (
        <EmptyState icon={Flame} title="Every port is quiet" />
      ) : (
        <Heatmap rows={shown} span={span} samples={samples} metric={metric} roles={roles} />
      )}
    </section>
  );
}

/** Where frames wait and since when: a heatmap of ports over time, beside the worst of them. */
export function CongestionPanel(): ReactElement {
  const [ref, { width }] = useSize();
  const view = useLabView();
  const chosen = useChoices((choices) => choices.metricId);
  const { metricId, offered, rows } = useMemo(() => {
    const all = portRows(view);
    const rowsOf = (id: PortMetricId): PortRow[] => all.filter((row) => measures(PORT_METRICS[id], row));
    const offered = METRIC_IDS.filter((id) => rowsOf(id).length > 0);
    // Back-pressure first, in the terms of the commoner medium.
    const usual = rowsOf('paused').length > rowsOf('zeroCredit').length ? 'paused' : 'zeroCredit';
    const metricId = chosen && offered.includes(chosen) ? chosen : usual;
    return { metricId, offered, rows: rowsOf(metricId) };
  }, [view, chosen]);
  if (view.links.length === 0) return <EmptyState icon={Cable} title="This lab has no cables" />;
  return (
    <div className="chart-panel congestion" ref={ref}>
      <HeatChart rows={rows} metricId={metricId} offered={offered} roomy={width >= ROOMY_PX} />
      <PortRanking rows={rows} metric={PORT_METRICS[metricId]} />
    </div>
  );
}
