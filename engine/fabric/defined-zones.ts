// The zones that are defined, whether or not they are active, found by their members.
import type { Zone } from '../lab/fields.ts';
import { addTo } from '../lab/groups.ts';
import { canonicalMember, type ZoneSubject } from '../lab/zone-access.ts';
import { allMembers, type DefinedZoning, effectiveCopy, type ZoneDatabase } from '../lab/zone-database.ts';

type Placed = { place: number; name: string; zone: Zone };

/** Each edit makes a new `DefinedZoning`, even one that changes a table in place. */
const indexes = new WeakMap<DefinedZoning, Map<string, Placed[]>>();

/** With their aliases written out. */
export function definedZones(defined: DefinedZoning): Record<string, Zone> {
  return effectiveCopy({ ...defined, configs: { all: Object.keys(defined.zones) } }, 'all').zones;
}

function indexOf(defined: DefinedZoning): Map<string, Placed[]> {
  const known = indexes.get(defined);
  if (known) return known;
  const byMember = new Map<string, Placed[]>();
  for (const [place, [name, zone]] of Object.entries(definedZones(defined)).entries())
    for (const member of allMembers(zone)) addTo(byMember, canonicalMember(member), { place, name, zone });
  indexes.set(defined, byMember);
  return byMember;
}

export function definedZonesNaming(
  { defined }: ZoneDatabase,
  { answersTo }: ZoneSubject,
): Record<string, Zone> {
  const byMember = indexOf(defined);
  const found = answersTo.flatMap((member) => byMember.get(member) ?? []).sort((a, b) => a.place - b.place);
  return Object.fromEntries(found.map(({ name, zone }) => [name, zone]));
}
