// Zone members in NX-OS's words.
import { deviceAliasNamed } from '../../../fabric/device-aliases.ts';
import { shownMember } from '../../../fabric/member-wwpns.ts';
import type { Zone } from '../../../lab/fields.ts';
import { isLocation, isWwn, namesAlias } from '../../../lab/zone-access.ts';
import {
  allMembers,
  entryOf,
  type MemberRole,
  type ZoneDatabase,
  zoneFrom,
  zoneParts,
} from '../../../lab/zone-database.ts';
import type { NPort } from '../../../runtime/state.ts';
import type { World } from '../../../runtime/world.ts';
import { portsByMember, shownZone } from '../../zoning/zone-members.ts';
import { isFcalias } from './database.ts';

export interface Member {
  /** As the database holds it, but with ports as WWPNs. */
  text: string;
  /** As it is typed after `member`. */
  words: string;
  /** With its leading blank, or empty. */
  tag: string;
}

/** Words the members of one database. It looks up ports only if it must, and then once. */
export class MemberWords {
  private ports?: Map<string, NPort[]>;
  private byWwpn?: Map<string, NPort>;

  constructor(
    private readonly world: World,
    readonly database: ZoneDatabase,
  ) {}

  words(member: string): string {
    if (isLocation(member)) return member;
    if (isWwn(member)) return `pwwn ${member}`;
    if (!namesAlias(member)) return member.replace(/^(\d+),(\d+)$/, 'domain-id $1 portnumber $2');
    return `${isFcalias(this.database.defined, member) ? 'fcalias' : 'device-alias'} ${member}`;
  }

  /** A peer zone, and a smart one that goes by its ports' roles, written with the tags that mean the same. */
  tagged(zone: Zone): Zone {
    const { principals, smart, roles } = zoneParts(zone);
    if (principals.length === 0 && (!smart || roles)) return zone;
    const roleOf = (member: string): MemberRole =>
      principals.length === 0 ? this.ownRole(member) : principals.includes(member) ? 'target' : 'init';
    const members = allMembers(zone);
    const tags = Object.fromEntries(members.map((member) => [member, roleOf(member)]));
    return zoneFrom({ members, principals: [], smart: true, roles: tags });
  }

  members(zone: Zone): Member[] {
    const { members, roles } = zoneParts(shownZone(this.world, this.tagged(zone)));
    return members.map((text) => {
      const role = entryOf(roles, text);
      return { text, words: this.words(text), tag: role ? ` ${role}` : '' };
    });
  }

  /** The WWPN that a member is, or that it is the device-alias of. */
  wwpn(member: string): string | undefined {
    if (isWwn(member)) return member;
    const held = entryOf(this.database.deviceAliases, member);
    return held && shownMember(this.world, held)[0];
  }

  deviceAlias(wwpn: string): string | undefined {
    const { deviceAliases } = this.database;
    if (!deviceAliases || !isWwn(wwpn)) return undefined;
    const direct = deviceAliasNamed(deviceAliases, wwpn);
    if (direct !== undefined) return direct;
    this.byWwpn ??= new Map([...this.world.state.nPorts.values()].map((nPort) => [nPort.wwpn, nPort]));
    const nPort = this.byWwpn.get(wwpn);
    return (
      nPort && (deviceAliasNamed(deviceAliases, nPort.id) ?? deviceAliasNamed(deviceAliases, nPort.port.id))
    );
  }

  private ownRole(member: string): MemberRole {
    const { world, database } = this;
    this.ports ??= portsByMember(
      world,
      [...world.state.nPorts.values()].filter(({ ip }) => !ip),
    );
    const texts = (entryOf(database.defined.aliases, member) ?? [member]).flatMap((each) =>
      shownMember(world, each),
    );
    const roles = new Set(texts.flatMap((text) => this.ports?.get(text) ?? []).map(({ role }) => role));
    return roles.size !== 1 ? 'both' : roles.has('target') ? 'target' : 'init';
  }
}
