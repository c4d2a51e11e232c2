import type { Zone } from './fields.ts';
import { zoneParts } from './zone-database.ts';

/** An N_Port, as zoning sees it. */
export interface ZoneSubject {
  id: string;
  role: 'initiator' | 'target';
  /** Every member text that stands for it, WWPNs in lower case. */
  answersTo: string[];
}

type Party = Pick<ZoneSubject, 'id' | 'role'>;

const WWN = /^[0-9a-f]{2}(:[0-9a-f]{2}){7}$/i;

export function canonicalMember(member: string): string {
  return WWN.test(member) ? member.toLowerCase() : member.replace(/^(\d+)\s*,\s*(\d+)$/, '$1,$2');
}

interface Membership {
  smart: boolean;
  side: 'plain' | 'principal' | 'peer';
}

/** Who may talk to whom, under zones whose aliases are already written out. */
export class ZoneAccess {
  private readonly zonesBySubject = new Map<string, Map<string, Membership>>();
  private readonly subjectsByZone = new Map<string, Party[]>();
  private readonly unzoned: Party[] = [];

  constructor(
    zones: Record<string, Zone>,
    private readonly defaultZone: 'deny' | 'allow',
    subjects: readonly ZoneSubject[],
  ) {
    const byMember = new Map<string, Map<string, Membership>[]>();
    for (const subject of subjects) {
      const memberships = new Map<string, Membership>();
      this.zonesBySubject.set(subject.id, memberships);
      for (const text of subject.answersTo) byMember.set(text, [...(byMember.get(text) ?? []), memberships]);
    }
    for (const [name, zone] of Object.entries(zones)) {
      const { members, principals, smart } = zoneParts(zone);
      const enrol = (list: string[], side: Membership['side']): void => {
        for (const member of list) {
          for (const memberships of byMember.get(canonicalMember(member)) ?? [])
            memberships.set(name, { smart, side });
        }
      };
      enrol(members, principals.length > 0 ? 'peer' : 'plain');
      enrol(principals, 'principal');
      this.subjectsByZone.set(name, []);
    }
    for (const subject of subjects) {
      const names = [...(this.zonesBySubject.get(subject.id)?.keys() ?? [])];
      for (const name of names) this.subjectsByZone.get(name)?.push(subject);
      if (names.length === 0) this.unzoned.push(subject);
    }
  }

  /** The zones that let two ports talk. */
  sharedZones(a: Party, b: Party): string[] {
    const theirs = this.zonesBySubject.get(b.id);
    const shared: string[] = [];
    for (const [name, mine] of this.zonesBySubject.get(a.id) ?? []) {
      const other = theirs?.get(name);
      if (!other || (mine.smart && a.role === b.role)) continue;
      if (mine.side === 'plain' || mine.side !== other.side) shared.push(name);
    }
    return shared;
  }

  /** An open default zone holds the ports that are in no zone. */
  allows(a: Party, b: Party): boolean {
    const mine = this.zonesBySubject.get(a.id);
    const theirs = this.zonesBySubject.get(b.id);
    if (!mine || !theirs) return false;
    if (mine.size === 0 || theirs.size === 0)
      return this.defaultZone === 'allow' && mine.size === theirs.size;
    return this.sharedZones(a, b).length > 0;
  }

  /** The ids of all that a port may talk to. */
  peers(subject: Party): string[] {
    const names = [...(this.zonesBySubject.get(subject.id)?.keys() ?? [])];
    const others = names.flatMap((name) => this.subjectsByZone.get(name) ?? []);
    const near = names.length === 0 && this.defaultZone === 'allow' ? this.unzoned : [...new Set(others)];
    return near.filter((other) => other.id !== subject.id && this.allows(subject, other)).map(({ id }) => id);
  }
}
