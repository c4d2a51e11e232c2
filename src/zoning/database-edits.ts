import type { ActionOf } from '../../engine/lab/actions.ts';
import type { Zone } from '../../engine/lab/fields.ts';
import { allMembers, type DefinedZoning, mapMembers, zoneParts } from '../../engine/lab/zone-database.ts';

export type Table = keyof DefinedZoning;
export type ZoningPatch = Pick<ActionOf<'edit-zoning'>, Table>;

export function withEntry<T extends Table>(
  defined: DefinedZoning,
  table: T,
  name: string,
  value: DefinedZoning[T][string],
): DefinedZoning {
  return { ...defined, [table]: { ...defined[table], [name]: value } };
}

function mapValues<T>(record: Record<string, T>, change: (value: T) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/** Gives an entry, and every reference to it, the names in `to`: one to rename it, none to delete it. */
function replaceEntry(defined: DefinedZoning, table: Table, name: string, to: string[]): DefinedZoning {
  const swap = (text: string): string[] => (text === name ? to : [text]);
  const entries = Object.entries(defined[table]).flatMap(([key, value]) =>
    swap(key).map((newKey) => [newKey, value]),
  );
  const next: DefinedZoning = { ...defined, [table]: Object.fromEntries(entries) };
  if (table === 'aliases') next.zones = mapValues(next.zones, (zone) => mapMembers(zone, swap));
  if (table === 'zones') next.configs = mapValues(next.configs, (zones) => zones.flatMap(swap));
  return next;
}

export function renameEntry(defined: DefinedZoning, table: Table, name: string, to: string): DefinedZoning {
  return replaceEntry(defined, table, name, [to]);
}

export function deleteEntry(defined: DefinedZoning, table: Table, name: string): DefinedZoning {
  return replaceEntry(defined, table, name, []);
}

/** The zones that hold an alias, or the configurations that hold a zone. */
export function usersOf(defined: DefinedZoning, table: Table, name: string): string[] {
  if (table === 'configs') return [];
  return Object.entries(table === 'aliases' ? defined.zones : defined.configs)
    .filter(([, value]) => allMembers(value).includes(name))
    .map(([user]) => user);
}

/** The order of members means nothing to a switch. */
export function sameEntry(a: Zone | undefined, b: Zone | undefined): boolean {
  if (!a || !b) return a === b;
  const key = (entry: Zone): string => {
    const { members, principals, smart, roles = {} } = zoneParts(entry);
    return JSON.stringify([members.toSorted(), principals.toSorted(), smart, Object.entries(roles).sort()]);
  };
  return a === b || key(a) === key(b);
}

function changedEntries<T extends Zone>(
  before: Record<string, T>,
  after: Record<string, T>,
): Record<string, T | null> {
  const names = [...new Set([...Object.keys(before), ...Object.keys(after)])];
  const changed = names.filter((name) => !sameEntry(before[name], after[name]));
  return Object.fromEntries(changed.map((name) => [name, after[name] ?? null]));
}

/** The fields of the one `edit-zoning` action that turns one database into another. */
export function patchBetween(before: DefinedZoning, after: DefinedZoning): ZoningPatch {
  const tables = {
    aliases: changedEntries(before.aliases, after.aliases),
    zones: changedEntries(before.zones, after.zones),
    configs: changedEntries(before.configs, after.configs),
  };
  return Object.fromEntries(Object.entries(tables).filter(([, table]) => Object.keys(table).length > 0));
}

export function countEdits(patch: ZoningPatch): number {
  return Object.values(patch).reduce((sum, table) => sum + Object.keys(table).length, 0);
}
