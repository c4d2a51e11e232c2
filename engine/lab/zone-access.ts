import type { Zone } from './fields.ts';
import { addTo } from './groups.ts';
import { entryOf, type MemberRole, zoneParts } from './zone-database.ts';

/** An N_Port, as zoning sees it. */
export interface ZoneSubject {
  id: string;
  role: 'initiator' | 'target';
  /** Every member text that stands for it, WWPNs in lower case. */
  answersTo: string[];
}

type Party = Pick<ZoneSubject, 'id' | 'role'>;

const WWN = /^[0-9a-f]{2}(:[0-9a-f]{2}){7}$/i;

/** NX-OS members that name an address or a switch port, in its own words. */
const LOCATION =
  /^(fcid 0x[0-9a-f]{6}|fwwn [0-9a-f]{2}(:[0-9a-f]{2}){7}|interface \S+ (swwn [0-9a-f]{2}(:[0-9a-f]{2}){7}|domain-id \d{1,3}))$/i;

export function isWwn(text: string): boolean {
  return WWN.test(text);
}

export function isLocation(member: string): boolean {
  return LOCATION.test(member);
}

/** Ports and WWNs hold a colon, and "domain,port" a comma; any other member but a location names an alias. */
export function namesAlias(member: string): boolean {
  return !member.includes(':') && !/^\d+\s*,\s*\d+$/.test(member) && !isLocation(member);
}

export function canonicalMember(member: string): string {
  return isWwn(member) || isLocation(member)
    ? member.toLowerCase()
    : member.replace(/^(\d+)\s*,\s*(\d+)$/, '$1,$2');
}

interface Membership {
  role: MemberRole;
  side: 'plain' | 'principal' | 'peer';
}

function meet(a: Membership, b: Membership): boolean {
  return (a.role === 'both' || a.role !== b.role) && (a.side === 'plain' || a.side !== b.side);
}

/** Who may talk to whom, under zones whose aliases are already written out. */
export class ZoneAccess {
  private readonly zonesBySubject = new Map<string, Map<string, Membership>>();
  private readonly subjectsByZone = new Map<string, Party[]>();
  private readonly unzoned: Party[] = [];
  /** The same two, of targets only: a zone may hold thousands of initiators. */
  private readonly targetsByZone = new Map<string, Party[]>();
  private readonly unzonedTargets: Party[];
  private readonly knownTargets = new Map<string, string[]>();

  constructor(
    zones: Record<string, Zone>,
    private readonly defaultZone: 'deny' | 'allow',
    subjects: readonly ZoneSubject[],
  ) {
    const byMember = new Map<string, Party[]>();
    for (const subject of subjects) {
      this.zonesBySubject.set(subject.id, new Map());
      for (const text of subject.answersTo) addTo(byMember, text, subject);
    }
    for (const [name, zone] of Object.entries(zones)) {
      const { members, principals, smart, roles } = zoneParts(zone);
      const roleOf = (member: string, { role }: Party): MemberRole => {
        if (!smart) return 'both';
        if (roles) return entryOf(roles, member) ?? 'both';
        return role === 'initiator' ? 'init' : 'target';
      };
      const enrol = (list: string[], side: Membership['side']): void => {
        for (const member of list) {
          for (const subject of byMember.get(canonicalMember(member)) ?? []) {
            const memberships = this.zonesBySubject.get(subject.id);
            const role = roleOf(member, subject);
            const earlier = memberships?.get(name)?.role ?? role;
            memberships?.set(name, { role: earlier === role ? role : 'both', side });
          }
        }
      };
      enrol(members, principals.length > 0 ? 'peer' : 'plain');
      enrol(principals, 'principal');
    }
    for (const subject of subjects) {
      const names = [...(this.zonesBySubject.get(subject.id)?.keys() ?? [])];
      for (const name of names) {
        addTo(this.subjectsByZone, name, subject);
        if (subject.role === 'target') addTo(this.targetsByZone, name, subject);
      }
      if (names.length === 0) this.unzoned.push(subject);
    }
    this.unzonedTargets = this.unzoned.filter(({ role }) => role === 'target');
  }

  /** The zones that let two ports talk. */
  sharedZones(a: Party, b: Party): string[] {
    const theirs = this.zonesBySubject.get(b.id);
    const shared: string[] = [];
    for (const [name, mine] of this.zonesBySubject.get(a.id) ?? []) {
      const other = theirs?.get(name);
      if (other && meet(mine, other)) shared.push(name);
    }
    return shared;
  }

  meetIn(zone: string, a: Party, b: Party): boolean {
    const mine = this.zonesBySubject.get(a.id)?.get(zone);
    const theirs = this.zonesBySubject.get(b.id)?.get(zone);
    return mine !== undefined && theirs !== undefined && meet(mine, theirs);
  }

  /** An open default zone holds the ports that are in no zone. */
  allows(a: Party, b: Party): boolean {
    const mine = this.zonesBySubject.get(a.id);
    const theirs = this.zonesBySubject.get(b.id);
    if (!mine || !theirs) return false;
    if (mine.size === 0 || theirs.size === 0)
      return this.defaultZone === 'allow' && mine.size === theirs.size;
    // An array's port may be in thousands of zones.
    const [few, many] = mine.size <= theirs.size ? [mine, theirs] : [theirs, mine];
    for (const [name, membership] of few) {
      const other = many.get(name);
      if (other && meet(membership, other)) return true;
    }
    return false;
  }

  private among(subject: Party, byZone: Map<string, Party[]>, unzoned: Party[]): string[] {
    const names = [...(this.zonesBySubject.get(subject.id)?.keys() ?? [])];
    const others = new Set(names.length === 0 && this.defaultZone === 'allow' ? unzoned : []);
    for (const name of names) for (const other of byZone.get(name) ?? []) others.add(other);
    return [...others]
      .filter((other) => other.id !== subject.id && this.allows(subject, other))
      .map(({ id }) => id);
  }

  /** The ids of all that a port may talk to. */
  peers(subject: Party): string[] {
    return this.among(subject, this.subjectsByZone, this.unzoned);
  }

  /** The targets among its peers. */
  targets(subject: Party): readonly string[] {
    const ids =
      this.knownTargets.get(subject.id) ?? this.among(subject, this.targetsByZone, this.unzonedTargets);
    this.knownTargets.set(subject.id, ids);
    return ids;
  }
}
