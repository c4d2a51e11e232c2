// cfgshow and its relatives.

import { shownMember } from '../../../fabric/member-wwpns.ts';
import type { Zone } from '../../../lab/fields.ts';
import { DEFAULT_VSAN } from '../../../lab/schema.ts';
import { namesAlias } from '../../../lab/zone-access.ts';
import {
  allMembers,
  type DefinedZoning,
  editsBetween,
  entryOf,
  type ZoneDatabase,
  type ZoneTable,
  zoneParts,
} from '../../../lab/zone-database.ts';
import type { World } from '../../../runtime/world.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { hex } from '../../layout.ts';
import { missingFrom } from '../../zoning/zone-edits.ts';
import { loggedIn, portsByMember, shownZone } from '../../zoning/zone-members.ts';
import { toRead } from './database.ts';
import { KINDS } from './objects.ts';

const SHOWN_TABLES: ZoneTable[] = ['configs', 'zones', 'aliases'];
/** What fits between two tabs and column 80. */
const MEMBER_COLUMNS = 62;
const TAB_COLUMNS = 8;

type Mark = (member: string) => string;
const UNMARKED: Mark = (member) => member;

function sorted(table: Record<string, Zone>): [string, Zone][] {
  return Object.entries(table).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** A peer zone leads with a property member, whose end counts the principal WWNs. */
function propertyMember(world: World, aliases: DefinedZoning['aliases'], principals: string[]): string {
  const resolved = principals.flatMap((each) => entryOf(aliases, each) ?? each);
  const count = new Set(resolved.flatMap((each) => shownMember(world, each))).size;
  return `00:02:00:00:00:03:${hex(count >> 8, 2)}:${hex(count & 0xff, 2)}`;
}

function memberTexts(world: World, aliases: DefinedZoning['aliases'], zone: Zone, mark: Mark): string[] {
  const { members, principals } = zoneParts(shownZone(world, zone));
  const property = principals.length > 0 ? [propertyMember(world, aliases, principals)] : [];
  return [...property, ...[...principals, ...members].map(mark)];
}

function wrapped(members: string[]): string[] {
  const rows: string[] = [];
  for (const [at, member] of members.entries()) {
    const text = at < members.length - 1 ? `${member}; ` : member;
    const last = rows.at(-1);
    if (last !== undefined && last.length + text.length <= MEMBER_COLUMNS)
      rows[rows.length - 1] = last + text;
    else rows.push(text);
  }
  return rows;
}

/** A name that fills its tab stop pushes the members to the next line. */
function entryLines(label: string, name: string, rows: string[]): string[] {
  const beside = name.length < TAB_COLUMNS ? 1 : 0;
  return [
    ` ${label}:\t${name}\t${rows.slice(0, beside).join('')}`,
    ...rows.slice(beside).map((row) => `\t\t${row}`),
  ];
}

function tableLines(
  world: World,
  defined: DefinedZoning,
  table: ZoneTable,
  fits: (name: string, zone: Zone) => boolean,
  mark = UNMARKED,
): string[] {
  return sorted(defined[table])
    .filter(([name, zone]) => fits(name, zone))
    .flatMap(([name, zone]) => {
      const members =
        table === 'configs' ? allMembers(zone) : memberTexts(world, defined.aliases, zone, mark);
      return entryLines(KINDS[table].label, name, wrapped(members));
    });
}

function effectiveLines(world: World, { effective, defaultZone }: ZoneDatabase, mark = UNMARKED): string[] {
  const none =
    defaultZone === 'deny' ? 'No Effective configuration: (No Access)' : 'no configuration in effect';
  if (!effective) return ['Effective configuration:', ` ${none}`];
  return [
    'Effective configuration:',
    ` cfg:\t${effective.config}\t`,
    ...sorted(effective.zones).flatMap(([name, zone]) =>
      entryLines('zone', name, memberTexts(world, {}, zone, mark)),
    ),
  ];
}

function wholeDatabase(world: World, database: ZoneDatabase, mark = UNMARKED): string[] {
  const defined = SHOWN_TABLES.flatMap((table) =>
    tableLines(world, database.defined, table, () => true, mark),
  );
  return [
    'Defined configuration:',
    ...(defined.length > 0 ? defined : [' no configuration defined']),
    '',
    ...effectiveLines(world, database, mark),
    '',
  ];
}

/** `*`, `?` and `[a-z]`, matched a position at a time so that no pattern takes long. */
function matcher(pattern: string, ignoreCase: boolean): (name: string) => boolean {
  const fold = (text: string): string => (ignoreCase ? text.toLowerCase() : text);
  const parts = fold(pattern).match(/\[[^[\]]+\]|\*+|./g) ?? [];
  const takes = (part: string, char: string): boolean => {
    if (part.length === 1) return part === '?' || part === char;
    return (part.slice(1, -1).match(/.-.|./g) ?? []).some(
      (span) => char >= span.charAt(0) && char <= span.slice(-1),
    );
  };
  return (name) => {
    const text = fold(name);
    let ends = [0];
    for (const part of parts) {
      const [first] = ends;
      if (first === undefined) return false;
      ends = part.startsWith('*')
        ? Array.from({ length: text.length - first + 1 }, (_, at) => first + at)
        : ends.filter((at) => at < text.length && takes(part, text.charAt(at))).map((at) => at + 1);
    }
    return ends.includes(text.length);
  };
}

function showMatching(shell: Shell, args: Args, table: ZoneTable, mark = UNMARKED): void {
  const database = toRead(shell);
  const pattern = args.find('pattern');
  if (pattern === undefined) {
    shell.print(wholeDatabase(shell.world, database, mark));
    return;
  }
  const matches = matcher(pattern, args.has('--ic'));
  const fits = (name: string, zone: Zone): boolean =>
    args.has('--alias')
      ? allMembers(zone).some((member) => namesAlias(member) && matches(member))
      : matches(name);
  const lines = tableLines(shell.world, database.defined, table, fits, mark);
  shell.print(lines.length > 0 ? lines : shell.fail(`${pattern} does not exist.`));
}

function validate(shell: Shell, args: Args): void {
  const { aliases } = toRead(shell).defined;
  const online = portsByMember(shell.world, loggedIn(shell.world, shell.device.name, DEFAULT_VSAN));
  const isOnline = (member: string): boolean =>
    shownMember(shell.world, member).some((each) => online.has(each));
  showMatching(shell, args, 'zones', (member) => {
    if (!namesAlias(member)) return isOnline(member) ? member : `${member}*`;
    const held = entryOf(aliases, member);
    return held ? (held.every(isOnline) ? member : `${member}*`) : `${member}~`;
  });
  shell.print([
    '------------------------------------',
    '~ - Invalid configuration',
    '* - Member does not exist',
  ]);
}

function showPeerZones(shell: Shell): void {
  const { world } = shell;
  const { defined, effective } = toRead(shell);
  const peerLines = (zones: Record<string, Zone>): string[] =>
    sorted(zones).flatMap(([name, zone]) => {
      const { members, principals } = zoneParts(shownZone(world, zone));
      if (principals.length === 0) return [];
      return [
        ` zone:\t${name}\t`,
        `   Property Member: ${propertyMember(world, defined.aliases, principals)}`,
        '   Created by: User',
        '   Principal Member(s):',
        ...principals.map((member) => `\t\t${member}`),
        '   Peer Member(s):',
        ...members.map((member) => `\t\t${member}`),
      ];
    });
  const enforced = peerLines(effective?.zones ?? {});
  const count = enforced.filter((line) => line.startsWith(' zone:')).length;
  shell.print(['Defined configuration:', ...peerLines(defined.zones), '', 'Effective configuration:']);
  shell.print([...enforced, '', `${count} Peer Zones in Eff Cfg`]);
}

function showDifferences(shell: Shell): void {
  const { saved, defined } = toRead(shell);
  const edits = editsBetween(saved, defined);
  const lines = SHOWN_TABLES.flatMap((table) =>
    Object.entries<Zone | null>(edits[table] ?? {}).flatMap(([name, zone]) => {
      const old = entryOf<Zone>(saved[table], name);
      const [before = [], after = []] = [old, zone].map((each) =>
        allMembers(shownZone(shell.world, each ?? [])),
      );
      const added = new Set(missingFrom(after, before));
      const members = [
        ...after.map((member) => (added.has(member) ? `+${member}` : member)),
        ...missingFrom(before, after).map((member) => `-${member}`),
      ];
      const [head = '', ...rest] = entryLines(KINDS[table].label, name, wrapped(members));
      return [(old && zone ? '*' : zone ? '+' : '-') + head.slice(1), ...rest];
    }),
  );
  shell.print(lines.length > 0 ? lines : 'There are no changes in the transaction');
}

const matching = (table: ZoneTable, help: string): Command => ({
  syntax: `${KINDS[table].word}show [--ic] [<pattern:${KINDS[table].slot}>]`,
  help,
  run: (shell, args) => showMatching(shell, args, table),
});

export const showCommands: Command[] = [
  matching(
    'configs',
    'Shows the whole zone database, or the configurations that match a pattern such as prod*.',
  ),
  matching('zones', 'Shows the whole zone database, or the zones that match a pattern.'),
  matching('aliases', 'Shows the whole zone database, or the aliases that match a pattern.'),
  {
    syntax: 'cfgactvshow',
    help: 'Shows the zones that are enforced.',
    run: (shell) => shell.print(['', ...effectiveLines(shell.world, toRead(shell)), '']),
  },
  {
    syntax: '{zoneshow|zone} --validate [<pattern:zone-name>]',
    help: 'Marks members that are not logged in with *, and undefined aliases with ~.',
    run: validate,
  },
  {
    syntax: 'zoneshow --peerzone {all|user}',
    help: 'Shows the peer zones, with principals and peers apart.',
    run: showPeerZones,
  },
  {
    syntax: 'zoneshow --alias <pattern:alias-name> [--ic]',
    help: 'Shows the zones that hold an alias.',
    run: (shell, args) => showMatching(shell, args, 'zones'),
  },
  {
    syntax: '{cfgshow|zoneshow} --transdiffsonly',
    help: 'Shows what the open transaction changes.',
    run: showDifferences,
  },
];
