// The Fabric OS commands for what the zoning panel does.
import { consoleOf } from '../../../catalog/consoles.ts';
import { databaseAt, editsOf, type ZoningAction } from '../../../fabric/zoning.ts';
import type { Action } from '../../../lab/actions.ts';
import type { Zone } from '../../../lab/fields.ts';
import {
  allMembers,
  entryOf,
  ZONE_TABLES,
  type ZoneDatabase,
  type ZoneTable,
  zoneParts,
} from '../../../lab/zone-database.ts';
import type { World } from '../../../runtime/world.ts';
import type { Equivalent } from '../../dialect.ts';
import { isZoningAction, missingFrom } from '../../zoning/zone-edits.ts';
import { shownZone } from '../../zoning/zone-members.ts';
import { KINDS } from './objects.ts';

const SAVE = 'cfgsave -f';

function line(
  command: string,
  name: string,
  members: string[],
  principals: string[],
  peer: boolean,
): string[] {
  if (members.length + principals.length === 0) return [];
  if (!peer) return [`${command} "${name}", "${members.join('; ')}"`];
  const option = (word: string, list: string[]): string =>
    list.length > 0 ? ` ${word} "${list.join('; ')}"` : '';
  return [`${command} --peerzone "${name}"${option('-principal', principals)}${option('-members', members)}`];
}

/** Adding comes first, because an entry goes with its last member. */
function entryLines(table: ZoneTable, name: string, before: Zone, after: Zone): string[] {
  const { word } = KINDS[table];
  const [old, next] = [zoneParts(before), zoneParts(after)];
  const peer = next.principals.length > 0;
  const held = allMembers(before).length > 0;
  const deletion = held ? [`${word}delete "${name}"`] : [];
  if (allMembers(after).length === 0) return deletion;
  const changesSides =
    old.principals.length > 0 !== peer ||
    old.members.some((member) => next.principals.includes(member)) ||
    old.principals.some((member) => next.members.includes(member));
  if (!held || changesSides)
    return [...deletion, ...line(`${word}create`, name, next.members, next.principals, peer)];
  return [
    ...line(
      `${word}add`,
      name,
      missingFrom(next.members, old.members),
      missingFrom(next.principals, old.principals),
      peer,
    ),
    ...line(
      `${word}remove`,
      name,
      missingFrom(old.members, next.members),
      missingFrom(old.principals, next.principals),
      peer,
    ),
  ];
}

function linesFor(world: World, database: ZoneDatabase, action: ZoningAction): string[] {
  switch (action.do) {
    case 'edit-zoning': {
      const edits = editsOf(database, action);
      const lines = ZONE_TABLES.flatMap((table) =>
        Object.entries<Zone | null>(edits[table] ?? {}).flatMap(([name, zone]) => {
          const before = entryOf<Zone>(database.defined[table], name) ?? [];
          const note =
            zone && zoneParts(zone).smart ? [`# Fabric OS has no smart zones: make ${name} a peer zone`] : [];
          return [
            ...note,
            ...entryLines(table, name, shownZone(world, before), shownZone(world, zone ?? [])),
          ];
        }),
      );
      return action.save ? [...lines, SAVE] : lines;
    }
    case 'activate-zoning':
      return action.staged ? [] : [`cfgenable "${action.config}" -f`];
    case 'deactivate-zoning':
      return action.staged ? [] : ['cfgdisable -f'];
    case 'save-zoning':
      return [SAVE];
    case 'revert-zoning':
      return ['cfgtransabort'];
    case 'set-default-zone':
      return [
        `defzone --${action.access === 'allow' ? 'all' : 'no'}access -f`,
        ...(action.staged ? [] : [SAVE]),
      ];
  }
}

export function zoningEquivalents(world: World, action: Action): Equivalent[] {
  if (!isZoningAction(action)) return [];
  const model = world.state.devices.get(action.switch)?.model;
  if (!model || consoleOf(model) !== 'fos') return [];
  const database = databaseAt(world, action.switch);
  const lines = linesFor(world, database, action);
  return lines.length > 0 ? [{ device: database.transaction?.switch ?? action.switch, lines }] : [];
}
