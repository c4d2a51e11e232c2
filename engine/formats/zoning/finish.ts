// From a capture that has been read to the end to its fabrics.

import { grouped } from '../../lab/wording.ts';
import { entryOf } from '../../lab/zone-database.ts';
import type { ImportedFabric, ImportedZone, ZoningDialect, ZoningImport } from '../result.ts';
import type { Capture, Database } from './capture.ts';
import type { Entry } from './draft.ts';
import { aliasExpander, mapValues, memberKind, replaceMembers } from './members.ts';

const MOST_MEMBERS = 2_000_000;

function lists(entries: Iterable<[string, Entry]>): Record<string, string[]> {
  return Object.fromEntries([...entries].map(([name, { members }]) => [name, [...members.keys()]]));
}

function zoneOf(entry: Entry, database: Database, aliases: Record<string, string[]>): ImportedZone {
  const members = [...entry.members.keys()];
  if (entry.principalWwns === undefined && !members.some((member) => entry.members.get(member)))
    return { members };
  let left = entry.principalWwns ?? 0;
  const roles = [...entry.members].map(([member, role]) => {
    if (role !== undefined || entry.principalWwns === undefined) return role;
    const principal = left > 0;
    left -= entryOf(aliases, member)?.length ?? 1;
    return principal ? 'target' : 'init';
  });
  const tagged = roles.some((role) => role === 'init' || role === 'target');
  if (!tagged || database.smartZoning === false) return { members };
  const principals = members.filter((_, index) => roles[index] === 'target');
  const both = members.filter((_, index) => (roles[index] ?? 'both') === 'both');
  return { members, principals, ...(both.length > 0 && { both }) };
}

function aliasesOf({ site, draft }: Database): Record<string, string[]> {
  return lists([...site.deviceAliases.entries.aliases, ...draft.entries.aliases]);
}

/** Big aliases in many zones multiply. */
function checkSize(capture: Capture, zones: Iterable<Entry>, aliases: Record<string, string[]>): void {
  if (Object.values(aliases).every((members) => members.length < 2)) return;
  const size = (member: string): number => entryOf(aliases, member)?.length ?? 1;
  const sizes = new Map(
    Object.entries(aliases).map(([name, members]) => [
      name,
      members.reduce((sum, each) => sum + size(each), 0),
    ]),
  );
  let total = 0;
  for (const { members } of zones) for (const member of members.keys()) total += sizes.get(member) ?? 1;
  if (total > MOST_MEMBERS)
    capture.refuse(`the limit is ${grouped(MOST_MEMBERS)} zone members, once aliases are written out`);
}

/** Rewinds the draft, so it comes last. */
function enforcedCopy(
  capture: Capture,
  database: Database,
  final: Record<string, string[]>,
): ImportedFabric['effective'] {
  const { enforced, draft } = database;
  if (!enforced) return enforced;
  const hadOwnAliases = draft.entries.aliases.size > 0;
  if ('mark' in enforced) draft.rewind(enforced.mark);
  const names = [...(draft.get('configs', enforced.config)?.members.keys() ?? [])];
  const entries =
    'zones' in enforced
      ? [...enforced.zones]
      : names.flatMap((name): [string, Entry][] => {
          const entry = draft.get('zones', name);
          return entry ? [[name, entry]] : [];
        });
  const aliases = hadOwnAliases || draft.entries.aliases.size > 0 ? aliasesOf(database) : final;
  checkSize(
    capture,
    entries.map(([, entry]) => entry),
    aliases,
  );
  const expand = aliasExpander(aliases);
  const zones = entries.map(([name, entry]) => [
    name,
    replaceMembers(zoneOf(entry, database, aliases), expand),
  ]);
  return enforced.config === '' ? undefined : { config: enforced.config, zones: Object.fromEntries(zones) };
}

function checkReferences({ warnings }: Capture, database: Database, aliases: Record<string, string[]>): void {
  const { zones, configs } = database.draft.entries;
  const missing = new Set<string>();
  for (const [name, { line, members }] of zones) {
    if (members.size === 0) warnings.add(line, `zone ${name} has no members`);
    if (database.smartZoning === false && [...members.values()].some(Boolean))
      warnings.add(line, `zone ${name} has role tags, which count for nothing while smart zoning is off`);
    for (const member of members.keys()) {
      if (entryOf(aliases, member) || memberKind(member) !== 'alias' || missing.has(member)) continue;
      missing.add(member);
      warnings.add(line, `zone ${name} names the alias ${member}, which the file does not define`);
    }
  }
  for (const [name, { line, members }] of configs) {
    for (const zone of members.keys())
      if (!zones.has(zone))
        warnings.add(line, `${name} names the zone ${zone}, which the file does not define`);
  }
}

function fabricOf(capture: Capture, database: Database, format: ZoningDialect): ImportedFabric {
  const { site, draft, id, defaultZone } = database;
  database.adoptEnforced();
  const aliases = aliasesOf(database);
  checkSize(capture, draft.entries.zones.values(), aliases);
  checkReferences(capture, database, aliases);
  const additions = (['aliases', 'zones', 'configs'] as const).flatMap((of) =>
    [...draft.entries[of]]
      .filter(([, { partial }]) => partial)
      .map(([name, { members }]) => ({ edit: 'add' as const, of, name, members: [...members.keys()] })),
  );
  const switches = [...new Set([site.name, ...database.domains.keys()])].filter(Boolean);
  const place = id === undefined ? '' : `${format === 'nxos' ? 'VSAN' : 'FID'} ${id}`;
  const fabric: ImportedFabric = {
    name: `${site.name} ${place}`.trim() || 'fabric',
    ...(format === 'nxos' && id !== undefined && { vsan: id }),
    switches: switches.map((name) => {
      const domain = database.domains.get(name);
      return domain === undefined ? { name } : { name, domain };
    }),
    aliases,
    deviceAliases: [...site.deviceAliases.entries.aliases.keys()].filter(
      (name) => !draft.get('aliases', name),
    ),
    zones: Object.fromEntries(
      [...draft.entries.zones].map(([name, zone]) => [name, zoneOf(zone, database, aliases)]),
    ),
    configs: lists(draft.entries.configs),
    ...(defaultZone && { defaultZone }),
    ...(database.enhanced && { mode: 'enhanced' }),
    outsideEdits: [...database.outsideEdits, ...additions],
    logins: [...database.logins.values()],
    loggedOut: [...database.loggedOut],
    labels: Object.fromEntries(site.labels),
  };
  const effective = enforcedCopy(capture, database, aliases);
  return effective === undefined ? fabric : { ...fabric, effective };
}

function holdsZoning({ draft, enforced, outsideEdits }: Database): boolean {
  return !draft.isEmpty || draft.entries.aliases.size > 0 || Boolean(enforced) || outsideEdits.length > 0;
}

function namesPort(fabric: ImportedFabric, other: ImportedFabric): boolean {
  const members = new Set([
    ...Object.values(fabric.aliases).flat(),
    ...Object.values(fabric.zones).flatMap((zone) => zone.members),
  ]);
  return other.logins.some(({ wwpn }) => members.has(wwpn));
}

/** Two switches of one fabric show the same database, or one of them shows only ports that the other zones. */
function sameFabric(fabric: ImportedFabric, other: ImportedFabric): boolean {
  if (fabric.vsan !== other.vsan) return false;
  const names = Object.keys(other.zones);
  if (names.length > 0 && !names.every((name) => entryOf(fabric.zones, name))) return false;
  if (names.length === 0)
    return fabric.switches.some(({ name }) => name === other.switches[0]?.name) || namesPort(fabric, other);
  const text = ({ aliases, zones, configs }: ImportedFabric): string =>
    [aliases, mapValues(zones, ({ members }) => members), configs]
      .map((table) =>
        Object.entries(table)
          .map(([name, members]) => `${name} ${[...members].sort()}`)
          .sort(),
      )
      .join('\n');
  return names.length === Object.keys(fabric.zones).length && text(fabric) === text(other);
}

function absorb(fabric: ImportedFabric, other: ImportedFabric): void {
  const switches = new Map(fabric.switches.map((each) => [each.name, each]));
  for (const each of other.switches) switches.set(each.name, { ...switches.get(each.name), ...each });
  const logins = new Map(fabric.logins.map((each) => [each.wwpn, each]));
  for (const each of other.logins) logins.set(each.wwpn, { ...logins.get(each.wwpn), ...each });
  fabric.switches = [...switches.values()];
  fabric.logins = [...logins.values()];
  fabric.aliases = { ...other.aliases, ...fabric.aliases };
}

function summed(
  fabrics: ImportedFabric[],
  part: (fabric: ImportedFabric) => [string, string[]][],
): Record<string, string[]> {
  const [only] = fabrics;
  if (only && fabrics.length === 1) return Object.fromEntries(part(only));
  const all = new Map<string, string[]>();
  for (const fabric of fabrics) {
    for (const [name, members] of part(fabric)) {
      const clashes = all.has(name) && all.get(name)?.join() !== members.join();
      all.set(clashes ? `${name}@${fabric.name}` : name, members);
    }
  }
  return Object.fromEntries(all);
}

export function finish(capture: Capture, format: ZoningDialect): ZoningImport {
  const databases = capture.sites.flatMap((site) => {
    capture.site = site;
    const zoned = [...site.databases.values()].some(holdsZoning);
    const aliased = site.deviceAliases.entries.aliases.size > 0;
    if (aliased && site.databases.size === 0) capture.database();
    return [...site.databases.values()].filter(
      (each) =>
        holdsZoning(each) ||
        each.logins.size > 0 ||
        (!zoned && (aliased || each.complete || each.enforced === null || each.defaultZone)),
    );
  });
  if (databases.reduce((sum, { site }) => sum + site.deviceAliases.entries.aliases.size, 0) > MOST_MEMBERS)
    capture.refuse(`the limit is ${grouped(MOST_MEMBERS)} device aliases, counted once for each VSAN`);
  const fabrics: ImportedFabric[] = [];
  const zonedFirst = [...databases.filter(holdsZoning), ...databases.filter((each) => !holdsZoning(each))];
  for (const database of zonedFirst) {
    const fabric = fabricOf(capture, database, format);
    const twin = fabrics.find((each) => sameFabric(each, fabric));
    if (twin) absorb(twin, fabric);
    else fabrics.push(fabric);
  }
  const warnings = capture.warnings.list();
  if (fabrics.length === 0) {
    const [first] = warnings;
    const cause = first
      ? `; line ${first.line}: ${first.message}`
      : '; capture cfgshow, or show running-config';
    capture.refuse(
      `it looks like ${format === 'fos' ? 'Fabric OS' : 'NX-OS'} text, but holds no zoning${cause}`,
    );
  }
  return {
    kind: 'zoning',
    format,
    aliases: summed(fabrics, ({ aliases }) => Object.entries(aliases)),
    zones: summed(fabrics, ({ zones }) =>
      Object.entries(zones).map(([name, { members }]) => [name, members]),
    ),
    configs: summed(fabrics, ({ configs }) => Object.entries(configs)),
    active: [...new Set(fabrics.flatMap(({ effective }) => effective?.config ?? []))],
    fabrics,
    warnings,
  };
}
