import type { Zone } from '../../engine/lab/fields.ts';
import { ZoneAccess } from '../../engine/lab/zone-access.ts';
import {
  allMembers,
  type DefinedZoning,
  effectiveCopy,
  mapMembers,
  type ZoneDatabase,
  zoneFrom,
  zoneParts,
} from '../../engine/lab/zone-database.ts';
import { deleteEntry, usersOf, withEntry } from './database-edits.ts';
import { aliasMembers, type MemberIndex, type ZonePort } from './members.ts';
import { freshName } from './names.ts';
import type { DefaultZone } from './pending.ts';

export interface PairRequest {
  database: ZoneDatabase;
  /** Absent when the fabric has no configuration yet. */
  config: string | undefined;
  index: MemberIndex;
  initiator: ZonePort;
  target: ZonePort;
  allow: boolean;
  /** What unzoned ports get while a configuration is active. */
  whenActive: DefaultZone;
}

export interface PairEdit {
  defined: DefinedZoning;
  config: string;
  /** Whatever had to be done beyond the obvious, for the user to read. */
  notes: string[];
}

/** Edits the defined database so that one initiator-target pair changes, and no other. */
export function setPair(request: PairRequest): PairEdit {
  const { database, config, index, initiator, target, allow, whenActive } = request;
  const draft = new Draft(database, config, index);
  const open = whenActive === 'allow';
  // Even where activation shuts the default zone, a first configuration must keep what it allowed.
  const first = config === undefined && !database.effective;
  if (open || (first && database.defaultZone === 'allow')) draft.writeOutDefaultZone(initiator, target);
  const unzonedBefore = new Set(draft.unzoned());
  if (allow) draft.allow(initiator, target);
  else draft.deny(initiator, target);
  if (open) draft.keepOutOfDefaultZone(unzonedBefore);
  draft.dropLeftovers();
  return { defined: draft.defined, config: draft.config, notes: draft.notes };
}

class Draft {
  defined: DefinedZoning;
  readonly config: string;
  readonly notes: string[] = [];

  constructor(
    private readonly database: ZoneDatabase,
    config: string | undefined,
    private readonly index: MemberIndex,
  ) {
    this.defined = database.defined;
    this.config = config ?? freshName(this.defined, database.effective?.config ?? 'fabric_cfg');
    if (config !== undefined) return;
    this.setZoneList([]);
    // The effective configuration outlives the deletion of its definition; start from what it enforces.
    for (const [name, zone] of Object.entries(database.effective?.zones ?? {})) this.addZone([name], zone);
  }

  allow(initiator: ZonePort, target: ZonePort): void {
    // Clearing a cell and setting it again brings back the zone that was there.
    const { saved } = this.database;
    for (const name of saved.configs[this.config] ?? []) {
      const zone = saved.zones[name];
      if (!zone || Object.hasOwn(this.defined.zones, name) || !this.joinsOnly(zone, initiator, target))
        continue;
      this.putZone(name, zone);
      return;
    }
    this.addZone(['z', initiator.id, target.id], [this.aliasFor(initiator), this.aliasFor(target)]);
  }

  deny(initiator: ZonePort, target: ZonePort): void {
    const { zones } = effectiveCopy(this.defined, this.config);
    for (const name of new ZoneAccess(zones, 'deny', [initiator, target]).sharedZones(initiator, target)) {
      const zone = this.defined.zones[name];
      if (!zone) continue;
      const otherTargets = this.partners(zone, initiator).filter((port) => port !== target);
      const otherInitiators = this.partners(zone, target).filter((port) => port !== initiator);
      this.replaceZone(name, this.without(zone, otherInitiators.length === 0 ? target : initiator));
      if (otherInitiators.length === 0 || otherTargets.length === 0) continue;
      const own = this.addZone([name, initiator.id], this.zoneLike(zone, initiator, otherTargets));
      this.notes.push(`Split ${name}: ${initiator.id} keeps its other targets in ${own}.`);
    }
  }

  /** Zoning a port takes it out of an open default zone, so what that zone allowed must be spelt out first. */
  writeOutDefaultZone(initiator: ZonePort, target: ZonePort): void {
    const unzoned = this.unzoned();
    const initiators = unzoned.filter((port) => port.role === 'initiator');
    const targets = unzoned.filter((port) => port.role === 'target');
    if (initiators.length === 0 || targets.length === 0) return;
    if (!initiators.includes(initiator) && !targets.includes(target)) return;
    for (const port of initiators) this.addZone(['z', port.id], this.zoneLike([], port, targets));
    this.notes.push(
      'A zoned port leaves the open default zone, so the access it gave is now written as zones.',
    );
  }

  /** A port whose last zone has gone would fall into an open default zone, and meet the others there. */
  keepOutOfDefaultZone(unzonedBefore: ReadonlySet<ZonePort>): void {
    for (const port of this.unzoned().filter((each) => !unzonedBefore.has(each))) {
      if (!this.unzoned().some((other) => other.role !== port.role)) continue;
      const name = this.addZone(['z', port.id, 'alone'], [this.aliasFor(port)]);
      this.notes.push(`${name} keeps ${port.id} out of the open default zone.`);
    }
  }

  /** Removes what an earlier click made and this one emptied, so that two clicks leave no trace. */
  dropLeftovers(): void {
    const { saved, defined: start, effective } = this.database;
    for (const alias of Object.keys(this.defined.aliases)) {
      if (Object.hasOwn(saved.aliases, alias) || usersOf(this.defined, 'aliases', alias).length > 0) continue;
      const madeByHand = Object.hasOwn(start.aliases, alias) && usersOf(start, 'aliases', alias).length === 0;
      if (!madeByHand) this.defined = deleteEntry(this.defined, 'aliases', alias);
    }
    const onlyConfig = Object.keys(this.defined.configs).length === 1;
    if (
      onlyConfig &&
      !effective &&
      this.zoneList().length === 0 &&
      !Object.hasOwn(saved.configs, this.config)
    )
      this.defined = deleteEntry(this.defined, 'configs', this.config);
  }

  unzoned(): ZonePort[] {
    const zoned = new Set(this.zoneList().flatMap((name) => this.portsIn(this.defined.zones[name] ?? [])));
    return this.index.ports.filter((port) => !zoned.has(port));
  }

  private zoneList(): string[] {
    return this.defined.configs[this.config] ?? [];
  }

  private setZoneList(zones: string[]): void {
    this.defined = withEntry(this.defined, 'configs', this.config, [...new Set(zones)]);
  }

  private putZone(name: string, zone: Zone): void {
    this.defined = withEntry(this.defined, 'zones', name, zone);
    this.setZoneList([...this.zoneList(), name]);
  }

  private addZone(words: string[], zone: Zone): string {
    const name = freshName(this.defined, ...words);
    this.putZone(name, zone);
    return name;
  }

  /** A zone that another configuration uses stays as it is for that one. */
  private replaceZone(name: string, zone: Zone | undefined): void {
    if (usersOf(this.defined, 'zones', name).length > 1) {
      this.setZoneList(this.zoneList().filter((other) => other !== name));
      if (zone)
        this.notes.push(
          `Another configuration uses ${name}; this one now has ${this.addZone([name], zone)}.`,
        );
    } else if (zone) this.putZone(name, zone);
    else this.defined = deleteEntry(this.defined, 'zones', name);
  }

  /** By WWPN, since a port's name or domain,port stands for its virtual ports too. */
  private aliasFor(port: ZonePort): string {
    const devices = Object.keys(this.database.deviceAliases ?? {}).filter((name) =>
      port.answersTo.includes(name),
    );
    const named = devices.map((name): [string, string[]] => [
      name,
      aliasMembers(this.defined, name) ?? [name],
    ]);
    for (const [name, [only, ...rest]] of [...named, ...Object.entries(this.defined.aliases)]) {
      const ports = only === undefined || rest.length > 0 ? [] : this.index.direct(only);
      if (ports.length === 1 && ports[0] === port) return name;
    }
    const name = freshName(this.defined, port.id);
    this.defined = withEntry(this.defined, 'aliases', name, [port.wwpn]);
    return name;
  }

  private writtenOut(zone: Zone): Zone {
    return mapMembers(zone, (member) => aliasMembers(this.defined, member) ?? [member]);
  }

  private portsIn(zone: Zone): ZonePort[] {
    return [...new Set(allMembers(zone).flatMap((member) => this.index.resolve(this.defined, member)))];
  }

  /** The ports of the other role that this zone lets a port reach. */
  private partners(zone: Zone, port: ZonePort): ZonePort[] {
    const ports = this.portsIn(zone);
    const access = new ZoneAccess({ zone: this.writtenOut(zone) }, 'deny', ports);
    return ports.filter((other) => other.role !== port.role && access.allows(port, other));
  }

  private joinsOnly(zone: Zone, initiator: ZonePort, target: ZonePort): boolean {
    const intact = allMembers(zone).every((member) => this.index.resolve(this.defined, member).length > 0);
    return intact && this.portsIn(zone).length === 2 && this.partners(zone, initiator).includes(target);
  }

  /** A single-initiator zone of the same kind as `model`. */
  private zoneLike(model: Zone, initiator: ZonePort, targets: ZonePort[]): Zone {
    const { principals, smart } = zoneParts(model);
    const own = this.aliasFor(initiator);
    const theirs = targets.map((port) => this.aliasFor(port));
    if (principals.length > 0) return { principals: theirs, members: [own] };
    return zoneFrom({ members: [own, ...theirs], principals: [], smart });
  }

  /** The zone with one port taken out, or undefined when it would then join nothing. */
  private without(zone: Zone, port: ZonePort): Zone | undefined {
    const drop = (member: string): string[] => {
      const ports = this.index.resolve(this.defined, member);
      if (!ports.includes(port)) return [member];
      const inAlias = aliasMembers(this.defined, member);
      if (inAlias) return inAlias.flatMap(drop);
      return ports.filter((other) => other !== port).map((other) => this.aliasFor(other));
    };
    const rest = mapMembers(zone, drop);
    // With no principal left, a peer zone would turn into a standard one and open its members to each other.
    const isPeer = (each: Zone): boolean => zoneParts(this.writtenOut(each)).principals.length > 0;
    if (isPeer(zone) && !isPeer(rest)) return undefined;
    const texts = allMembers(this.writtenOut(rest));
    const awaitsDevice = texts.length > 1 && texts.some((text) => this.index.direct(text).length === 0);
    const joins = this.portsIn(rest).some((each) => this.partners(rest, each).length > 0);
    return joins || awaitsDevice ? rest : undefined;
  }
}
