import type { ReactElement } from 'react';
import type { Point } from '../../engine/analysis/point.ts';
import type { Protocol } from '../../engine/lab/fields.ts';
import { formatLatency, formatMbPerSec } from '../state/format.ts';
import { protocolPath } from '../ui/ProtocolMark.tsx';
import { Tooltip } from '../ui/Tooltip.tsx';
import { iopsText } from './curves.ts';

interface MarkerProps {
  title: string;
  protocol: Protocol;
  point: Point;
  x: number;
  y: number;
  /** Half the confidence interval on each axis, in pixels. */
  whiskers: [x: number, y: number];
}

const CAP_PX = 3;

function Details({ title, point }: Pick<MarkerProps, 'title' | 'point'>): ReactElement {
  const { iops, mbPerSec, latencyUs, ci95, steady } = point;
  return (
    <div className="numeric">
      <strong>{title}</strong>
      <p>
        {iopsText(iops)} ± {iopsText(ci95.iops)} IOPS, {formatMbPerSec(mbPerSec)}
      </p>
      <p>
        Mean {formatLatency(latencyUs.mean)} ± {formatLatency(ci95.meanUs)}, p99{' '}
        {formatLatency(latencyUs.p99)}
      </p>
      {!steady && <p>Not steady: it was still drifting as the run ended.</p>}
    </div>
  );
}

/** One measured point, with its 95% intervals. */
export function Marker({ title, protocol, point, x, y, whiskers: [dx, dy] }: MarkerProps): ReactElement {
  const across = `M${-dx},${-CAP_PX}v${2 * CAP_PX}M${dx},${-CAP_PX}v${2 * CAP_PX}M${-dx},0H${dx}`;
  const upright = `M${-CAP_PX},${-dy}h${2 * CAP_PX}M${-CAP_PX},${dy}h${2 * CAP_PX}M0,${-dy}V${dy}`;
  return (
    <g className="curve-point" transform={`translate(${x},${y})`}>
      <path className="curve-whisker" d={(dx > CAP_PX ? across : '') + (dy > CAP_PX ? upright : '')} />
      {!point.steady && <circle className="curve-unsteady" r={9} />}
      <path className="curve-symbol" d={protocolPath(protocol, 56)} />
      <Tooltip content={<Details title={title} point={point} />}>
        <circle r={8} fill="transparent" />
      </Tooltip>
    </g>
  );
}
