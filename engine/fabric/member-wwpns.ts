// A lab may write a zone member as a port or as that port's WWPN. A switch knows only the WWPN.

import { canonicalMember, isLocation } from '../lab/zone-access.ts';
import type { Link } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';
import { derivedWwn, serialOf } from './identity.ts';

/** A port with no cable has no address yet, but it has the WWPN that it would log in with. */
function uncabledWwpn(world: World, member: string): string {
  const [port = '', virtual] = member.split(/\/(?=[^/]*$)/);
  const { ports } = world.state.lab;
  const given = ports[member]?.wwpn ?? (virtual && ports[port]?.virtualPorts?.[virtual]?.wwpn);
  const [name = '', rest] = member.split(':');
  const device = world.state.devices.get(name);
  if (given || !device) return (given || member).toLowerCase();
  const prefix = virtual ? '2001' : device.kind === 'host' ? '1000' : '5';
  return derivedWwn(prefix, device.model.oui, `${serialOf(world, device)}:${rest}`);
}

/** A port stands for its virtual ports too, so it may be several. */
export function shownMember(world: World, member: string): string[] {
  if (member.split(':').length !== 2 || isLocation(member)) return [canonicalMember(member)];
  const ids = world.state.ports.get(member)?.nPorts ?? [member];
  const wwpns = ids.flatMap((id) => world.state.nPorts.get(id)?.wwpn ?? []);
  return wwpns.length > 0 ? wwpns : [uncabledWwpn(world, member)];
}

/** Members are the same when this gives the same for them. */
export type Spelling = (member: string) => string[];

export function spellingIn(world: World): Spelling {
  return (member) => shownMember(world, member);
}

const knownIds = new WeakMap<Link[], Map<string, string>>();

/** The member itself and, if it stands for just one cabled N_Port, that one's WWPN and its name. */
export function otherSpellings(world: World, member: string): string[] {
  const [wwpn, ...more] = shownMember(world, member);
  if (wwpn === undefined || more.length > 0) return [member];
  // Ports come and go only with their links.
  const { links, nPorts } = world.state;
  const ids = knownIds.get(links) ?? new Map([...nPorts.values()].map((each) => [each.wwpn, each.id]));
  knownIds.set(links, ids);
  return [...new Set([member, wwpn, ids.get(wwpn) ?? wwpn])];
}
