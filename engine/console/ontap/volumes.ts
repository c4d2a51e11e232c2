import { BYTES_PER_GIB } from '../../runtime/units.ts';
import { arrayOf, editArray, freeVolumeName, settingsOf, type VolumePatches } from '../arrays/edits.ts';
import { familyOf } from '../arrays/host-groups.ts';
import { readBytes, readNewBytes, shownBytes, typedBytes } from '../arrays/words.ts';
import type { Args, Place, Shell } from '../dialect.ts';
import { VSERVER } from '../disk-identity.ts';
import { checkName, confirmed, failed, invalid, type OntapCommand, vserverCommand } from './command.ts';
import {
  type Container,
  configOf,
  containerNamed,
  containersOf,
  findContainer,
  isReserved,
  nodeKey,
  servingNode,
  sizeKey,
} from './containers.ts';
import { checkUnneeded, forgetting, SIZE_KIND } from './disks.ts';
import { aggregateName, nodeName, nodesOf } from './names.ts';
import { type Row, showCommand } from './show.ts';

const LEAST_BYTES = 20 * 1024 * 1024;
const MOST_BYTES = 300 * 1024 * BYTES_PER_GIB;

function patches({ members }: Container, patch: VolumePatches[string]): VolumePatches {
  return Object.fromEntries(members.map(({ name }) => [name, patch]));
}

function isOffline(place: Place, { members }: Container): boolean {
  return members.length > 0 && members.every(({ name }) => settingsOf(place, name).offline);
}

function aggregateNode(shell: Shell, name: string): number {
  const nodes = nodesOf(arrayOf(shell));
  return (
    nodes.find((node) => aggregateName(node) === name) ??
    failed(shell, `Aggregate "${name}" does not exist. Use ${nodes.map(aggregateName).join(' or ')}.`)
  );
}

function checkedBytes(shell: Shell, typed: string, bytes: number | undefined): number {
  if (bytes === undefined) invalid(shell, typed, 'size', SIZE_KIND);
  return bytes >= LEAST_BYTES && bytes <= MOST_BYTES
    ? bytes
    : failed(shell, 'The size must be from 20MB to 300TB.');
}

function create(shell: Shell, args: Args): void {
  const name = checkName(shell, args.get('volume'), 'volume');
  if (findContainer(shell, name)) failed(shell, `Duplicate volume name ${name}.`);
  const node = aggregateNode(shell, args.find('aggregate') ?? aggregateName(1));
  const bytes = checkedBytes(shell, args.get('size'), readBytes(args.get('size')));
  if (args.has('-junction-path')) {
    if (freeVolumeName(shell, [name]) !== name) failed(shell, `The lab already has a volume named ${name}.`);
    editArray(shell, {
      [name]: { array: shell.device.name, protocol: 'nfs', gib: bytes / BYTES_PER_GIB, node },
    });
  } else {
    editArray(shell, {}, { config: { [sizeKey(name)]: `${bytes}`, [nodeKey(name)]: `${node}` } });
  }
  shell.print('Job succeeded: Successful');
}

/** More space is the cure for a full volume. */
function resize(shell: Shell, container: Container, typed: string): string {
  const bytes = checkedBytes(shell, typed, readNewBytes(typed, container.bytes));
  if (bytes < container.usedBytes)
    failed(
      shell,
      `Selected volume size is too small to hold the current volume data (${shownBytes(container.usedBytes)}).`,
    );
  const cure = container.full && bytes > container.bytes ? { full: null } : undefined;
  if (container.members.some(({ protocol }) => !familyOf(protocol)))
    editArray(shell, patches(container, { ...cure, gib: bytes / BYTES_PER_GIB }));
  else
    editArray(shell, cure ? patches(container, cure) : {}, {
      config: { [sizeKey(container.name)]: `${bytes}` },
    });
  return typedBytes(bytes);
}

function setOnline(shell: Shell, args: Args, online: boolean): void {
  const container = containerNamed(shell, args.get('volume'));
  const warning = `Everything in the volume "${container.name}" will be unavailable to its hosts.`;
  if (!online && container.members.length > 0 && !confirmed(shell, warning)) return;
  if (container.members.length > 0) editArray(shell, patches(container, { offline: online ? null : true }));
  shell.print(`Volume "${VSERVER}:${container.name}" is now ${online ? 'online' : 'offline'}.`);
}

function destroy(shell: Shell, args: Args): void {
  const container = containerNamed(shell, args.get('volume'));
  const { name, members } = container;
  if (members.length > 0 && !isOffline(shell, container))
    failed(shell, `Volume ${name} must be offline to be deleted.`);
  for (const member of members) checkUnneeded(shell, member);
  if (!confirmed(shell, `Are you sure you want to delete volume "${name}" in Vserver "${VSERVER}"?`)) return;
  const config = Object.assign({ [sizeKey(name)]: null, [nodeKey(name)]: null }, ...members.map(forgetting));
  editArray(shell, patches(container, null), { config });
  shell.print('Job succeeded: Successful');
}

function volumeRows(place: Place): Row[] {
  return containersOf(place).map((container) => ({
    vserver: VSERVER,
    volume: container.name,
    aggregate: aggregateName(container.node ?? 1),
    size: shownBytes(container.bytes),
    state: isOffline(place, container) ? 'offline' : 'online',
    type: 'RW',
    available: shownBytes(container.bytes - container.usedBytes),
    used: shownBytes(container.usedBytes),
    'percent-used': `${Math.floor((100 * container.usedBytes) / container.bytes)}%`,
    'space-guarantee': container.members.every((member) => isReserved(place, member)) ? 'volume' : 'none',
    node: nodeName(place.device, servingNode(place, container)),
  }));
}

const ON_VOLUME = { parameters: '-volume <volume>', positional: ['volume'] };

export const volumeCommands: OntapCommand[] = [
  vserverCommand('volume create', {
    help: 'Creates a volume to hold LUNs or namespaces or, with a junction path, an NFS export.',
    parameters:
      '-volume <volume:name> [-aggregate <aggregate>] -size <size> [-junction-path <junction:name>] [-space-guarantee <guarantee:name>] [-snapshot-policy <snapshots:name>] [-percent-snapshot-space <reserve:number>] [-state online] [-type RW]',
    positional: ['volume', 'aggregate', 'size'],
    run: create,
  }),
  showCommand('volume show', {
    help: 'Lists the volumes and how full they are.',
    fields: {
      vserver: 'Vserver Name',
      volume: 'Volume Name',
      aggregate: 'Aggregate Name',
      size: 'Volume Size',
      state: 'Volume State',
      type: 'Volume Type',
      available: 'Available Size',
      used: 'Used Size',
      'percent-used': 'Used Percentage',
      'space-guarantee': 'Space Guarantee Style',
      node: 'Node name',
    },
    keys: ['vserver', 'volume'],
    positional: ['volume'],
    columns: {
      vserver: 'Vserver',
      volume: 'Volume',
      aggregate: 'Aggregate',
      state: 'State',
      type: 'Type',
      size: '>Size',
      available: '>Available',
      'percent-used': '>Used%',
    },
    rows: volumeRows,
  }),
  vserverCommand('volume size', {
    help: 'Shows or sets a volume’s size. Enlarging a full one lets writes succeed again.',
    parameters: '-volume <volume> [-new-size <size>]',
    positional: ['volume', 'new-size'],
    run(shell, args) {
      const container = containerNamed(shell, args.get('volume'));
      const typed = args.find('size');
      const outcome = typed
        ? `size set to ${resize(shell, container, typed)}`
        : `has size ${typedBytes(container.bytes)}`;
      shell.print(`vol size: Volume "${VSERVER}:${container.name}" ${outcome}.`);
    },
  }),
  vserverCommand('volume modify', {
    help: 'Sets a volume’s size.',
    parameters: '-volume <volume> -size <size>',
    positional: ['volume'],
    run(shell, args) {
      resize(shell, containerNamed(shell, args.get('volume')), args.get('size'));
      shell.print(`Volume modify successful on volume ${args.get('volume')} of Vserver ${VSERVER}.`);
    },
  }),
  vserverCommand('volume online', {
    help: 'Brings everything in a volume online.',
    ...ON_VOLUME,
    run: (shell, args) => setOnline(shell, args, true),
  }),
  vserverCommand('volume offline', {
    help: 'Takes everything in a volume offline.',
    ...ON_VOLUME,
    run: (shell, args) => setOnline(shell, args, false),
  }),
  vserverCommand('volume delete', {
    help: 'Destroys a volume that is empty or offline.',
    ...ON_VOLUME,
    run: destroy,
  }),
  vserverCommand('volume move start', {
    help: 'Moves a volume to a node’s aggregate, which changes its optimized paths. It takes no time.',
    parameters: '-volume <volume> -destination-aggregate <aggregate>',
    positional: ['volume', 'destination-aggregate'],
    run(shell, args) {
      const container = containerNamed(shell, args.get('volume'));
      const node = aggregateNode(shell, args.get('aggregate'));
      // A volume that outlasts its LUNs must remember its node itself.
      const key = nodeKey(container.name);
      const remembers = container.members.length === 0 || key in configOf(shell);
      editArray(
        shell,
        patches(container, { node }),
        remembers ? { config: { [key]: `${node}` } } : undefined,
      );
      shell.print('Job succeeded: Successful');
    },
  }),
];
