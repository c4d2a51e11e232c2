// What the zone databases say was meant: who is named where, in every fabric, enforced or not.

import { definedZones } from '../fabric/defined-zones.ts';
import { homeDomain } from '../fabric/domains.ts';
import { zoneAccess } from '../fabric/name-server.ts';
import { zoneSubject } from '../fabric/zone-subject.ts';
import type { Zone } from '../lab/fields.ts';
import { addTo, cached } from '../lab/groups.ts';
import { canonicalMember } from '../lab/zone-access.ts';
import { allMembers, entryOf, type ZoneDatabase } from '../lab/zone-database.ts';
import type { Fabric, NPort, Port } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';

export type Copy = 'effective' | 'defined';

interface Zones {
  /** With their aliases written out. */
  zones: Record<string, Zone>;
  byMember: Map<string, string[]>;
}

export function zoningOf(fabric: Fabric): ZoneDatabase {
  return need(fabric.domains[0]).zoning;
}

/** Good for one moment. It builds only what is asked for, and that once. */
export class ZoneIndex {
  /** By two fabrics' ids: the ports of the cabled way between them, if there is one. */
  readonly waysBetween = new Map<string, [Port[] | undefined]>();
  private readonly faulty = new Map<string[], string[]>();
  private readonly copies = new Map<string, Zones>();
  private readonly names = new Map<NPort, string[]>();
  private readonly naming = new Map<string, string[]>();
  private readonly namingSets = new Map<string[], Set<string>>();
  private readonly homes = new Map<NPort, Fabric[]>();
  private readonly strayMembers = new Map<string, string[]>();
  private owners?: Map<string, NPort[]>;

  constructor(readonly world: World) {}

  fabricOf(end: NPort): Fabric | undefined {
    const domain = end.login?.domain ?? homeDomain(this.world, end);
    return this.world.state.fabrics.get(domain?.fabric ?? '');
  }

  /** A device-alias stands for its WWPN, so that a wrong one can be judged like any other member. */
  plain(fabric: Fabric, member: string): string {
    return canonicalMember(entryOf(zoningOf(fabric).deviceAliases, member) ?? member);
  }

  copy(fabric: Fabric, copy: Copy): Zones {
    return cached(this.copies, `${copy} ${fabric.id}`, () => {
      const { defined, effective } = zoningOf(fabric);
      const zones = copy === 'effective' ? (effective?.zones ?? {}) : definedZones(defined);
      const byMember = new Map<string, string[]>();
      for (const [name, zone] of Object.entries(zones)) {
        for (const member of allMembers(zone)) addTo(byMember, this.plain(fabric, member), name);
      }
      return { zones, byMember };
    });
  }

  private answersTo(end: NPort): string[] {
    return cached(this.names, end, () => zoneSubject(this.world, end).answersTo);
  }

  /** Outside its own fabric, only the names that go with a port wherever it is cabled count. */
  zonesNaming(end: NPort, fabric: Fabric, copy: Copy): string[] {
    return cached(this.naming, `${end.id} ${fabric.id} ${copy}`, () => {
      const { byMember } = this.copy(fabric, copy);
      const names = this.fabricOf(end) === fabric ? this.answersTo(end) : [end.wwpn, end.id, end.port.id];
      return [...new Set(names.flatMap((name) => byMember.get(name) ?? []))];
    });
  }

  zonesJoining(a: NPort, b: NPort, fabric: Fabric, copy: Copy): string[] {
    // An array's port may be in thousands of zones.
    const theirs = cached(
      this.namingSets,
      this.zonesNaming(b, fabric, copy),
      () => new Set(this.zonesNaming(b, fabric, copy)),
    );
    return this.zonesNaming(a, fabric, copy).filter((name) => theirs.has(name));
  }

  /** The fabrics whose active zones name the port. */
  zonedIn(end: NPort): Fabric[] {
    return cached(this.homes, end, () =>
      [...this.world.state.fabrics.values()].filter(
        (each) => this.zonesNaming(end, each, 'effective').length > 0,
      ),
    );
  }

  /** The fabric that expects the port, when its own does not. */
  expectedIn(end: NPort): Fabric | undefined {
    const fabrics = this.zonedIn(end);
    return fabrics.some((each) => each === this.fabricOf(end)) ? undefined : fabrics[0];
  }

  /** The ports of a fabric that a member stands for, of those that can do I/O. */
  portsNamed(fabric: Fabric, member: string): NPort[] {
    if (!this.owners) {
      this.owners = new Map();
      for (const end of this.world.state.nPorts.values()) {
        if (end.ip || (end.protocols.length === 0 && end.port.nPorts.length > 1 && !end.virtual)) continue;
        for (const name of this.answersTo(end)) addTo(this.owners, name, end);
      }
    }
    return (this.owners.get(this.plain(fabric, member)) ?? []).filter((end) => this.fabricOf(end) === fabric);
  }

  /** The members of an active zone that stand for no such port. */
  strays(fabric: Fabric, zone: string): string[] {
    return cached(this.strayMembers, `${fabric.id} ${zone}`, () =>
      allMembers(need(this.copy(fabric, 'effective').zones[zone])).filter(
        (each) => this.portsNamed(fabric, each).length === 0,
      ),
    );
  }

  /** The port's active zones that have strays. */
  zonesWithStrays(end: NPort, fabric: Fabric): string[] {
    const zones = this.zonesNaming(end, fabric, 'effective');
    return cached(this.faulty, zones, () => zones.filter((zone) => this.strays(fabric, zone).length > 0));
  }

  /** All the targets that zoning lets the port see, logged in or not. */
  targets(end: NPort): NPort[] {
    const fabric = this.fabricOf(end);
    const ids = fabric ? zoneAccess(this.world, fabric).targets(end) : [];
    return ids.map((id) => need(this.world.state.nPorts.get(id)));
  }
}
