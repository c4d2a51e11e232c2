// The series on screen: the latest study's, and the pinned one's where they can share its axes.
import { AXES, type AxisId } from '../../engine/analysis/sweep/axes.ts';
import type { Bottleneck } from '../../engine/analysis/sweep/bottleneck.ts';
import { bottleneckTitle } from '../../engine/analysis/sweep/bottleneck.ts';
import type { SweepPoint, SweepResult } from '../../engine/analysis/sweep/result.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import type { ChartCurve } from './curves.ts';

export interface ShownSeries extends ChartCurve {
  points: readonly SweepPoint[];
  bottleneck?: Bottleneck;
}

function seriesOf(result: SweepResult, pinned: boolean): ShownSeries[] {
  return result.series.map(({ protocol, points, knee }) => {
    const point = points.find(({ value }) => value === knee?.value);
    return {
      id: pinned ? `${protocol} pinned` : protocol,
      label: PROTOCOL_STYLES[protocol].label + (pinned ? ', pinned' : ''),
      protocol,
      points,
      pinned,
      bottleneck: knee?.bottleneck,
      knee: knee && point && { point, label: `Limit: ${bottleneckTitle(knee.bottleneck)}` },
    };
  });
}

export function shownSeries(result: SweepResult, pinned: SweepResult | undefined): ShownSeries[] {
  const comparable = pinned && pinned !== result && pinned.over === result.over;
  return [...(comparable ? seriesOf(pinned, true) : []), ...seriesOf(result, false)];
}

/** "4K to 16K: Array CPU" for each run of points that one kind of thing limits. */
export function limitRuns(
  over: AxisId,
  points: readonly SweepPoint[],
): { range: string; limit: Bottleneck }[] {
  const { label } = AXES[over];
  const runs: { from: number; range: string; limit: Bottleneck }[] = [];
  for (const { value, bottleneck: limit } of points) {
    const last = runs.at(-1);
    if (last && last.limit.kind === limit?.kind) last.range = `${label(last.from)} to ${label(value)}`;
    else if (limit) runs.push({ from: value, range: label(value), limit });
  }
  return runs;
}
