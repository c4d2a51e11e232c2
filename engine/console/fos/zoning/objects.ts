// Making and changing aliases, zones and configurations.
import type { Zone } from '../../../lab/fields.ts';
import {
  allMembers,
  entryOf,
  mapMembers,
  type ZoneTable,
  type ZoningEdits,
  zoneFrom,
  zoneParts,
} from '../../../lab/zone-database.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { editing, missingFrom, referenceEdits, renameEdits } from '../../zoning/zone-edits.ts';
import { remainderOf, shownZone } from '../../zoning/zone-members.ts';
import { checkNewName, edit, readMembers, tableHolding, toChange } from './database.ts';

export const KINDS = {
  aliases: { word: 'ali', label: 'alias', noun: 'an alias', slot: 'alias-name', members: 'alias-member' },
  zones: { word: 'zone', label: 'zone', noun: 'a zone', slot: 'zone-name', members: 'zone-member' },
  configs: { word: 'cfg', label: 'cfg', noun: 'a configuration', slot: 'cfg-name', members: 'zone-name' },
} as const;

interface Lists {
  members: string[];
  principals: string[];
}
type Change = (shell: Shell, table: ZoneTable, name: string, lists: Lists, peer: boolean) => void;

function existing(shell: Shell, table: ZoneTable, name: string): Zone {
  return entryOf<Zone>(toChange(shell).defined[table], name) ?? shell.fail(`'${name}' not found`);
}

function put(shell: Shell, table: ZoneTable, name: string, value: Zone | null): void {
  edit(shell, { [table]: { [name]: value } });
}

function checkKind(shell: Shell, name: string, zone: Zone, peer: boolean): void {
  if (zoneParts(zone).principals.length > 0 === peer) return;
  shell.fail(
    peer ? `Error: '${name}' is not a peer zone` : `Error: '${name}' is a peer zone; use --peerzone`,
  );
}

const create: Change = (shell, table, name, lists) => {
  const { defined } = toChange(shell);
  // The zoning panel can leave an entry empty, and a real switch would not hold that one at all.
  const old = entryOf<Zone>(defined[table], name);
  if (!old || allMembers(old).length > 0) checkNewName(shell, defined, name);
  const twice = lists.members.find((member) => lists.principals.includes(member));
  if (twice !== undefined) shell.fail(`Error: '${twice}' cannot be both a principal and a peer member`);
  put(shell, table, name, zoneFrom({ ...lists, smart: false }));
};

const add: Change = (shell, table, name, { members, principals }, peer) => {
  const zone = existing(shell, table, name);
  checkKind(shell, name, zone, peer);
  const old = zoneParts(zone);
  const present = table === 'configs' ? old.members : allMembers(shownZone(shell.world, zone));
  const twice =
    [...principals, ...members].find((member) => present.includes(member)) ??
    members.find((member) => principals.includes(member));
  if (twice !== undefined) shell.fail(`'${name}' already contains '${twice}'`);
  if (table === 'configs') return edit(shell, { addZones: { [name]: members } });
  const lists = { members: [...old.members, ...members], principals: [...old.principals, ...principals] };
  put(shell, table, name, zoneFrom({ ...old, ...lists }));
};

/** Removing the last member deletes the entry. */
const remove: Change = (shell, table, name, { members, principals }, peer) => {
  const zone = existing(shell, table, name);
  checkKind(shell, name, zone, peer);
  const shown = zoneParts(shownZone(shell.world, zone));
  const [absent] = [...missingFrom(members, shown.members), ...missingFrom(principals, shown.principals)];
  if (absent !== undefined) shell.fail(`'${absent}' is not in '${name}'`);
  const removed = new Set([...members, ...principals]);
  const rest = mapMembers(zone, (member) => remainderOf(shell.world, member, removed));
  const empty = allMembers(rest).length === 0;
  if (peer && !empty && zoneParts(rest).principals.length === 0)
    shell.fail(`Error: peer zone '${name}' needs at least one principal member`);
  put(shell, table, name, empty ? null : rest);
};

function commandsFor(table: ZoneTable): Command[] {
  const { word, noun, slot, members } = KINDS[table];
  const listed = (verb: string, name: string, help: string, change: Change): Command => ({
    syntax: `${word}${verb} <name:${name}> <members:${members}...>`,
    help,
    run(shell, args) {
      const lists = { members: readMembers(shell, args.all('members'), table), principals: [] };
      change(shell, table, args.get('name'), lists, false);
    },
  });
  return [
    listed('create', 'new-zoning-name', `Defines ${noun}.`, create),
    listed('add', slot, `Adds members to ${noun}.`, add),
    listed('remove', slot, `Removes members from ${noun}, and deletes it with the last.`, remove),
    {
      syntax: `${word}delete <name:${slot}>`,
      help: `Deletes ${noun}. Whatever names it still does.`,
      run(shell, args) {
        existing(shell, table, args.get('name'));
        put(shell, table, args.get('name'), null);
      },
    },
  ];
}

function peerCommand(syntax: string, help: string, change: Change): Command {
  return {
    syntax,
    help,
    run(shell, args) {
      const [principals = [], members = []] = ['principals', 'members'].map((slot) =>
        readMembers(shell, args.all(slot), 'zones'),
      );
      if (principals.length + members.length === 0) shell.fail('Error: give -principal, -members or both');
      change(shell, 'zones', args.get('name'), { members, principals }, true);
    },
  };
}

function objectCommand(
  syntax: string,
  help: string,
  edits: (shell: Shell, args: Args, table: ZoneTable) => ZoningEdits,
): Command {
  return {
    syntax,
    help,
    run(shell, args) {
      const { defined } = toChange(shell);
      const table = tableHolding(defined, args.get('name')) ?? shell.fail(`'${args.get('name')}' not found`);
      if (args.find('new') !== undefined) checkNewName(shell, defined, args.get('new'));
      edit(shell, edits(shell, args, table));
    },
  };
}

/** Swaps a member wherever an alias or zone holds it. */
function swapMember(shell: Shell, old: string, to: string[]): ZoningEdits {
  const { defined } = toChange(shell);
  const removed = new Set([old]);
  const swap = (member: string): string[] => {
    const rest = remainderOf(shell.world, member, removed);
    return rest[0] === member ? rest : [...rest, ...to];
  };
  const inTable = (table: Record<string, Zone>): Record<string, Zone> =>
    Object.fromEntries(
      Object.entries(table)
        .filter(([, zone]) => allMembers(shownZone(shell.world, zone)).includes(old))
        .map(([name, zone]) => [name, mapMembers(zone, swap)]),
    );
  const [aliases, zones] = [inTable(defined.aliases) as Record<string, string[]>, inTable(defined.zones)];
  if (Object.keys({ ...aliases, ...zones }).length === 0) shell.fail(`'${old}' not found`);
  const orphaned = Object.keys(zones).find(
    (name) => zoneParts(defined.zones[name] ?? []).principals.length > 0 && Array.isArray(zones[name]),
  );
  if (orphaned !== undefined)
    shell.fail(`Error: peer zone '${orphaned}' needs at least one principal member`);
  return { aliases, zones };
}

function expunge(shell: Shell, args: Args): void {
  const { defined } = toChange(shell);
  const name = args.get('name');
  const table = tableHolding(defined, name);
  const used =
    table === 'aliases' && Object.values(defined.zones).some((zone) => allMembers(zone).includes(name));
  const edits =
    table && !used
      ? referenceEdits(defined, table, name, [])
      : swapMember(shell, readMembers(shell, [name], 'zones')[0] ?? name, []);
  edit(shell, table ? { ...edits, [table]: { [name]: null } } : edits);
}

const PRINCIPALS = '-principal <principals:zone-member...>';
const PEERS = '[-members <members:zone-member...>]';

export const objectCommands: Command[] = [
  ...commandsFor('aliases'),
  ...commandsFor('zones'),
  peerCommand(
    `zonecreate --peerzone <name:new-zoning-name> ${PRINCIPALS} ${PEERS}`,
    'Defines a peer zone, in which only principals and peers talk to each other.',
    create,
  ),
  peerCommand(
    `zoneadd --peerzone <name:zone-name> [${PRINCIPALS}] ${PEERS}`,
    'Adds members to a peer zone.',
    add,
  ),
  peerCommand(
    `zoneremove --peerzone <name:zone-name> [${PRINCIPALS}] ${PEERS}`,
    'Removes members from a peer zone.',
    remove,
  ),
  ...commandsFor('configs'),
  objectCommand(
    'zoneobjectrename <name:zoning-object> <new:new-zoning-name>',
    'Renames an alias, zone or configuration, wherever it is named.',
    (shell, args, table) => renameEdits(toChange(shell).defined, table, args.get('name'), args.get('new')),
  ),
  objectCommand(
    'zoneobjectcopy <name:zoning-object> <new:new-zoning-name>',
    'Copies an alias, zone or configuration.',
    (shell, args, table) => ({ [table]: { [args.get('new')]: existing(shell, table, args.get('name')) } }),
  ),
  {
    syntax: 'zoneobjectexpunge <name:zoning-object>',
    help: 'Deletes an object or member, and removes it from all that name it.',
    run: expunge,
  },
  {
    syntax: 'zoneobjectreplace <old:alias-member> <new:alias-member>',
    help: 'Replaces a WWN or domain,index in every alias and zone, as after swapping an HBA.',
    run(shell: Shell, args: Args) {
      const [old = ''] = readMembers(shell, [args.get('old')], 'aliases');
      edit(shell, swapMember(shell, old, readMembers(shell, [args.get('new')], 'aliases')));
    },
  },
].map(editing);
