import { Mail } from 'lucide-react';
import type { ReactElement } from 'react';
import type { FpinRecord } from '../../engine/runtime/view.ts';
import { CAUSES } from '../alerts/causes.ts';
import { useLabView } from '../state/document.ts';
import { formatCount, formatMbPerSec, formatTime } from '../state/format.ts';
import { HbaMode, ReadLimit } from './PortLimits.tsx';
import { Row, Section } from './parts.tsx';

const FPINS_LISTED = 4;
const KINDS: Record<FpinRecord['kind'], string> = {
  congestion: 'Congestion',
  'peer-congestion': 'Peer congestion',
  'link-integrity': 'Link integrity',
};

function describe({ kind, cause, about, to }: FpinRecord): string {
  const why =
    cause === 'clear'
      ? 'cleared'
      : CAUSES[cause].label.replace(/^.(?=[a-z])/, (first) => first.toLowerCase());
  return `${KINDS[kind]}: ${why}${about === to ? '' : ` at ${about}`}`;
}

/** The latest FPINs that a device's port has received, newest first. */
export function FpinList({ port }: { port: string }): ReactElement | null {
  const fpins = useLabView().fpins.filter(({ to, receivedUs }) => to === port && receivedUs !== undefined);
  if (fpins.length === 0) return null;
  return (
    <ul className="inspect-fpins" aria-label={`FPINs received by ${port}`}>
      {fpins
        .slice(-FPINS_LISTED)
        .reverse()
        .map((fpin) => (
          <li key={fpin.id}>
            <Mail size={12} aria-hidden />
            <span className="truncate spacer" title={describe(fpin)}>
              {describe(fpin)}
            </span>
            <span className="faint numeric">{formatTime(fpin.receivedUs ?? 0, 1)}</span>
          </li>
        ))}
    </ul>
  );
}

export function Hba({ port }: { port: string }): ReactElement | null {
  const { hba, name } = useLabView().ports[port] ?? {};
  if (!hba) return null;
  return (
    <Section title={`HBA port ${name}`}>
      <HbaMode port={port} />
      <ReadLimit port={port} />
      <Row
        label="Present limit"
        help="The rate to which the HBA paces its reads now: the lower of its own and the fixed limit."
      >
        {hba.readLimitMbPerSec === undefined ? 'None' : formatMbPerSec(hba.readLimitMbPerSec)}
      </Row>
      <Row
        label="FPINs received"
        help="Fabric performance impact notifications since power-on: frames from the switch that report congestion or a bad link."
      >
        {formatCount(hba.fpinsReceived)}
      </Row>
      <FpinList port={port} />
    </Section>
  );
}
