import { line } from 'd3';
import type { CSSProperties, ReactElement } from 'react';
import type { Figures } from '../../engine/runtime/figures.ts';
import { useLabView } from '../state/document.ts';
import { formatNumber } from '../state/format.ts';
import { select } from '../state/view.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { Badge } from '../ui/Badge.tsx';
import { ProtocolMark, protocolPath } from '../ui/ProtocolMark.tsx';
import type { Frame } from './Plot.tsx';
import { middleUs } from './series.ts';

const { color } = PROTOCOL_STYLES.lan;

export const lanMbPerSec = (sample: Figures, name: string): number => sample.lan[name]?.mbPerSec ?? 0;

interface LanLineProps {
  frame: Frame;
  name: string;
  samples: Figures[];
  receding: boolean;
}

/** A LAN stream's throughput over time. Streams share a colour, so each line ends in its name. */
export function LanLine({ frame: { x, y }, name, samples, receding }: LanLineProps): ReactElement | null {
  const last = samples.at(-1);
  if (!last) return null;
  const xOf = (sample: Figures): number => x(middleUs(sample));
  const yOf = (sample: Figures): number => y(lanMbPerSec(sample, name));
  return (
    <g className="chart-series" style={{ color }} data-lan={name} data-receding={receding || undefined}>
      <path className="chart-line" d={line(xOf, yOf).digits(1)(samples) ?? ''} />
      <g transform={`translate(${xOf(last)},${yOf(last)})`}>
        <path className="chart-point" d={protocolPath('lan', 44)} />
        <text className="chart-label" x={-6} y={-6} textAnchor="end">
          {name}
        </text>
      </g>
    </g>
  );
}

/** Its row in the legend, which selects the port that sends it. It has no I/Os, and so no latency. */
export function LanRow({ name, sample }: { name: string; sample: Figures | undefined }): ReactElement | null {
  const stream = useLabView().lab.lan[name];
  if (!stream) return null;
  return (
    <li>
      <button
        type="button"
        className="chart-legend-row"
        style={{ '--swatch': color } as CSSProperties}
        title={`${stream.from} to ${stream.to}`}
        onClick={() => select({ kind: 'port', id: stream.from })}
      >
        <span className="chart-legend-name">
          <strong className="truncate">{name}</strong>
          {stream.running === false && <Badge>Stopped</Badge>}
          <span className="spacer" />
          <ProtocolMark protocol="lan" labelled />
        </span>
        <span className="chart-legend-values numeric">
          <span>–</span>
          <span>{sample ? formatNumber(lanMbPerSec(sample, name)) : '–'}</span>
          <span>–</span>
          <span>–</span>
        </span>
      </button>
    </li>
  );
}
