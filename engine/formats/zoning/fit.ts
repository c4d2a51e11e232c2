// Makes a zone database one that a given vendor's switch accepts, and says what that cost.

import { isLocation } from '../../lab/zone-access.ts';
import { entryOf } from '../../lab/zone-database.ts';
import type { ImportedFabric, ImportedZone, ZoningDialect } from '../result.ts';
import { aliasExpander, mapValues, memberKind, readWwn, replaceMembers, sameZone } from './members.ts';

export type Note = (text: string) => void;

export interface Target {
  dialect: ZoningDialect;
  /** A lab takes any name, and domain,index members on either make of switch. */
  lab?: boolean;
}

const LONGEST_NAME = { fos: 64, nxos: 63 };
const REFUSED_CHARS = { fos: /[^\w-]/g, nxos: /[^\w$^-]/g };
export const TITLES = { fos: 'Fabric OS', nxos: 'NX-OS' };

function acceptedName(name: string, { dialect, lab }: Target, isAlias: boolean): string {
  if (lab) return name in Object.prototype ? `${name}_` : name;
  const plain = name.replace(REFUSED_CHARS[dialect], '_');
  const starts = dialect === 'nxos' && isAlias ? /^[a-z]/i : /^[a-z0-9]/i;
  return (starts.test(plain) && !readWwn(plain) ? plain : `n${plain}`).slice(0, LONGEST_NAME[dialect]);
}

/** New names by old, for aliases, zones and configurations. Fabric OS has one set of names for all three. */
function renames(tables: string[][], target: Target, note: Note): Map<string, string>[] {
  const shared = target.dialect === 'fos' && !target.lab;
  let used = new Set<string>();
  const wanted = new Set(tables.flat());
  const suffixes = new Map<string, number>();
  return tables.map((names, index) => {
    if (!shared) used = new Set();
    const table = new Map<string, string>();
    for (const name of names) {
      const base = acceptedName(name, target, index === 0);
      let fresh = base;
      while (used.has(fresh) || (fresh !== name && wanted.has(fresh))) {
        suffixes.set(base, (suffixes.get(base) ?? 1) + 1);
        fresh = `${base.slice(0, LONGEST_NAME.nxos - 7)}_${suffixes.get(base)}`;
      }
      used.add(fresh);
      table.set(name, fresh);
      const cause =
        base === name ? 'has one set of names for aliases, zones and configurations' : 'refuses that name';
      if (fresh !== name)
        note(`${name} is renamed ${fresh}: ${target.lab ? 'a lab' : TITLES[target.dialect]} ${cause}`);
    }
    return table;
  });
}

function renamed(fabric: ImportedFabric, target: Target, note: Note): ImportedFabric {
  const { aliases, zones, configs, effective } = fabric;
  const tables = [Object.keys(aliases), Object.keys(zones), Object.keys(configs)];
  const [alias, zone, config] = renames(tables, target, note).map(
    (table, index) => (name: string) => table.get(name) ?? acceptedName(name, target, index === 0),
  ) as [Rename, Rename, Rename];
  const member = (text: string): string[] => [memberKind(text) === 'alias' ? alias(text) : text];
  const table = <T>(entries: Record<string, T>, key: Rename, value: (entry: T) => T): Record<string, T> =>
    Object.fromEntries(Object.entries(entries).map(([name, entry]) => [key(name), value(entry)]));
  const zoneTable = (entries: Record<string, ImportedZone>): Record<string, ImportedZone> =>
    table(entries, zone, (each) => replaceMembers(each, member));
  return {
    ...fabric,
    aliases: table(aliases, alias, (members) => members.flatMap(member)),
    deviceAliases: fabric.deviceAliases.map(alias),
    zones: zoneTable(zones),
    configs: table(configs, config, (names) => names.map(zone)),
    ...(effective && { effective: { config: config(effective.config), zones: zoneTable(effective.zones) } }),
  };
}
type Rename = (name: string) => string;

/** The WWPNs that are logged in at each place that a member can name. */
function loginsByPlace({ logins }: ImportedFabric): Map<string, string[]> {
  const places = new Map<string, string[]>();
  for (const { wwpn, fcid, port = '' } of logins) {
    const domain = Number.parseInt(fcid?.slice(0, 2) ?? '', 16);
    const named = [
      `fcid 0x${fcid}`,
      `${domain},${port}`,
      `interface ${port}`,
      `interface ${port} domain-id ${domain}`,
    ];
    for (const place of named)
      places
        .set(place, places.get(place) ?? [])
        .get(place)
        ?.push(wwpn);
  }
  return places;
}

function memberFitter(
  fabric: ImportedFabric,
  { dialect, lab }: Target,
  note: Note,
): (member: string) => string[] {
  const places = loginsByPlace(fabric);
  const nodes = new Map<string, string[]>();
  for (const { wwnn, wwpn } of lab ? fabric.logins : [])
    if (wwnn && wwnn !== wwpn)
      nodes
        .set(wwnn, nodes.get(wwnn) ?? [])
        .get(wwnn)
        ?.push(wwpn);
  const ports = new Set(fabric.logins.map(({ wwpn }) => wwpn));
  return (member) => {
    const kind = memberKind(member);
    const ofNode = ports.has(member) ? undefined : nodes.get(member);
    if (ofNode) note(`${member} is a node WWN, and is replaced by its ports, ${ofNode.join(' and ')}`);
    if (kind === 'wwn' || kind === 'alias') return ofNode ?? [member];
    const domain = Number.parseInt(member, 10);
    if (kind === 'domain-index' && (lab ? domain >= 1 && domain <= 239 : dialect === 'fos')) return [member];
    if (kind === 'other' && dialect === 'nxos' && !lab) return [member];
    const present = places.get(member);
    if (!present && dialect === 'nxos' && isLocation(member)) return [member];
    const where = lab ? 'the lab' : TITLES[dialect];
    const outcome = present ? `is replaced by ${present.join(' and ')}, logged in there` : 'is left out';
    note(`the member ${member} means nothing to ${where}, and ${outcome}`);
    return present ?? [];
  };
}

/** A device alias is one WWPN, and a WWPN has one device alias. Any other alias becomes an fcalias. */
function deviceAliasesOf(aliases: Record<string, string[]>, wanted: string[]): string[] {
  const named = new Set<string>();
  return wanted.filter((name) => {
    const [wwpn = '', ...others] = entryOf(aliases, name) ?? [];
    return memberKind(wwpn) === 'wwn' && others.length === 0 && !named.has(wwpn) && named.add(wwpn);
  });
}

export function fitted(
  source: ImportedFabric,
  from: ZoningDialect,
  target: Target,
  note: Note,
): ImportedFabric {
  const fabric = renamed(source, target, note);
  const fit = memberFitter(fabric, target, note);
  const zoneTable = (zones: Record<string, ImportedZone>): Record<string, ImportedZone> =>
    mapValues(zones, (zone) => replaceMembers(zone, fit));
  const given = mapValues(fabric.aliases, (members) => [...new Set(members.flatMap(fit))]);
  const wanted = from === 'nxos' ? fabric.deviceAliases : Object.keys(given);
  const deviceAliases = target.dialect === 'nxos' ? deviceAliasesOf(given, wanted) : [];
  const nestable = new Set(deviceAliases);
  const aliases = mapValues(given, (members, name) => {
    const flat = members.flatMap((member) => {
      if (memberKind(member) !== 'alias' || nestable.has(member)) return member;
      const inner = entryOf(given, member)?.filter((each) => memberKind(each) !== 'alias');
      note(`alias ${name} cannot hold the alias ${member}, which is ${inner ? 'written out' : 'left out'}`);
      return inner ?? [];
    });
    return [...new Set(flat)];
  });
  const { effective } = fabric;
  return {
    ...fabric,
    aliases,
    deviceAliases,
    zones: zoneTable(fabric.zones),
    ...(effective && { effective: { ...effective, zones: zoneTable(effective.zones) } }),
  };
}

/** Whether activating the defined configuration would enforce just what is enforced. */
export function enforcedAsDefined({ aliases, zones, configs, effective }: ImportedFabric): boolean {
  if (!effective) return true;
  const expand = aliasExpander(aliases);
  const names = entryOf(configs, effective.config)?.filter((name) => entryOf(zones, name));
  const matches = (name: string): boolean =>
    sameZone(replaceMembers(entryOf(zones, name) ?? { members: [] }, expand), entryOf(effective.zones, name));
  return names?.length === Object.keys(effective.zones).length && names.every(matches);
}

/** Adds the enforced configuration to a defined database that lacks it, so that it can be activated. */
export function withEnforcedDefined(fabric: ImportedFabric): ImportedFabric {
  const { effective, zones, configs } = fabric;
  if (!effective || entryOf(configs, effective.config) || Object.keys(effective.zones).length === 0)
    return fabric;
  const config = { [effective.config]: Object.keys(effective.zones) };
  return { ...fabric, zones: { ...effective.zones, ...zones }, configs: { ...configs, ...config } };
}

/** Leaves out the names that neither the file nor `known` defines. */
export function withoutUndefined(
  fabric: ImportedFabric,
  note: Note,
  known: { aliases: object; zones: object } = { aliases: {}, zones: {} },
): ImportedFabric {
  const defined = (table: 'aliases' | 'zones', name: string): boolean => {
    if (Object.hasOwn(fabric[table], name) || Object.hasOwn(known[table], name)) return true;
    note(`the ${table === 'zones' ? 'zone' : 'alias'} ${name} is not defined, and is left out`);
    return false;
  };
  const keep = (member: string): string[] =>
    memberKind(member) !== 'alias' || defined('aliases', member) ? [member] : [];
  const zoneTable = (zones: Record<string, ImportedZone>): Record<string, ImportedZone> =>
    mapValues(zones, (zone) => replaceMembers(zone, keep));
  const { effective } = fabric;
  return {
    ...fabric,
    zones: zoneTable(fabric.zones),
    configs: mapValues(fabric.configs, (names) => names.filter((name) => defined('zones', name))),
    ...(effective && { effective: { ...effective, zones: zoneTable(effective.zones) } }),
  };
}

/** Collects notes, each once. */
export function notebook(): { note: Note; notes: () => string[] } {
  const seen = new Set<string>();
  return { note: (text) => seen.add(text), notes: () => [...seen] };
}
