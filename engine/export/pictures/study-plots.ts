import { AXES } from '../../analysis/sweep/axes.ts';
import { BOTTLENECK_TITLES } from '../../analysis/sweep/bottleneck.ts';
import { makesCurve, type SweepPoint, sweepTitle } from '../../analysis/sweep/result.ts';
import type { ShownStudy } from '../exhibit.ts';
import { TRAFFIC_NAMES } from '../palette.ts';
import { IOPS_AXIS, LATENCY_AXIS, RATE_AXIS } from './axes.ts';
import type { Plot, PlotAxis, PlotLine } from './plot.ts';

type Measure = [axis: PlotAxis, read: (point: SweepPoint) => number];

const IOPS: Measure = [IOPS_AXIS, ({ iops }) => iops];
const RATE: Measure = [RATE_AXIS, ({ mbPerSec }) => mbPerSec];
const MEAN: Measure = [{ ...LATENCY_AXIS, title: 'Mean latency' }, ({ latencyUs }) => latencyUs.mean];
const P99: Measure = [
  { ...LATENCY_AXIS, title: '99th percentile latency' },
  ({ latencyUs }) => latencyUs.p99,
];

/** The first study, with any pinned one over the same axis dashed beside it. */
function linesOf(
  studies: ShownStudy[],
  place: (point: SweepPoint, protocol: string) => [number, number],
): PlotLine[] {
  return studies.flatMap(({ result, pinned }) =>
    result.series
      .filter(({ points }) => points.length > 0)
      .map(({ protocol, points, knee }): PlotLine => {
        const bend = points.find(({ value }) => value === knee?.value);
        const [x = 0, y = 0] = bend ? place(bend, protocol) : [];
        return {
          label: TRAFFIC_NAMES[protocol] + (pinned ? ', pinned' : ''),
          color: `protocol-${protocol}`,
          dashed: pinned,
          dots: 'all',
          points: points.map((point) => place(point, protocol)),
          callout: bend && knee && { x, y, text: `ringed knee: ${BOTTLENECK_TITLES[knee.bottleneck.kind]}` },
        };
      }),
  );
}

/** Latency against a rate where the load rises; otherwise one figure against what was varied. */
function studyPlot(curve: [Measure, Measure], stepped: Measure): (studies: ShownStudy[]) => Plot | undefined {
  return (studies) => {
    const result = studies[0]?.result;
    if (!result) return undefined;
    const { over, lab, seed } = result;
    const alike = studies.filter((study) => study.result.over === over);
    const common = { subtitle: `${sweepTitle(result)} · ${lab} · seed ${seed}` };
    if (makesCurve(over)) {
      const [[x, readX], [y, readY]] = curve;
      const lines = linesOf(alike, (point) => [readX(point), readY(point)]);
      return { ...common, title: `Study: ${y.title.toLowerCase()} against ${x.title}`, x, y, lines };
    }
    const [y, read] = stepped;
    const series = alike.flatMap((study) => study.result.series);
    const values = series.flatMap(({ points }) => points.map(({ value }) => value)).sort((a, b) => a - b);
    const byProtocol = over === 'protocol';
    const steps = [
      ...new Set(byProtocol ? series.map(({ protocol }) => protocol) : values.map(AXES[over].label)),
    ];
    const x: PlotAxis = {
      title: AXES[over].title,
      domain: [-0.5, steps.length - 0.5],
      ticks: steps.map((_, index) => index),
      tick: (index) => (TRAFFIC_NAMES as Record<string, string>)[steps[index] ?? ''] ?? steps[index] ?? '',
    };
    const lines = linesOf(alike, (point, protocol) => [
      steps.indexOf(byProtocol ? protocol : AXES[over].label(point.value)),
      read(point),
    ]);
    return { ...common, title: `Study: ${y.title} by ${x.title.toLowerCase()}`, x, y, lines };
  };
}

export const STUDY_PLOTS = {
  study: studyPlot([IOPS, MEAN], IOPS),
  'study-throughput': studyPlot([RATE, MEAN], RATE),
  'study-p99': studyPlot([IOPS, P99], P99),
};
