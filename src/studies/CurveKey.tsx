import type { ReactElement, ReactNode } from 'react';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { protocolPath } from '../ui/ProtocolMark.tsx';
import type { ChartCurve } from './curves.ts';
import './curves.css';

/** A curve's line, shape and name. */
export function CurveKey({
  curve: { protocol, label, pinned },
  children,
}: {
  curve: Pick<ChartCurve, 'protocol' | 'label' | 'pinned'>;
  children?: ReactNode;
}): ReactElement {
  return (
    <span className="curve-key">
      <svg width={26} height={12} viewBox="-13 -6 26 12" aria-hidden>
        <g data-pinned={pinned} color={PROTOCOL_STYLES[protocol].color}>
          <path className="curve-line" d="M-12,0H12" />
          <path className="curve-symbol" d={protocolPath(protocol, 44)} />
        </g>
      </svg>
      {label}
      {children}
    </span>
  );
}
