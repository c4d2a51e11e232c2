import type { Zone } from '../../engine/lab/fields.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { canonicalMember, isLocation, isWwn, type ZoneSubject } from '../../engine/lab/zone-access.ts';
import {
  allMembers,
  type DefinedZoning,
  entryOf,
  zoneFrom,
  zoneParts,
} from '../../engine/lab/zone-database.ts';
import { deviceOf, modelOf, portNameOf } from '../state/lookups.ts';

export interface ZonePort extends ZoneSubject {
  wwpn: string;
}

const DOMAIN_PORT = /^(\d+),(\d+)$/;
const HIGHEST_DOMAIN = 239;

export function aliasMembers(defined: DefinedZoning, member: string): string[] | undefined {
  return entryOf(defined.aliases, member);
}

/** Finds the N_Ports of one fabric that a zone member stands for. */
export class MemberIndex<Port extends ZonePort = ZonePort> {
  private readonly portsByText = new Map<string, Port[]>();

  constructor(readonly ports: readonly Port[]) {
    for (const port of ports) {
      for (const text of port.answersTo) this.portsByText.set(text, [...this.direct(text), port]);
    }
  }

  direct(text: string): Port[] {
    return this.portsByText.get(canonicalMember(text)) ?? [];
  }

  resolve(defined: DefinedZoning, member: string): Port[] {
    return [...new Set((aliasMembers(defined, member) ?? [member]).flatMap((text) => this.direct(text)))];
  }
}

/** Cabled or not, in any fabric. The engine checks a virtual port's name. */
function isDevicePort(lab: Lab, member: string): boolean {
  const model = member.includes(':') ? modelOf(lab, deviceOf(member)) : undefined;
  if (!model || model.kind === 'switch') return false;
  const name = portNameOf(member);
  return model.ports.some((port) => name === port || name.startsWith(`${port}/`));
}

/** Why a text can't be added to an alias or a zone, if it can't. As on a real switch, a member may be absent. */
export function memberProblem(
  defined: DefinedZoning,
  lab: Lab,
  holder: { kind: 'alias' | 'zone'; members: readonly string[]; deviceAliases?: object },
  text: string,
): string | undefined {
  const member = canonicalMember(text);
  if (holder.members.some((other) => canonicalMember(other) === member))
    return `${text} is already a member.`;
  if (aliasMembers(defined, member))
    return holder.kind === 'alias' ? 'An alias cannot hold another alias.' : undefined;
  if (isLocation(member) || Object.hasOwn(holder.deviceAliases ?? {}, member)) return undefined;
  if (isWwn(member) || isDevicePort(lab, member)) return undefined;
  const domain = DOMAIN_PORT.exec(member)?.[1];
  if (domain !== undefined) {
    const inRange = Number(domain) >= 1 && Number(domain) <= HIGHEST_DOMAIN;
    return inRange ? undefined : `A domain ID is from 1 to ${HIGHEST_DOMAIN}.`;
  }
  if (/^[0-9a-f]{2}(:[0-9a-f]{1,2}){2,}$/i.test(member)) return 'A WWPN is eight hex bytes with colons.';
  return `${text} is no host or array port, WWPN, ${holder.kind === 'zone' ? 'alias ' : ''}or domain,port.`;
}

export type ZoneKind = 'standard' | 'peer' | 'smart';

export function zoneKind(zone: Zone): ZoneKind {
  const { principals, smart } = zoneParts(zone);
  return principals.length > 0 ? 'peer' : smart ? 'smart' : 'standard';
}

/** The same members as another kind of zone. A new peer zone's principals are its targets, or else its first member. */
export function asKind(zone: Zone, kind: ZoneKind, isTarget: (member: string) => boolean): Zone {
  const all = allMembers(zone);
  if (kind !== 'peer') return zoneFrom({ members: all, principals: [], smart: kind === 'smart' });
  const principals = all.some(isTarget) ? all.filter(isTarget) : all.slice(0, 1);
  return zoneFrom({
    members: all.filter((member) => !principals.includes(member)),
    principals,
    smart: false,
  });
}
