// show zone, show zoneset and show fcalias.

import { databaseAt } from '../../../fabric/zoning.ts';
import type { Zone } from '../../../lab/fields.ts';
import { canonicalMember } from '../../../lab/zone-access.ts';
import {
  allMembers,
  type DefinedZoning,
  entryOf,
  type ZoneDatabase,
  type ZoneTable,
} from '../../../lab/zone-database.ts';
import type { NPort } from '../../../runtime/state.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { loggedIn, portsByMember, shownZone } from '../../zoning/zone-members.ts';
import { activeTables, changesBetween, heading, isSmart } from './config-lines.ts';
import { IN_VSAN, inForce, KINDS, NOTHING_PENDING, vsanIn, vsansIn } from './database.ts';
import { type Member, MemberWords } from './members.ts';

/** One VSAN's full, active or pending database, ready to print. */
class Listing {
  private readonly words: MemberWords;
  private readonly online?: Map<string, NPort[]>;
  readonly tables: DefinedZoning;

  constructor(
    private readonly shell: Shell,
    private readonly vsan: number,
    database: ZoneDatabase,
    active: boolean,
  ) {
    this.tables = active ? activeTables(database.effective) : database.defined;
    this.words = new MemberWords(shell.world, { ...database, defined: this.tables });
    if (active) this.online = portsByMember(shell.world, loggedIn(shell.world, shell.device.name, vsan));
  }

  entry(table: ZoneTable, name: string, brief = false, indent = ''): string[] {
    const entry = entryOf<Zone>(this.tables[table], name) ?? [];
    const inner = `${indent}  `;
    const zoneLines = (zone: string): string[] =>
      brief ? [`${inner}zone ${zone}`] : [...this.entry('zones', zone, false, inner), ''];
    const body =
      table === 'configs'
        ? allMembers(entry).flatMap(zoneLines)
        : this.words.members(entry).flatMap((member) => this.member(member, indent));
    return [indent + heading(table, name, this.vsan), ...withoutLastBlank(body)];
  }

  /** A star marks a member that is logged in. */
  private member({ text, words, tag }: Member, indent: string): string[] {
    if (Object.hasOwn(this.tables.aliases, text)) {
      const [head, ...rest] = this.entry('aliases', text, false, `${indent}  `);
      return [head + tag, ...rest];
    }
    const wwpn = this.online && this.words.wwpn(text);
    const alias = this.words.deviceAlias(wwpn ?? text);
    const [shown, hint] = [wwpn ? `pwwn ${wwpn}` : words, alias ? ` [${alias}]` : ''];
    const ports = this.online?.get(text) ?? [];
    if (ports.length === 0) return [`${indent}  ${shown}${hint}${tag}`];
    const how = text.startsWith('fcid ') ? '' : ` [${shown}]`;
    return ports.map(({ login }) => `${indent}* fcid 0x${login?.fcid}${how}${hint}${tag}`);
  }

  /** The entries that hold a member, by whatever name, or through an fcalias. */
  holders(member: string): string[] {
    const wanted = this.words.wwpn(member) ?? member;
    const holds = (entry: Zone): boolean =>
      allMembers(shownZone(this.shell.world, entry)).some(
        (each) => (this.words.wwpn(each) ?? each) === wanted || (aliases.has(each) && each !== member),
      );
    const aliases = new Set<string>();
    for (const [name, entry] of Object.entries(this.tables.aliases)) if (holds(entry)) aliases.add(name);
    const zones = Object.entries(this.tables.zones).filter(([, zone]) => holds(zone));
    return [...[...aliases].map((name) => `  fcalias ${name}`), ...zones.map(([name]) => `  zone ${name}`)];
  }
}

function withoutLastBlank(lines: string[]): string[] {
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

/** Only the switch that holds a session can show it. */
function session({ world, device }: Shell, vsan: number): ZoneDatabase | undefined {
  const database = databaseAt(world, device.name, vsan);
  if (database.mode !== 'enhanced' || database.transaction?.switch !== device.name) return undefined;
  const { effective = database.effective } = database.transaction;
  return { ...database, effective };
}

function showEntries(shell: Shell, args: Args, table: ZoneTable): void {
  const wanted = args.find('name');
  const databases = vsansIn(shell, args).flatMap((vsan) => {
    const database = args.has('pending') ? session(shell, vsan) : inForce(shell, vsan);
    return database ? [{ vsan, database }] : [];
  });
  const lines = databases.flatMap(({ vsan, database }) => {
    const listing = new Listing(shell, vsan, database, args.has('active'));
    return Object.keys(listing.tables[table])
      .filter((name) => (wanted ?? name) === name)
      .flatMap((name) => [...listing.entry(table, name, args.has('brief')), '']);
  });
  if (lines.length > 0) shell.print(withoutLastBlank(lines));
  else shell.print(databases.length > 0 ? KINDS[table].missing : NOTHING_PENDING);
}

function showDifferences(shell: Shell, args: Args): void {
  const lines = vsansIn(shell, args).flatMap((vsan) => {
    const pending = session(shell, vsan);
    if (!pending) return [];
    const now = inForce(shell, vsan);
    const section = (title: string, before: DefinedZoning, after: DefinedZoning): string[] => {
      const changes = changesBetween(shell.world, pending, before, after).flatMap(
        ({ table, name, kind, added, removed }) => [
          { created: '+', changed: ' ', deleted: '-' }[kind] + heading(table, name, vsan),
          ...removed.map((member) => `-    member ${member}`),
          ...added.map((member) => `+    member ${member}`),
        ],
      );
      return changes.length > 0 ? [title, ...changes] : [];
    };
    const access = pending.transaction?.defaultZone ?? now.defaultZone;
    const changes = [
      ...section('Zone Database Changes', now.defined, pending.defined),
      ...section('Active Zone Set Changes', activeTables(now.effective), activeTables(pending.effective)),
      ...(access === now.defaultZone
        ? []
        : [`${access === 'allow' ? '+' : '-'}zone default-zone permit vsan ${vsan}`]),
    ];
    return changes.length > 0 ? changes : [`The session of vsan ${vsan} has no changes`];
  });
  shell.print(lines.length > 0 ? lines : NOTHING_PENDING);
}

function statusLines(shell: Shell, vsan: number): string[] {
  const database = databaseAt(shell.world, shell.device.name, vsan);
  const { mode = 'basic', transaction, defaultZone, distributeFull, effective } = database;
  const { defined } = inForce(shell, vsan);
  const count = (table: object): number => Object.keys(table).length;
  const holder = mode === 'enhanced' ? transaction?.switch : undefined;
  const domain = shell.world.state.domains.get(`${holder}:${vsan}`)?.id;
  const lock =
    holder === shell.device.name ? 'cli [admin]' : holder ? `remote [dom: ${domain}] [${holder}]` : 'none';
  const distribute = distributeFull || mode === 'enhanced' ? 'full' : 'active only';
  return [
    `VSAN: ${vsan} default-zone: ${defaultZone === 'allow' ? 'permit' : 'deny'} distribute: ${distribute} Interop: default`,
    `    mode: ${mode} merge-control: allow`,
    `    session: ${lock}`,
    '    hard-zoning: enabled broadcast: unsupported',
    `    smart-zoning: ${isSmart(database) ? 'enabled' : 'disabled'}`,
    '    rscn-format: fabric-address',
    'Default zone:',
    '    qos: none broadcast: unsupported ronly: unsupported',
    'Full Zoning Database :',
    `    Zonesets: ${count(defined.configs)}  Zones: ${count(defined.zones)}  Aliases: ${count(defined.aliases)}`,
    'Active Zoning Database :',
    effective
      ? `    Name: ${effective.config}  Zonesets: 1  Zones: ${count(effective.zones)}`
      : '    Database Not Available',
    '',
  ];
}

function showMember(shell: Shell, args: Args): void {
  const fcid = args.find('fcid')?.slice(2).padStart(6, '0').toLowerCase();
  const member = canonicalMember(fcid ? `fcid 0x${fcid}` : args.get('member'));
  const lines = vsansIn(shell, args).flatMap((vsan) => {
    const database = inForce(shell, vsan);
    const listing = new Listing(shell, vsan, database, args.has('active'));
    const port =
      fcid && loggedIn(shell.world, shell.device.name, vsan).find(({ login }) => login?.fcid === fcid);
    const holders = new Set([...listing.holders(member), ...(port ? listing.holders(port.wwpn) : [])]);
    const words = new MemberWords(shell.world, database).words(member);
    return holders.size > 0 ? [`${words} vsan ${vsan}`, ...holders] : [];
  });
  shell.print(lines.length > 0 ? lines : 'Member not present');
}

/** What is logged in but in no active zone, and so in the default zone. */
function showUnzoned(shell: Shell, args: Args): void {
  const vsan = vsanIn(shell, args);
  const { effective, defaultZone } = inForce(shell, vsan);
  const ports = loggedIn(shell.world, shell.device.name, vsan);
  const online = portsByMember(shell.world, ports);
  const members = Object.values(effective?.zones ?? {}).flatMap(allMembers);
  const zoned = new Set(members.flatMap((member) => online.get(canonicalMember(member)) ?? []));
  shell.print([
    `Zoning database analysis vsan ${vsan}`,
    `  Active zoneset : ${effective?.config ?? 'none'}`,
    `  Default zone policy: ${defaultZone === 'allow' ? 'Permit' : 'Deny'}`,
    `  Number of devices zoned in vsan: ${zoned.size}/${ports.length} (Unzoned: ${ports.length - zoned.size})`,
    `  Number of zone members resolved: ${members.filter((member) => online.has(canonicalMember(member))).length}/${members.length}`,
    `  Num zones: ${Object.keys(effective?.zones ?? {}).length}`,
  ]);
}

export const showCommands: Command[] = [
  {
    syntax: `show zone [name <name:zone-name>] [active] [pending] [${IN_VSAN} [active]]`,
    help: 'Shows the zones of the full, active or pending database. A star marks what is logged in.',
    run: (shell, args) => showEntries(shell, args, 'zones'),
  },
  {
    syntax: `show zoneset [name <name:zoneset-name>] [brief] [active] [pending] [${IN_VSAN} [active]]`,
    help: 'Shows the zone sets of the full, active or pending database. A star marks what is logged in.',
    run: (shell, args) => showEntries(shell, args, 'configs'),
  },
  {
    syntax: `show fcalias [name <name:fcalias-name>] [pending] [${IN_VSAN}]`,
    help: 'Shows the fcaliases.',
    run: (shell, args) => showEntries(shell, args, 'aliases'),
  },
  {
    syntax: `show {zone|zoneset} pending-diff [${IN_VSAN}]`,
    help: 'Shows what zone commit would change.',
    run: showDifferences,
  },
  {
    syntax: `show zone status [${IN_VSAN}]`,
    help: 'Shows the default zone, the mode, the lock and the active zone set.',
    run: (shell, args) => shell.print(vsansIn(shell, args).flatMap((vsan) => statusLines(shell, vsan))),
  },
  {
    syntax: `show zone member {pwwn <member:zone-pwwn>|device-alias <member:device-alias-name>|fcalias <member:fcalias-name>|fcid <fcid:zone-fcid>} [active] [${IN_VSAN}]`,
    help: 'Lists the zones and fcaliases that hold a member.',
    run: showMember,
  },
  {
    syntax: `show zone analysis active ${IN_VSAN}`,
    help: 'Counts the devices that the active zone set covers and leaves out.',
    run: showUnzoned,
  },
];
