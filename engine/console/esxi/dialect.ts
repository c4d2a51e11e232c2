import type { NPort } from '../../runtime/state.ts';
import type { Dialect, Mistake, Place, Slot } from '../dialect.ts';
import { allAddresses } from '../host/echo.ts';
import { hostEquivalents } from '../host/equivalents.ts';
import { fileCommands, fileSlot } from '../host/files.ts';
import { inventoryOf } from '../host/inventory.ts';
import { COUNT, commonCommands, rewriteIdioms, SECONDS, usage } from '../host/sh.ts';
import { bare, discoveryLog, nvmeTargets } from '../host/targets.ts';
import { adapterCommands, adapterRows } from './adapters.ts';
import { esxiLines } from './equivalents.ts';
import { esxtopCommand } from './esxtop.ts';
import { multipathingCommands, PSPS, SCHEMES } from './multipathing.ts';
import { devicesOf, vmkName } from './names.ts';
import { networkCommands } from './network.ts';
import { notSimulated } from './not-simulated.ts';
import { nvmeCommands } from './nvme.ts';
import { storageCommands } from './storage.ts';
import { esxiFiles } from './vmkernel-log.ts';

function targets(place: Place): NPort[] {
  return inventoryOf(place).adapters.flatMap(({ nPort }) => nvmeTargets(place.world, nPort));
}

const slots: Record<string, Slot> = {
  count: COUNT,
  seconds: SECONDS,
  file: fileSlot(esxiFiles),
  device: {
    help: 'A device, by its naa. or uuid. name.',
    complete: (place) => devicesOf(place).map(({ name }) => name),
  },
  path: {
    help: 'A path, by its runtime name.',
    complete: (place) => devicesOf(place).flatMap(({ paths }) => paths.map(({ name }) => name)),
  },
  adapter: { help: 'An adapter.', complete: (place) => adapterRows(place).map(([name = '']) => name) },
  psp: { help: 'A path selection policy.', complete: () => Object.values(PSPS) },
  scheme: { help: 'A path selection scheme.', complete: () => [...Object.values(SCHEMES), 'LB-IOPS'] },
  wwnn: {
    help: 'The target’s node name.',
    complete: (place) => targets(place).map(({ wwnn }) => bare(wwnn)),
  },
  wwpn: {
    help: 'The target’s port name.',
    complete: (place) => targets(place).map(({ wwpn }) => bare(wwpn)),
  },
  nqn: {
    help: 'A subsystem’s NQN.',
    complete: (place) =>
      targets(place).flatMap(({ port }) =>
        discoveryLog(place.world, place.device.name, port.device).map(({ nqn }) => nqn),
      ),
  },
  module: { help: 'A driver.', complete: () => ['lpfc'] },
  lpfcParameter: {
    help: 'Parameters and their values.',
    complete: () => ['lpfc_enable_fc4_type=3', 'lpfc_lun_queue_depth=64'],
  },
  interface: {
    help: 'A VMkernel interface.',
    complete: (place) => inventoryOf(place).interfaces.map(vmkName),
  },
  address: { help: 'An IP address, or a device’s name.', complete: ({ world }) => allAddresses(world) },
};

function mistake(found: Mistake): string[] {
  const { kind, word, line, column } = found;
  if (kind === 'unknown') return [`-sh: ${word}: not found`];
  const before = line.slice(0, column);
  if (kind === 'incomplete')
    return [...(before.includes(' -') ? ['Error: Missing required parameter', ''] : []), ...usage(found)];
  if (word.startsWith('-') || before.includes(' -'))
    return [`Error: Invalid option ${word}`, '', ...usage(found)];
  return [`Error: Unknown command or namespace ${`${before.replace(/.*esxcli */, '')}${word}`}`];
}

export const esxi: Dialect = {
  title: 'VMware ESXi',
  about: [
    'The ESXi shell, with the storage side of esxcli and esxtop. Every block device counts as a datastore, and long listings keep only the fields that the simulation has.',
    'Queue depth and path policy belong to the volume, so they hold for all its hosts, and one path cannot be turned off alone. Driver parameters apply with no reboot.',
    'esxtop prints a screen and asks for a key; its batch mode prints tables, not CSV. vmkernel.log gives the first and the last of each kind of error on a path.',
    'vmkping works out its times from the links and their present queues, and sends no frames.',
  ].join(' '),
  banner: ({ device }) => [`${device.name}: a simulated ESXi shell. Type help for its commands.`],
  prompt: ({ device }) => `[root@${device.name}:~] `,
  commands: {
    Adapters: adapterCommands,
    'Devices and datastores': storageCommands,
    Multipathing: multipathingCommands,
    NVMe: nvmeCommands,
    Network: networkCommands,
    'Performance and logs': [esxtopCommand, ...fileCommands(esxiFiles)],
    System: commonCommands,
  },
  slots,
  notSimulated,
  semicolon: 'any',
  comments: '#',
  rewrite: rewriteIdioms,
  mistake,
  refusal: (reason) => `Error: ${reason}`,
  equivalents: hostEquivalents('esxi', esxiLines),
};
