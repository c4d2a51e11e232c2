import { Lock } from 'lucide-react';
import type { ReactElement } from 'react';
import { allMembers, type ZoneDatabase, zoneParts } from '../../engine/lab/zone-database.ts';
import { formatCount } from '../state/format.ts';
import { Badge } from '../ui/Badge.tsx';
import { type MemberIndex, zoneKind } from './members.ts';

interface EffectiveProps {
  database: ZoneDatabase;
  index: MemberIndex;
  filter: string;
}

const MOST_ZONES = 100;

/** What the switches enforce, with each WWPN shown as the port that has it. */
export function EffectiveZones({
  database: { effective, defaultZone },
  index,
  filter,
}: EffectiveProps): ReactElement {
  const shown = (member: string): string => {
    const [only, ...others] = index.direct(member);
    return only && others.length === 0 ? only.id : member;
  };
  const zones = Object.entries(effective?.zones ?? {}).filter(([name, zone]) =>
    [name, ...allMembers(zone).map(shown)].some((text) => text.toLowerCase().includes(filter)),
  );
  return (
    <section className="zoning-effective" aria-label="Effective configuration">
      <h3 className="eyebrow">
        <Lock size={11} aria-label="Read-only" /> Effective zones
      </h3>
      {!effective && (
        <p className="faint">
          No configuration is active, so{' '}
          {defaultZone === 'allow' ? 'every port can reach every other' : 'nothing can talk'}.
        </p>
      )}
      {effective && zones.length === 0 && <p className="faint">No zones{filter && ' match'}.</p>}
      <ul>
        {zones.slice(0, MOST_ZONES).map(([name, zone]) => {
          const { members, principals } = zoneParts(zone);
          const kind = zoneKind(zone);
          return (
            <li key={name}>
              <span className="mono">{name}</span> {kind !== 'standard' && <Badge>{kind}</Badge>}
              <div className="muted" title={allMembers(zone).join('\n')}>
                {[...principals.map((member) => `${shown(member)} (principal)`), ...members.map(shown)].join(
                  ', ',
                )}
              </div>
            </li>
          );
        })}
        {zones.length > MOST_ZONES && (
          <li className="faint">{formatCount(zones.length - MOST_ZONES)} more: use the filter</li>
        )}
      </ul>
    </section>
  );
}
