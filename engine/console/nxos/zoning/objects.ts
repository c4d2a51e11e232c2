// Making and changing fcaliases, zones and zone sets.
import { nodeWwn } from '../../../fabric/identity.ts';
import { shownMember } from '../../../fabric/member-wwpns.ts';
import type { Zone } from '../../../lab/fields.ts';
import { canonicalMember } from '../../../lab/zone-access.ts';
import {
  entryOf,
  mapMembers,
  ZONE_TABLES,
  type ZoneDatabase,
  type ZoneTable,
  zoneFrom,
  zoneParts,
} from '../../../lab/zone-database.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { referenceEdits, renameEdits } from '../../zoning/zone-edits.ts';
import { remainderOf, shownZone } from '../../zoning/zone-members.ts';
import {
  checkName,
  checkNotDeviceAlias,
  edit,
  IN_VSAN,
  isFcalias,
  KINDS,
  selection,
  toChange,
  vsanIn,
} from './database.ts';
import { MemberWords } from './members.ts';

const ZONE_MODES = ['config-zone', 'config-zoneset-zone'];
const ROLES = ['init', 'target', 'both'] as const;

function existing(shell: Shell, vsan: number, table: ZoneTable, name: string): Zone {
  return entryOf<Zone>(toChange(shell, vsan).defined[table], name) ?? shell.fail(KINDS[table].missing);
}

function checkNew(shell: Shell, database: ZoneDatabase, table: ZoneTable, name: string): void {
  checkName(shell, name);
  if (table === 'aliases') checkNotDeviceAlias(shell, database, name);
  if (Object.hasOwn(database.defined[table], name)) shell.fail('Duplicate name');
}

/** Entering makes the entry; in enhanced mode it takes the lock even if the entry exists. */
function enter(shell: Shell, vsan: number, table: ZoneTable, name: string): void {
  const database = toChange(shell, vsan);
  if (!Object.hasOwn(database.defined[table], name)) {
    checkNew(shell, database, table, name);
    edit(shell, vsan, { [table]: { [name]: [] } });
  } else if (database.mode === 'enhanced' && !database.transaction) edit(shell, vsan, { zones: {} });
  Object.assign(selection(shell), { vsan, [table === 'configs' ? 'zoneset' : 'name']: name });
}

function commandsFor(table: ZoneTable): Command[] {
  const { word, slot } = KINDS[table];
  const copying = (verb: 'rename' | 'clone', help: string): Command => ({
    syntax: `${word} ${verb} <name:${slot}> <new:new-zoning-name> ${IN_VSAN}`,
    help,
    modes: ['config'],
    run(shell, args) {
      const [vsan, from, to] = [vsanIn(shell, args), args.get('name'), args.get('new')];
      const entry = existing(shell, vsan, table, from);
      const database = toChange(shell, vsan);
      checkNew(shell, database, table, to);
      edit(
        shell,
        vsan,
        verb === 'clone' ? { [table]: { [to]: entry } } : renameEdits(database.defined, table, from, to),
      );
    },
  });
  return [
    {
      syntax: `${word} name <name:${slot}> ${IN_VSAN}`,
      help: `Creates or edits the ${word}.`,
      modes: ['config'],
      run(shell, args) {
        enter(shell, vsanIn(shell, args), table, args.get('name'));
        shell.mode = `config-${word}`;
      },
    },
    {
      syntax: `no ${word} name <name:${slot}> ${IN_VSAN}`,
      help: `Deletes the ${word} from the full zone database, and from all that name it there.`,
      modes: ['config'],
      run(shell, args) {
        const [vsan, name] = [vsanIn(shell, args), args.get('name')];
        existing(shell, vsan, table, name);
        const { defined } = toChange(shell, vsan);
        edit(shell, vsan, { ...referenceEdits(defined, table, name, []), [table]: { [name]: null } });
      },
    },
    copying('rename', `Renames the ${word} in the full zone database.`),
    copying('clone', `Copies the ${word}.`),
  ];
}

function deviceAliasMember(shell: Shell, database: ZoneDatabase, name: string): string {
  checkName(shell, name);
  if (isFcalias(database.defined, name))
    shell.fail(`Not simulated: a device-alias with the same name as the fcalias ${name}.`);
  if (database.deviceAliasMode !== 'basic') return name;
  const held = entryOf(database.deviceAliases, name) ?? shell.fail('Device Alias not present');
  return shownMember(shell.world, held)[0] ?? held;
}

/** The member as the database holds it. */
function readMember(shell: Shell, args: Args, database: ZoneDatabase): string {
  if (args.has('pwwn')) return canonicalMember(args.get('pwwn'));
  if (args.has('device-alias')) return deviceAliasMember(shell, database, args.get('alias'));
  if (args.has('fcalias'))
    return isFcalias(database.defined, args.get('alias'))
      ? args.get('alias')
      : shell.fail(KINDS.aliases.missing);
  if (args.has('fwwn')) return canonicalMember(`fwwn ${args.get('wwn')}`);
  if (args.has('fcid')) return `fcid 0x${args.get('fcid').slice(2).padStart(6, '0').toLowerCase()}`;
  const domain = Number(args.find('domain'));
  if (!args.has('interface')) return `${domain},${Number(args.get('port'))}`;
  const port = args.get('interface').toLowerCase();
  const local = !domain && !args.has('swwn');
  if (local && !shell.device.model.ports.some((each) => each.toLowerCase() === port))
    shell.fail('Invalid interface');
  const owner = domain
    ? `domain-id ${domain}`
    : `swwn ${args.find('wwn') ?? nodeWwn(shell.world, shell.device)}`;
  return canonicalMember(`interface ${port} ${owner}`);
}

function changeMember(shell: Shell, args: Args): void {
  const { world } = shell;
  const { vsan, name } = selection(shell);
  const table = shell.mode === 'config-fcalias' ? 'aliases' : 'zones';
  const database = toChange(shell, vsan);
  const held = existing(shell, vsan, table, name);
  const member = readMember(shell, args, database);
  const typedRole = ROLES.find((each) => args.has(each));
  const role = table === 'zones' ? typedRole : undefined;
  if (typedRole && !role) shell.print('Not simulated: tags inside an fcalias. Tag the fcalias in its zone.');
  const needsTags = role !== undefined || zoneParts(held).principals.length > 0;
  const zone = needsTags ? new MemberWords(world, database).tagged(held) : held;
  const present = zoneParts(shownZone(world, zone)).members.includes(member);
  if (args.has('no')) {
    if (!present) shell.fail('Member not present');
    const removed = new Set([member]);
    edit(shell, vsan, { [table]: { [name]: mapMembers(zone, (each) => remainderOf(world, each, removed)) } });
  } else if (present && !role) shell.print('Duplicate member');
  else {
    const parts = zoneParts(present ? shownZone(world, zone) : zone);
    const members = present ? parts.members : [...parts.members, member];
    const tags = role && {
      roles: { ...parts.roles, [member]: role },
      smart: parts.smart || !!database.smartZoning,
    };
    edit(shell, vsan, { [table]: { [name]: zoneFrom({ ...parts, members, ...tags }) } });
  }
}

const MEMBER_FORMS = [
  ['pwwn <pwwn:zone-pwwn>', 'a port by its WWPN'],
  ['device-alias <alias:device-alias-name>', 'a port by its device-alias'],
  ['fcid <fcid:zone-fcid>', 'whatever has an address'],
  ['fwwn <wwn:zone-wwn>', 'whatever is on the switch port with a WWN'],
  [
    'interface <interface:zone-interface> [{swwn <wwn:zone-wwn>|domain-id <domain:zone-domain>}]',
    'whatever is on an interface',
  ],
  [
    'domain-id <domain:zone-domain> {portnumber|port-number} <port:zone-port>',
    'whatever is on a port of a domain',
  ],
];

function memberCommand(form: string, what: string, modes: string[]): Command {
  return {
    syntax: `[no] member ${form} [{init|target|both}]`,
    help: `Adds or removes ${what}.`,
    modes,
    run: changeMember,
  };
}

function changeZoneset(shell: Shell, zone: string, removing: boolean): void {
  const { vsan, zoneset } = selection(shell);
  const { members } = zoneParts(existing(shell, vsan, 'configs', zoneset));
  if (removing) {
    if (!members.includes(zone)) shell.fail(KINDS.zones.missing);
    edit(shell, vsan, { configs: { [zoneset]: members.filter((each) => each !== zone) } });
    return;
  }
  existing(shell, vsan, 'zones', zone);
  if (!members.includes(zone)) edit(shell, vsan, { addZones: { [zoneset]: [zone] } });
}

export const objectCommands: Command[] = [
  ...ZONE_TABLES.flatMap(commandsFor),
  ...MEMBER_FORMS.map(([form = '', what = '']) =>
    memberCommand(form, what, [...ZONE_MODES, 'config-fcalias']),
  ),
  memberCommand('fcalias <alias:fcalias-name>', 'the members of an fcalias', ZONE_MODES),
  {
    syntax: '[no] member <zone:zone-name>',
    help: 'Adds a zone to the zone set, or removes it.',
    modes: ['config-zoneset'],
    run: (shell, args) => changeZoneset(shell, args.get('zone'), args.has('no')),
  },
  {
    syntax: 'zone name <zone:zone-name>',
    help: 'Creates or edits a zone, and adds it to the zone set.',
    modes: ['config-zoneset', 'config-zoneset-zone'],
    run(shell, args) {
      enter(shell, selection(shell).vsan, 'zones', args.get('zone'));
      changeZoneset(shell, args.get('zone'), false);
      shell.mode = 'config-zoneset-zone';
    },
  },
];
