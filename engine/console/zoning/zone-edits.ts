// What the zoning commands of both switch families have in common.
import type { ZoningAction } from '../../fabric/zoning.ts';
import type { Action } from '../../lab/actions.ts';
import {
  allMembers,
  type DefinedZoning,
  entryOf,
  mapMembers,
  type ZoneTable,
  type ZoningEdits,
} from '../../lab/zone-database.ts';
import { ZONING_ACTION_FIELDS } from '../../lab/zoning-schema.ts';
import type { Command } from '../dialect.ts';

/** Switches that list no database get theirs by merging, which is over by then. */
const FIRST_MERGES_MS = 50;

/** A command that only edits the database, so that a script of thousands need not wait between them. */
export function editing(command: Command): Command {
  return {
    ...command,
    immediate: true,
    run(shell, args) {
      const waitMs = FIRST_MERGES_MS - shell.world.nowUs / 1000;
      if (waitMs > 0) shell.again(waitMs, null);
      else command.run(shell, args);
    },
  };
}

/** Puts the names in `to` wherever zones and configurations name an alias or zone. */
export function referenceEdits(
  defined: DefinedZoning,
  table: ZoneTable,
  name: string,
  to: string[],
): ZoningEdits {
  if (table === 'configs') return {};
  const holders = table === 'aliases' ? 'zones' : 'configs';
  const changes = Object.entries(defined[holders])
    .filter(([, holder]) => allMembers(holder).includes(name))
    .map(([holder, value]) => [holder, mapMembers(value, (member) => (member === name ? to : [member]))]);
  return { [holders]: Object.fromEntries(changes) };
}

export function renameEdits(defined: DefinedZoning, table: ZoneTable, from: string, to: string): ZoningEdits {
  const moved = { [to]: entryOf(defined[table], from), [from]: null };
  return { ...referenceEdits(defined, table, from, [to]), [table]: moved };
}

export function clearingEdits(defined: DefinedZoning): ZoningEdits {
  const cleared = (table: object): Record<string, null> =>
    Object.fromEntries(Object.keys(table).map((name) => [name, null]));
  return {
    aliases: cleared(defined.aliases),
    zones: cleared(defined.zones),
    configs: cleared(defined.configs),
  };
}

export function missingFrom(list: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others);
  return list.filter((each) => !known.has(each));
}

export function isZoningAction(action: Action): action is ZoningAction {
  return Object.hasOwn(ZONING_ACTION_FIELDS, action.do);
}
