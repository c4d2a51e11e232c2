// Zoning as configuration commands: the running configuration, and the commands for a change.
import { aliasingAt } from '../../../fabric/device-aliases.ts';
import type { Zone } from '../../../lab/fields.ts';
import {
  allMembers,
  type DefinedZoning,
  type EffectiveZoning,
  editsBetween,
  entryOf,
  ZONE_TABLES,
  type ZoneDatabase,
  type ZoneTable,
  zoneParts,
} from '../../../lab/zone-database.ts';
import type { World } from '../../../runtime/world.ts';
import type { Place } from '../../dialect.ts';
import { missingFrom } from '../../zoning/zone-edits.ts';
import { switchVsans } from '../settings.ts';
import { inForce, KINDS } from './database.ts';
import { deviceAliasLines } from './device-alias.ts';
import { MemberWords } from './members.ts';

export function activeTables(effective: EffectiveZoning | null): DefinedZoning {
  const configs = effective ? { [effective.config]: Object.keys(effective.zones) } : {};
  return { aliases: {}, zones: effective?.zones ?? {}, configs };
}

export function heading(table: ZoneTable, name: string, vsan: number): string {
  return `${KINDS[table].word} name ${name} vsan ${vsan}`;
}

export function isSmart({ smartZoning, defined }: ZoneDatabase): boolean {
  return (
    smartZoning ??
    Object.values(defined.zones).some(
      (zone) => zoneParts(zone).smart || zoneParts(zone).principals.length > 0,
    )
  );
}

export interface EntryChange {
  table: ZoneTable;
  name: string;
  kind: 'created' | 'changed' | 'deleted';
  /** What follows `member`. */
  added: string[];
  removed: string[];
}

export function changesBetween(
  world: World,
  database: ZoneDatabase,
  before: DefinedZoning,
  after: DefinedZoning,
): EntryChange[] {
  const edits = editsBetween(before, after);
  const [old, next] = [before, after].map((defined) => new MemberWords(world, { ...database, defined }));
  return ZONE_TABLES.flatMap((table) =>
    Object.entries<Zone | null>(edits[table] ?? {}).map(([name, zone]): EntryChange => {
      const held = entryOf<Zone>(before[table], name);
      const typed = (words: MemberWords | undefined, entry: Zone): string[] =>
        table === 'configs'
          ? allMembers(entry)
          : (words?.members(entry) ?? []).map((each) => each.words + each.tag);
      const [was, is] = [typed(old, held ?? []), typed(next, zone ?? [])];
      const kind = !zone ? 'deleted' : held ? 'changed' : 'created';
      return { table, name, kind, added: missingFrom(is, was), removed: missingFrom(was, is) };
    }),
  );
}

function tableLines(words: MemberWords, tables: DefinedZoning, vsan: number): string[] {
  const memberLines = (zone: Zone): string[] =>
    words.members(zone).flatMap((member) => {
      const alias = words.deviceAlias(member.text);
      return [`    member ${member.words}${member.tag}`, ...(alias ? [`!               [${alias}]`] : [])];
    });
  return ZONE_TABLES.flatMap((table) =>
    Object.entries<Zone>(tables[table]).flatMap(([name, entry]) => [
      heading(table, name, vsan),
      ...(table === 'configs' ? allMembers(entry).map((zone) => `    member ${zone}`) : memberLines(entry)),
      '',
    ]),
  );
}

function settingLines(database: ZoneDatabase, vsan: number): string[] {
  return [
    database.mode === 'enhanced' && 'zone mode enhanced',
    isSmart(database) && 'zone smart-zoning enable',
    database.defaultZone === 'allow' && 'zone default-zone permit',
    database.distributeFull && 'zoneset distribute full',
  ].flatMap((line) => (line ? `${line} vsan ${vsan}` : []));
}

function vsanLines(place: Place, vsan: number): string[] {
  const database = inForce(place, vsan);
  const { effective, defined } = database;
  const words = new MemberWords(place.world, database);
  const full = tableLines(words, defined, vsan);
  const active = effective && [
    `!Active Zone Database Section for vsan ${vsan}`,
    ...tableLines(words, activeTables(effective), vsan),
    `zoneset activate name ${effective.config} vsan ${vsan}`,
    `do clear zone database vsan ${vsan}`,
  ];
  return [
    ...settingLines(database, vsan),
    ...(active ?? []),
    ...(full.length > 0 ? [`!Full Zone Database Section for vsan ${vsan}`, ...full] : []),
    ...(database.mode === 'enhanced' ? [`zone commit vsan ${vsan}`] : []),
  ];
}

export function zoneConfigLines(place: Place, vsans: number[]): string[] {
  return vsans.flatMap((vsan) => vsanLines(place, vsan));
}

/** The device-alias and zone sections. Nothing that is pending is in them. */
export function zoningConfigLines(place: Place): string[] {
  const { world, device } = place;
  if (!world.isFullSwitch(device)) return [];
  const { deviceAliases, deviceAliasMode } = aliasingAt(world, device.name);
  const entries = deviceAliasLines(world, deviceAliases).map((line) => `  ${line}`);
  const aliases = [
    ...(deviceAliasMode === 'basic' ? ['no device-alias mode enhanced'] : []),
    ...(entries.length > 0 ? ['device-alias database', ...entries, ''] : []),
  ];
  return [
    ...aliases,
    ...(aliases.length > 0 ? ['device-alias commit', ''] : []),
    ...zoneConfigLines(place, switchVsans(place)),
  ];
}
