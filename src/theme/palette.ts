import {
  type SymbolType,
  symbolCircle,
  symbolCross,
  symbolDiamond2,
  symbolSquare,
  symbolTriangle,
  symbolWye,
} from 'd3';
import type { LatencyPart, Traffic } from '../../engine/runtime/figures.ts';

export interface ProtocolStyle {
  label: string;
  /** A CSS colour; `resolveColor` turns it into one that a canvas takes. */
  color: string;
  /** Goes wherever the colour goes, so that colour never stands alone. */
  symbol: SymbolType;
}

/** LAN traffic is grey: it is the background against which storage is seen. */
export const PROTOCOL_STYLES = {
  fcp: { label: 'SCSI FCP', color: 'var(--protocol-fcp)', symbol: symbolCircle },
  'nvme-fc': { label: 'NVMe/FC', color: 'var(--protocol-nvme-fc)', symbol: symbolDiamond2 },
  iscsi: { label: 'iSCSI', color: 'var(--protocol-iscsi)', symbol: symbolSquare },
  nfs: { label: 'NFS', color: 'var(--protocol-nfs)', symbol: symbolTriangle },
  smb: { label: 'SMB', color: 'var(--protocol-smb)', symbol: symbolCross },
  lan: { label: 'LAN', color: 'var(--protocol-lan)', symbol: symbolWye },
} satisfies Record<Traffic, ProtocolStyle>;

const SERIES_COLORS = 8;

/** For series that are not protocols. */
export function seriesColor(index: number): string {
  return `var(--series-${index % SERIES_COLORS})`;
}

export const LATENCY_PART_COLORS: Record<LatencyPart, string> = {
  hostQueue: seriesColor(0),
  hostCpu: seriesColor(2),
  fabricWait: seriesColor(4),
  wire: seriesColor(3),
  arrayQueue: seriesColor(6),
  arrayService: seriesColor(1),
};

export type Tone = 'neutral' | 'accent' | 'ok' | 'warning' | 'error';

export const TONE_COLORS: Record<Tone, string> = {
  neutral: 'var(--text-muted)',
  accent: 'var(--accent)',
  ok: 'var(--ok)',
  warning: 'var(--warning)',
  error: 'var(--error)',
};

/** The present theme's value of a `var(--token)`. */
export function resolveColor(color: string): string {
  const token = /^var\((--[\w-]+)\)$/.exec(color)?.[1];
  return token ? getComputedStyle(document.documentElement).getPropertyValue(token).trim() : color;
}
