import type { ReactElement } from 'react';
import { AXES, type AxisId } from '../../engine/analysis/sweep/axes.ts';
import { bottleneckTitle } from '../../engine/analysis/sweep/bottleneck.ts';
import { formatLatency, formatNumber, formatPercent } from '../state/format.ts';
import { Badge } from '../ui/Badge.tsx';
import { CurveKey } from './CurveKey.tsx';
import type { ShownSeries } from './shown-series.ts';

const FIGURES = ['IOPS', 'MB/s', 'Mean', 'p50', 'p99', 'Host CPU', 'Array CPU'];

export function PointTable({ over, series }: { over: AxisId; series: ShownSeries[] }): ReactElement {
  const { title, label } = AXES[over];
  return (
    <div className="study-points">
      <table className="study-table numeric" aria-label="Points">
        <thead>
          <tr>
            <th>Series</th>
            {over !== 'protocol' && <th>{title}</th>}
            {FIGURES.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
            <th>Limit</th>
          </tr>
        </thead>
        {series
          .toSorted((a, b) => Number(a.pinned) - Number(b.pinned))
          .map((each) => (
            <tbody key={each.id}>
              {each.points.map((point, at) => (
                <tr key={point.value}>
                  <td>{at === 0 && <CurveKey curve={each} />}</td>
                  {over !== 'protocol' && <td>{label(point.value)}</td>}
                  <td>
                    {formatNumber(point.iops)} <small>± {formatNumber(point.ci95.iops)}</small>
                  </td>
                  <td>{formatNumber(point.mbPerSec)}</td>
                  <td>
                    {formatLatency(point.latencyUs.mean)} <small>± {formatLatency(point.ci95.meanUs)}</small>
                  </td>
                  <td>{formatLatency(point.latencyUs.p50)}</td>
                  <td>{formatLatency(point.latencyUs.p99)}</td>
                  <td>{formatPercent(point.hostCpuPercent)}</td>
                  <td>{formatPercent(point.arrayCpuPercent)}</td>
                  <td title={point.bottleneck?.text}>
                    {point.bottleneck ? (
                      bottleneckTitle(point.bottleneck)
                    ) : (
                      <span className="faint">Offered load</span>
                    )}{' '}
                    {point === each.knee?.point && point !== each.points.at(-1) && <Badge>Knee</Badge>}
                    {!point.steady && <Badge tone="warning">Not steady</Badge>}
                  </td>
                </tr>
              ))}
            </tbody>
          ))}
      </table>
    </div>
  );
}
