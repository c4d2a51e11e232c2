// Zone members as a switch shows them: a lab file's port ids are WWPNs here.
import { shownMember } from '../../fabric/member-wwpns.ts';
import { zoneSubject } from '../../fabric/zone-subject.ts';
import type { Zone } from '../../lab/fields.ts';
import { addTo } from '../../lab/groups.ts';

import { mapMembers } from '../../lab/zone-database.ts';
import type { NPort } from '../../runtime/state.ts';
import type { World } from '../../runtime/world.ts';

export function shownZone(world: World, zone: Zone): Zone {
  return mapMembers(zone, (member) => shownMember(world, member));
}

/** What is left of a member once some shown ones are removed: itself, unless they touch it. */
export function remainderOf(world: World, member: string, removed: ReadonlySet<string>): string[] {
  const shown = shownMember(world, member);
  return shown.some((each) => removed.has(each)) ? shown.filter((each) => !removed.has(each)) : [member];
}

/** The N_Ports that are logged in to a switch's fabric. */
export function loggedIn(world: World, switchName: string, vsan: number): NPort[] {
  const fabric = world.state.domains.get(`${switchName}:${vsan}`)?.fabric;
  return [...world.state.nPorts.values()].filter(({ login }) => login && login.domain.fabric === fabric);
}

export function portsByMember(world: World, nPorts: Iterable<NPort>): Map<string, NPort[]> {
  const byMember = new Map<string, NPort[]>();
  for (const nPort of nPorts) {
    for (const member of zoneSubject(world, nPort).answersTo) addTo(byMember, member, nPort);
  }
  return byMember;
}
