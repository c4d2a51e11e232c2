import { useMemo } from 'react';
import type { Figures } from '../../engine/runtime/figures.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { useLive } from '../state/live.ts';
import type { Selection } from '../state/selection.ts';
import { useTimeline } from '../state/timeline.ts';
import { useView } from '../state/view.ts';
import { branchLabel, type Comparison, seriesWithin, spanWithAhead } from './comparisons.ts';
import {
  chooseWorkloads,
  MOST_SERIES,
  type Span,
  sampleAt,
  samplesFrom,
  type WorkloadSeries,
  workloadSeries,
} from './series.ts';
import { useChartSettings, WINDOWS } from './settings.ts';

export interface WorkloadCharts {
  span: Span;
  samples: Figures[];
  series: WorkloadSeries[];
  comparisons: Comparison[];
  /** The LAN streams to draw beside them. */
  lan: string[];
  /** Workloads that belong to the selected thing; when there are any, the others recede. */
  focused: ReadonlySet<string>;
}

function workloadsOf({ lab, workloads }: LabView, selection: Selection | null): Set<string> {
  const belongs = ([name, { host, volume }]: [string, LabView['workloads'][string]]): boolean => {
    const owners: Partial<Record<Selection['kind'], string>> = {
      workload: name,
      vm: lab.workloads[name]?.vm,
      device: host,
      volume,
    };
    return selection !== null && owners[selection.kind] === selection.id;
  };
  return new Set(
    Object.entries(workloads)
      .filter(belongs)
      .map(([name]) => name),
  );
}

/** The workloads to draw, over the chosen window. */
export function useWorkloadCharts(): WorkloadCharts {
  const view = useLabView();
  const history = useLive((live) => live.history);
  const nowUs = useLive((live) => live.nowUs);
  const selection = useView((state) => state.selection);
  const windowId = useChartSettings((settings) => settings.window);
  const filter = useChartSettings((settings) => settings.filter.trim().toLowerCase());
  const byProtocol = useChartSettings((settings) => settings.byProtocol);
  const recorded = useTimeline((timeline) => timeline.recorded);
  const branches = useTimeline((timeline) => timeline.branches);
  return useMemo(() => {
    const others = [
      ...(recorded ? [{ label: undefined, history: samplesFrom(recorded.history, nowUs) }] : []),
      ...branches.flatMap((branch) => (branch.hidden ? [] : { ...branch, label: branchLabel(branch) })),
    ];
    const span = spanWithAhead(
      nowUs,
      WINDOWS[windowId].spanUs,
      others.map((other) => other.history),
    );
    const samples = samplesFrom(history, span[0]);
    const focused = workloadsOf(view, selection);
    const all = Object.keys(view.workloads);
    const matching =
      all.length > MOST_SERIES ? all.filter((name) => name.toLowerCase().includes(filter)) : all;
    const names = chooseWorkloads(matching, samples, focused);
    const series = workloadSeries(view, names, samples, byProtocol);
    const comparisons = others.map((other) => ({
      label: other.label,
      series: seriesWithin(view, names, other.history, span),
    }));
    const streams = Object.keys(view.lab.lan);
    const lan = streams.filter(
      (name) => streams.length <= MOST_SERIES || name.toLowerCase().includes(filter),
    );
    return { span, samples, series, comparisons, lan: lan.slice(0, MOST_SERIES), focused };
  }, [view, history, nowUs, selection, windowId, filter, byProtocol, recorded, branches]);
}

/** The sample under the shared cursor, or else the latest. */
export function useReadout(): { sample: Figures | undefined; atCursor: boolean } {
  const cursorUs = useView((state) => state.cursorUs);
  const sample = useLive(({ history, readout }) =>
    cursorUs === null ? (readout ?? undefined) : sampleAt(history, cursorUs),
  );
  return { sample, atCursor: cursorUs !== null };
}

export function recedes({ focused }: Pick<WorkloadCharts, 'focused'>, name: string): boolean {
  return focused.size > 0 && !focused.has(name);
}
