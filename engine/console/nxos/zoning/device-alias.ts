// The device-alias database and its session.
import { aliasingAt, deviceAliasNamed } from '../../../fabric/device-aliases.ts';
import { shownMember } from '../../../fabric/member-wwpns.ts';
import { databaseAt } from '../../../fabric/zoning.ts';
import { canonicalMember } from '../../../lab/zone-access.ts';
import { type DeviceAliasing, entryOf } from '../../../lab/zone-database.ts';
import type { World } from '../../../runtime/world.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { missingFrom } from '../../zoning/zone-edits.ts';
import { switchVsans } from '../settings.ts';
import { checkName, checkZones, type Edit, isFcalias } from './database.ts';
import { MemberWords } from './members.ts';

type Aliases = Record<string, string>;

const NOT_PRESENT = 'Device Alias not present';
const NOTHING_PENDING = 'There are no pending changes';

export function deviceAliasLines(world: World, aliases: Aliases = {}): string[] {
  return Object.keys(aliases)
    .sort()
    .map((name) => `device-alias name ${name} pwwn ${shownMember(world, aliases[name] ?? '')[0]}`);
}

function toRead(shell: Shell): DeviceAliasing {
  checkZones(shell);
  return aliasingAt(shell.world, shell.device.name);
}

/** The aliases as this switch's session has them. */
function toChange(shell: Shell): Aliases {
  const { deviceAliases = {}, pendingDeviceAliases: session } = toRead(shell);
  if (session && session.switch !== shell.device.name)
    shell.fail(`Operation failed. Fabric is already locked by ${session.switch}`);
  return session?.aliases ?? deviceAliases;
}

function edit(shell: Shell, edits: Edit): void {
  shell.act({ do: 'edit-zoning', switch: shell.device.name, allowUndefined: true, ...edits });
}

function checkNew(shell: Shell, aliases: Aliases, name: string): void {
  checkName(shell, name);
  if (Object.hasOwn(aliases, name)) shell.fail('Device Alias already present');
  if (
    switchVsans(shell).some((vsan) =>
      isFcalias(databaseAt(shell.world, shell.device.name, vsan).defined, name),
    )
  )
    shell.fail(`Not simulated: a device-alias with the same name as the fcalias ${name}.`);
}

function define(shell: Shell, args: Args): void {
  const aliases = toChange(shell);
  const [name, wwpn] = [args.get('name'), canonicalMember(args.get('pwwn'))];
  const database = { ...databaseAt(shell.world, shell.device.name), deviceAliases: aliases };
  const holder = deviceAliasNamed(aliases, wwpn) ?? new MemberWords(shell.world, database).deviceAlias(wwpn);
  if (holder === name) return;
  if (holder !== undefined) shell.fail('Another device-alias already present with the same pwwn');
  checkNew(shell, aliases, name);
  edit(shell, { deviceAliases: { [name]: wwpn } });
}

function end(shell: Shell, action: 'save-zoning' | 'revert-zoning'): void {
  if (toRead(shell).pendingDeviceAliases)
    shell.act({ do: action, switch: shell.device.name, deviceAliases: true });
  else shell.print(NOTHING_PENDING);
}

const CONFIG = { modes: ['config'] };
const IN_DATABASE = { modes: ['config-device-alias-db'] };

export const deviceAliasCommands: Command[] = [
  {
    syntax: 'device-alias database',
    help: 'Edits the device-aliases, which hold in every VSAN of the fabric once committed.',
    ...CONFIG,
    run(shell) {
      checkZones(shell);
      shell.mode = 'config-device-alias-db';
    },
  },
  {
    syntax: 'device-alias name <name:new-zoning-name> pwwn <pwwn:zone-pwwn>',
    help: 'Names one WWPN.',
    ...IN_DATABASE,
    run: define,
  },
  {
    syntax: 'no device-alias name <name:device-alias-name> [pwwn <pwwn:zone-pwwn>]',
    help: 'Deletes a device-alias. Zones that name it then match nothing by it.',
    ...IN_DATABASE,
    run(shell, args) {
      if (!Object.hasOwn(toChange(shell), args.get('name'))) shell.fail(NOT_PRESENT);
      edit(shell, { deviceAliases: { [args.get('name')]: null } });
    },
  },
  {
    syntax: 'device-alias rename <name:device-alias-name> <new:new-zoning-name>',
    help: 'Renames a device-alias, in the zones too.',
    ...IN_DATABASE,
    run(shell, args) {
      const aliases = toChange(shell);
      if (!Object.hasOwn(aliases, args.get('name'))) shell.fail(NOT_PRESENT);
      checkNew(shell, aliases, args.get('new'));
      edit(shell, { renameDeviceAliases: { [args.get('name')]: args.get('new') } });
    },
  },
  {
    syntax: 'device-alias {commit|abort}',
    help: 'Applies or discards the device-alias session, and releases its lock.',
    ...CONFIG,
    run(shell, args) {
      toChange(shell);
      end(shell, args.has('commit') ? 'save-zoning' : 'revert-zoning');
    },
  },
  {
    syntax: '[no] device-alias mode enhanced',
    help: 'Keeps device-aliases in zones as names, and not as their WWPNs, once committed.',
    ...CONFIG,
    run(shell, args) {
      toChange(shell);
      const { deviceAliasMode = 'enhanced', pendingDeviceAliases: session } = toRead(shell);
      const mode = args.has('no') ? 'basic' : 'enhanced';
      if (mode !== (session?.mode ?? deviceAliasMode)) edit(shell, { deviceAliasMode: mode });
    },
  },
  {
    syntax: 'device-alias distribute',
    help: 'Changes nothing: distribution is always on.',
    ...CONFIG,
    run: checkZones,
  },
  {
    syntax: 'clear device-alias session',
    help: 'Discards the device-alias session, whichever switch holds it.',
    modes: '*',
    run: (shell) => end(shell, 'revert-zoning'),
  },
  {
    syntax: 'clear device-alias database',
    help: 'Deletes every device-alias, once committed.',
    modes: '*',
    run: (shell) =>
      edit(shell, {
        deviceAliases: Object.fromEntries(Object.keys(toChange(shell)).map((name) => [name, null])),
      }),
  },
];

function showPending(shell: Shell, args: Args): void {
  const { deviceAliases, pendingDeviceAliases: session } = toRead(shell);
  if (session?.switch !== shell.device.name) {
    shell.print(NOTHING_PENDING);
    return;
  }
  const before = deviceAliasLines(shell.world, deviceAliases);
  const after = deviceAliasLines(shell.world, session.aliases);
  if (args.has('pending')) shell.print([...after, '', `Total number of entries = ${after.length}`]);
  else
    shell.print([
      ...missingFrom(before, after).map((line) => `- ${line}`),
      ...missingFrom(after, before).map((line) => `+ ${line}`),
    ]);
}

export const deviceAliasShows: Command[] = [
  {
    syntax: 'show device-alias database',
    help: 'Lists the committed device-aliases.',
    run(shell) {
      const lines = deviceAliasLines(shell.world, toRead(shell).deviceAliases);
      shell.print(
        lines.length > 0
          ? [...lines, '', `Total number of entries = ${lines.length}`]
          : 'There are no entries in the database',
      );
    },
  },
  {
    syntax: 'show device-alias {pending|pending-diff}',
    help: 'Shows the device-aliases as a commit would leave them, or what it would change.',
    run: showPending,
  },
  {
    syntax: 'show device-alias {name <name:device-alias-name>|pwwn <pwwn:zone-pwwn>}',
    help: 'Looks up one device-alias.',
    run(shell, args) {
      const { deviceAliases } = toRead(shell);
      const words = new MemberWords(shell.world, databaseAt(shell.world, shell.device.name));
      const name = args.find('name') ?? words.deviceAlias(canonicalMember(args.get('pwwn'))) ?? '';
      const member = entryOf(deviceAliases, name) ?? shell.fail(NOT_PRESENT);
      shell.print(deviceAliasLines(shell.world, { [name]: member }));
    },
  },
  {
    syntax: 'show device-alias [session] status',
    help: 'Shows the device-alias mode, and who holds the lock.',
    run(shell) {
      const { deviceAliases = {}, deviceAliasMode, pendingDeviceAliases: session } = toRead(shell);
      const summary = (aliases: Aliases, mode?: string): string =>
        `Device Aliases ${Object.keys(aliases).length} Mode: ${mode === 'basic' ? 'Basic' : 'Enhanced'}`;
      shell.print(['Fabric Distribution: Enabled', `Database:- ${summary(deviceAliases, deviceAliasMode)}`]);
      if (!session) return;
      shell.print(`Locked By:- User "admin" on ${session.switch}`);
      shell.print(`Pending Database:- ${summary(session.aliases, session.mode ?? deviceAliasMode)}`);
    },
  },
];
