import type { Figures, LabEvent } from '../../engine/runtime/figures.ts';
import { isFreshStart } from '../../engine/runtime/fresh-start.ts';

/** Trouble is found a few polls after it starts, so the rate from before it is taken from this much earlier. */
const BEFORE_US = 500_000;

export type RateOf = (sample: Figures) => number;

/** Both directions together. Back-pressure holds up only Fibre Channel, so on Ethernet it is FCoE's part that counts. */
export function linkRate(ends: readonly string[], fibreChannelOnly: boolean): RateOf {
  const sent = ({ ports }: Figures, end: string): number => {
    const port = ports[end];
    if (!port) return 0;
    const { fcp, 'nvme-fc': nvme } = port.txMbPerSecByProtocol;
    return fibreChannelOnly ? fcp + nvme : port.txMbPerSec;
  };
  return (sample) => ends.reduce((sum, end) => sum + sent(sample, end), 0);
}

/** Of the busier direction. */
export function busyPercent({ ports }: Figures, ends: readonly string[], fibreChannelOnly: boolean): number {
  const percents = ends
    .flatMap((end) => ports[end] ?? [])
    .map(({ utilizationPercent, utilizationPercentByProtocol: { iscsi, nfs, smb, lan } }) =>
      fibreChannelOnly ? utilizationPercent - (iscsi + nfs + smb + lan) : utilizationPercent,
    );
  return Math.max(0, ...percents);
}

/** Undefined if the link was quiet then, or the run had only just begun or been set to another state. */
export function mbPerSecBefore(
  { history, marks }: { history: Figures[]; marks: LabEvent[] },
  rateOf: RateOf,
  raisedUs: number,
): number | undefined {
  const startUs = marks.findLast((mark) => mark.atUs <= raisedUs && isFreshStart(mark))?.atUs ?? 0;
  const sample = history.findLast(({ untilUs }) => untilUs <= raisedUs - BEFORE_US);
  return (sample && sample.fromUs > startUs && rateOf(sample)) || undefined;
}
