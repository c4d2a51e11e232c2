import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { AlertIcon } from '../alerts/AlertList.tsx';
import { CAUSES } from '../alerts/causes.ts';
import { isRaised, leaveFocus } from '../alerts/focus.ts';
import type { Isolation } from '../alerts/isolation.ts';
import { Party } from '../alerts/Party.tsx';
import { faultsAffecting } from '../commands/find-faults.ts';
import { useLabView } from '../state/document.ts';
import { Badge } from '../ui/Badge.tsx';
import { IconButton } from '../ui/Button.tsx';
import { Cures } from './Cures.tsx';
import { FaultList } from './FaultList.tsx';
import { Folded, Section } from './parts.tsx';

/** More would push the cures out of sight. */
const VICTIMS_ABOVE_CURES = 2;
const MOST_VICTIMS = 40;

/** Who is to blame, who suffers, and what can be done. */
export function AlertPage({ isolation: { alert, victims } }: { isolation: Isolation }): ReactElement {
  const faults = faultsAffecting(useLabView(), { kind: 'port', id: alert.culprit });
  const cause = CAUSES[alert.cause];
  const fibreChannelOnly = cause.pushesBack || alert.cause === 'fcoe-drops';
  const parties = victims
    .slice(0, MOST_VICTIMS)
    .map(({ port, former }) => (
      <Party
        key={port}
        port={port}
        part={former ? 'Former victim' : 'Victim'}
        tone={former ? 'ok' : 'warning'}
        fibreChannelOnly={fibreChannelOnly}
        sinceUs={alert.raisedUs}
      />
    ));
  return (
    <div className="inspect">
      <header>
        <AlertIcon alert={alert} />
        <h2 className="truncate">{cause.label}</h2>
        {isRaised(alert) ? <Badge tone="warning">Raised</Badge> : <Badge tone="ok">Cleared</Badge>}
        <span className="spacer" />
        <IconButton size="sm" icon={X} label="Leave the alert" shortcut="Escape" onClick={leaveFocus} />
      </header>
      <div className="inspect-body">
        <div className="parties">
          <Party
            port={alert.culprit}
            part={cause.culprit}
            fibreChannelOnly={fibreChannelOnly}
            tone={isRaised(alert) ? 'error' : 'neutral'}
          />
          {parties.slice(0, VICTIMS_ABOVE_CURES)}
        </div>
        <Cures alert={alert} />
        {victims.length > VICTIMS_ABOVE_CURES && (
          <Folded title={`Other victims: ${victims.length - VICTIMS_ABOVE_CURES}`}>
            {parties.slice(VICTIMS_ABOVE_CURES)}
          </Folded>
        )}
        {faults.length > 0 && !cause.curedByRepair && (
          <Section title="Faults on this link">
            <FaultList faults={faults} />
          </Section>
        )}
      </div>
    </div>
  );
}
