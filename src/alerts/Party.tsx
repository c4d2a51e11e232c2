import { area, line, max, scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import type { Figures } from '../../engine/runtime/figures.ts';
import { useLabView } from '../state/document.ts';
import { formatNumber, formatPercent } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { linkAt } from '../state/lookups.ts';
import { select } from '../state/view.ts';
import { TONE_COLORS, type Tone } from '../theme/palette.ts';
import { Tooltip } from '../ui/Tooltip.tsx';
import { busyPercent, linkRate, mbPerSecBefore, type RateOf } from './party-rates.ts';
import './alerts.css';

const SPARK = { width: 84, height: 30, spanUs: 15e6 };

function Sparkline({ rate }: { rate: RateOf }): ReactElement {
  const history = useLive((live) => live.history);
  const endUs = history.at(-1)?.untilUs ?? 0;
  const samples = history.filter(({ untilUs }) => untilUs > endUs - SPARK.spanUs);

  const xScale = scaleLinear([samples[0]?.untilUs ?? 0, endUs], [0, SPARK.width]);
  const yScale = scaleLinear([0, max(samples, rate) || 1], [SPARK.height - 1, 2]);
  const x = ({ untilUs }: Figures): number => xScale(untilUs);
  const y = (sample: Figures): number => yScale(rate(sample));
  return (
    <svg className="party-spark" width={SPARK.width} height={SPARK.height} aria-hidden="true">
      <path d={area(x, SPARK.height, y)(samples) ?? ''} fill="currentColor" opacity={0.14} />
      <path d={line(x, y)(samples) ?? ''} fill="none" stroke="currentColor" strokeWidth={1.5} />
    </svg>
  );
}

interface PartyProps {
  port: string;
  part: string;
  tone: Tone;
  /** Leaves out the other traffic of an Ethernet link. */
  fibreChannelOnly: boolean;
  /** Compares its rate with that before this moment; when absent, with its link's. */
  sinceUs?: number;
}

/** A culprit or victim, and how it is doing now. */
export function Party({ port, part, tone, fibreChannelOnly, sinceUs }: PartyProps): ReactElement {
  const link = linkAt(useLabView(), port);
  const sample = useLive((live) => live.readout);
  const rateOf = linkRate(link?.ends ?? [], fibreChannelOnly);
  const before = useLive((live) => sinceUs && mbPerSecBefore(live, rateOf, sinceUs));
  const rate = sample ? rateOf(sample) : 0;
  const busy = sample ? busyPercent(sample, link?.ends ?? [], fibreChannelOnly) : 0;
  return (
    <Tooltip
      side="left"
      content={`The port’s ${fibreChannelOnly ? 'Fibre Channel ' : ''}throughput, now and over the last ${SPARK.spanUs / 1e6} s.${before ? ` Before the alert it was ${formatNumber(before)} MB/s.` : ''}`}
    >
      <button
        type="button"
        className="party"
        style={{ color: TONE_COLORS[tone] }}
        onClick={() => select({ kind: 'port', id: port })}
      >
        <strong className="truncate">{port}</strong>
        <span className="party-part">{part}</span>
        <Sparkline rate={rateOf} />
        <span className="party-rate numeric">
          <b>{formatNumber(rate)}</b> MB/s
        </span>
        <span className="party-share numeric">
          {before
            ? `${formatPercent((100 * rate) / before)} of before`
            : `${formatPercent(busy)} of its link`}
        </span>
      </button>
    </Tooltip>
  );
}
