// Fabric Lab's own console, for every device whose vendor's is not simulated.

import { consoleOf } from '../../catalog/consoles.ts';
import { DEFAULT_MTU } from '../../lab/schema.ts';
import { hostsIn, isPair } from '../arrays/activity.ts';
import { type Change, equivalentsBy } from '../arrays/changes.ts';
import { arrayOf, setPortEnabled } from '../arrays/edits.ts';
import { groupsOf, hostAddresses } from '../arrays/host-groups.ts';
import { bytesOf, typedBytes } from '../arrays/words.ts';
import type { Command, Dialect, Mistake, Place, Slot } from '../dialect.ts';
import { provisionCommands } from './provision.ts';
import { showCommands, volumesAt } from './show.ts';

const deviceCommands: Command[] = [
  {
    syntax: 'port {disable|enable} <port>',
    help: 'Turns a port off or on.',
    run: (shell, args) =>
      setPortEnabled(shell, `${shell.device.name}:${args.get('port')}`, args.has('enable')),
  },
  {
    syntax: 'mtu <bytes:number>',
    help: 'Sets the largest IP packet on all of its Ethernet ports.',
    offered: ({ model }) => model.ethernet !== undefined,
    run(shell, args) {
      const mtu = Number(args.get('bytes'));
      // An extender with no MTU of its own has its parent's, so there even the usual one is a setting.
      const usual = mtu === DEFAULT_MTU && shell.device.kind !== 'switch';
      shell.act({ do: 'set-device', device: shell.device.name, mtu: usual ? null : mtu });
    },
  },
  {
    syntax: 'takeover <node>',
    help: 'Stops a node; its partner serves its volumes.',
    offered: isPair,
    run: (shell, args) =>
      shell.act({ do: 'takeover', array: shell.device.name, node: Number(args.get('node')) }),
  },
  {
    syntax: 'giveback <node>',
    help: 'Returns a node to service.',
    offered: isPair,
    run: (shell, args) =>
      shell.act({ do: 'giveback', array: shell.device.name, node: Number(args.get('node')) }),
  },
  {
    syntax: 'rescan',
    help: 'Looks for LUNs that have been mapped since the host logged in.',
    offered: ({ kind }) => kind === 'host',
    run: (shell) => shell.act({ do: 'rescan', host: shell.device.name }),
  },
];

function typed(name: string): string {
  if (/^[\w./:-]+$/.test(name)) return name;
  return name.includes('"') ? `'${name}'` : `"${name}"`;
}

const groupNames = (place: Place): string[] => groupsOf(place.world, arrayOf(place)).map(({ name }) => name);

const slots: Record<string, Slot> = {
  name: { help: 'A new name' },
  size: { help: 'A size such as 50g; m, g and t are powers of 1024' },
  number: { help: 'A whole number', accepts: (word) => /^\d{1,9}$/.test(word) },
  node: { help: 'A node', accepts: (word) => word === '1' || word === '2', complete: () => ['1', '2'] },
  port: { help: 'A port', complete: ({ device }) => device.model.ports },
  volume: { help: 'A volume', complete: (place) => volumesAt(place).map(({ name }) => typed(name)) },
  group: { help: 'A host group', complete: groupNames },
  user: {
    help: 'A host group or a host',
    complete: (place) => [...groupNames(place), ...hostsIn(place).map(({ name }) => typed(name))],
  },
  initiator: {
    help: 'A WWPN, IQN or NQN, or a host for all of its own',
    complete: (place) =>
      hostsIn(place).flatMap((host) => [
        typed(host.name),
        ...hostAddresses(place.world, host, 'mixed'),
        ...hostAddresses(place.world, host, 'nvme'),
      ]),
  },
};

function linesFor(change: Change): string[] {
  const name = 'name' in change ? typed(change.name) : '';
  const size = 'volume' in change ? typedBytes(bytesOf(change.volume.gib)).replace(/\d$/, '$&b') : '';
  switch (change.kind) {
    case 'create':
      return [`volume create ${name} ${change.volume.protocol} ${size}`];
    case 'delete':
      return [`volume delete ${name}`, 'y'];
    case 'resize':
      return [`volume resize ${name} ${size}`];
    case 'offline':
    case 'online':
    case 'add-space':
      return [`volume ${change.kind} ${name}`];
    case 'move':
      return [`volume move ${name} ${change.node}`];
    case 'map':
    case 'unmap':
      return [`${change.kind} ${name} ${change.group.name}`];
    case 'export':
    case 'unexport':
      return [`${change.kind === 'export' ? 'map' : 'unmap'} ${name} ${typed(change.host)}`];
    case 'create-group':
      return [
        ['group create', change.group.name, change.group.protocol, ...change.group.initiators].join(' '),
      ];
    case 'delete-group':
      return [`group delete ${change.group.name}${change.group.family === 'nvme' ? ' nvme' : ''}`];
    case 'add-initiator':
    case 'remove-initiator':
      return [
        `group ${change.kind === 'add-initiator' ? 'add' : 'remove'} ${change.group.name} ${change.initiator}`,
      ];
    case 'takeover':
    case 'giveback':
      return [`${change.kind} ${change.node}`];
    case 'port':
      return [`port ${change.enabled ? 'enable' : 'disable'} ${change.port}`];
    case 'mtu':
      return [`mtu ${change.bytes}`];
  }
}

function mistake({ kind, word, nearest }: Mistake): string[] {
  if (kind === 'unknown')
    return [`Error: no command ${word}. This is Fabric Lab’s own console; type help for its commands.`];
  const causes = {
    incomplete: 'the command is incomplete',
    invalid: `${word} does not fit there`,
    ambiguous: `${word} could mean several things`,
  };
  return [
    `Error: ${causes[kind]}. Try:`,
    ...nearest.map(({ syntax }) => `  ${syntax.replace(/:\w+>/g, '>')}`),
  ];
}

export const plain: Dialect = {
  title: 'Fabric Lab console',
  about:
    'Fabric Lab’s own commands, for devices whose vendor’s console is not simulated: the FlashSystem and the ideal array, the Windows host and the fabric extender. They work on no real equipment. Each of a volume’s hosts appears as a group of that host’s name.',
  banner: ({ device }) => [
    `${device.name}: ${device.model.title}`,
    'This is Fabric Lab’s own console, not the vendor’s. Its commands work on no real equipment.',
    'Type help for a list of them.',
  ],
  prompt: ({ device }) => `${device.name}> `,
  commands: { Status: showCommands, 'Volumes and host groups': provisionCommands, Device: deviceCommands },
  slots,
  notSimulated:
    'svcinfo svctask lsvdisk mkvdisk rmvdisk lshost mkhost lsportfc lsfabric lssystem mkvdiskhostmap lshostvdiskmap diskpart mpclaim iscsicli ipconfig Get-Disk Get-InitiatorPort'.split(
      ' ',
    ),
  abbreviates: true,
  semicolon: 'any',
  comments: '#',
  mistake,
  refusal: (reason) => `Error: ${reason}`,
  equivalents: (world, action) =>
    equivalentsBy(
      world,
      action,
      ({ model }) => consoleOf(model) === 'plain',
      (_, change) => linesFor(change),
    ),
};
