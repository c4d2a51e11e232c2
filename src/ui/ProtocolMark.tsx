import { symbol } from 'd3';
import type { ReactElement } from 'react';
import type { Traffic } from '../../engine/runtime/figures.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';

/** A protocol's shape as an SVG path around the origin. */
export function protocolPath(protocol: Traffic, areaPx = 50): string {
  return symbol(PROTOCOL_STYLES[protocol].symbol, areaPx)() ?? '';
}

/** A protocol's shape in its colour, and with `labelled` its name. */
export function ProtocolMark({
  protocol,
  labelled,
}: {
  protocol: Traffic;
  labelled?: boolean;
}): ReactElement {
  const { color, label } = PROTOCOL_STYLES[protocol];
  return (
    <span className="ui-protocol">
      <svg width={12} height={12} viewBox="-6 -6 12 12" role="img" aria-label={label} aria-hidden={labelled}>
        <path d={protocolPath(protocol)} fill={color} />
      </svg>
      {labelled && label}
    </span>
  );
}
