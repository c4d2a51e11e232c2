import { ownerNode } from '../../storage/access.ts';
import { arrayOf, editArray, settingsOf } from '../arrays/edits.ts';
import { bytesOf, shownBytes, typedBytes } from '../arrays/words.ts';
import type { Args, Place, Shell } from '../dialect.ts';
import { ontapPath, VSERVER, volumeNaa, volumeUuid } from '../disk-identity.ts';
import { choice, confirmed, failed, flag, isOn, type OntapCommand, vserverCommand } from './command.ts';
import { containerName, findContainer, isReserved } from './containers.ts';
import {
  checkNewPath,
  checkRoom,
  createDisk,
  deleteDisk,
  diskAt,
  disksOf,
  groupsIn,
  osTypeOf,
  pathIn,
  resizeDisk,
} from './disks.ts';
import { nodeName } from './names.ts';
import { type Row, showCommand } from './show.ts';

export const WHICH_LUN = '[-path <path>] [-volume <volume>] [-lun <lun:name>]';

function lunRows(place: Place): Row[] {
  const { world } = place;
  const groups = groupsIn(place, 'scsi');
  return disksOf(place, 'scsi').map((volume) => {
    const { gib, offline, full } = settingsOf(place, volume.name);
    const path = ontapPath(world, volume);
    return {
      vserver: VSERVER,
      path,
      volume: containerName(path),
      lun: path.split('/').at(-1),
      size: shownBytes(bytesOf(gib)),
      ostype: osTypeOf(place, volume, groups),
      'space-reserve': isReserved(place, volume) ? 'enabled' : 'disabled',
      'serial-hex': volumeNaa(world, volume).slice(8),
      state: offline ? 'offline' : full ? 'space-error' : 'online',
      uuid: volumeUuid(world, volume),
      mapped: groups.some(({ maps }) => maps.has(volume.name)) ? 'mapped' : 'unmapped',
      node: nodeName(arrayOf(place), ownerNode(world, volume)),
    };
  });
}

function setOnline(shell: Shell, args: Args, online: boolean): void {
  const path = pathIn(shell, args);
  const { name } = diskAt(shell, path, 'scsi');
  if (online && settingsOf(shell, name).full)
    failed(shell, `Volume "${containerName(path)}" has no space left. Enlarge it with "volume size".`);
  const mapped = groupsIn(shell, 'scsi').some(({ maps }) => maps.has(name));
  const warning = `LUN "${path}" is mapped. Its hosts will lose access to it.`;
  if (!online && mapped && !isOn(args, 'force') && !confirmed(shell, warning)) return;
  editArray(shell, { [name]: { offline: online ? null : true } });
}

function move(shell: Shell, from: string, path: string): void {
  const disk = diskAt(shell, from, 'scsi');
  const { name } = disk;
  checkNewPath(shell, path);
  if (containerName(path) !== containerName(from))
    checkRoom(shell, path, isReserved(shell, disk) ? bytesOf(settingsOf(shell, name).gib) : 0);
  const node = findContainer(shell, containerName(path))?.node;
  editArray(shell, { [name]: { path, ...(node && { node }) } });
}

export const lunCommands: OntapCommand[] = [
  vserverCommand('lun create', {
    help: 'Creates a LUN, and its volume if there is none of that name.',
    parameters: `${WHICH_LUN} -size <size> -ostype <ostype> [-space-reserve <space-reserve:enabled>] [-space-allocation <space-allocation:enabled>]`,
    positional: ['path', 'size', 'ostype'],
    run(shell, args) {
      const bytes = createDisk(shell, args, 'scsi');
      shell.print(['', `Created a LUN of size ${typedBytes(bytes)} (${bytes})`, '']);
    },
  }),
  showCommand('lun show', {
    help: 'Lists the LUNs with their state; space-error means that the volume is full.',
    fields: {
      vserver: 'Vserver Name',
      path: 'LUN Path',
      volume: 'Volume Name',
      lun: 'LUN Name',
      size: 'LUN Size',
      ostype: 'OS Type',
      'space-reserve': 'Space Reservation',
      'serial-hex': 'Serial Number (Hex)',
      state: 'State',
      uuid: 'LUN UUID',
      mapped: 'Mapped',
      node: 'Node Hosting the LUN',
    },
    keys: ['vserver', 'path'],
    positional: ['path'],
    columns: {
      vserver: 'Vserver',
      path: 'Path',
      state: 'State',
      mapped: 'Mapped',
      ostype: 'Type',
      size: '>Size',
    },
    rows: lunRows,
  }),
  vserverCommand('lun resize', {
    help: 'Sets a LUN’s size, or changes it by a signed amount.',
    parameters: `${WHICH_LUN} -size <size> ${flag('force')}`,
    positional: ['path', 'size'],
    run: (shell, args) => resizeDisk(shell, args, 'scsi'),
  }),
  vserverCommand('lun delete', {
    help: 'Destroys a LUN.',
    parameters: `${WHICH_LUN} ${flag('force')}`,
    positional: ['path'],
    run: (shell, args) => deleteDisk(shell, args, 'scsi'),
  }),
  vserverCommand('lun online', {
    help: 'Lets hosts use a LUN again.',
    parameters: WHICH_LUN,
    positional: ['path'],
    run: (shell, args) => setOnline(shell, args, true),
  }),
  vserverCommand('lun offline', {
    help: 'Stops all access to a LUN.',
    parameters: `${WHICH_LUN} ${flag('force')}`,
    positional: ['path'],
    run: (shell, args) => setOnline(shell, args, false),
  }),
  vserverCommand('lun modify', {
    help: 'Takes a LUN online or offline.',
    parameters: `${WHICH_LUN} -state <state:online>`,
    positional: ['path'],
    run: (shell, args) =>
      setOnline(shell, args, choice(shell, args, 'state', ['online', 'offline']) === 'online'),
  }),
  vserverCommand('lun move start', {
    help: 'Moves a LUN to another volume, and so to that volume’s node. It takes no time.',
    parameters: '-source-path <source:path> -destination-path <destination:path>',
    run: (shell, args) => move(shell, args.get('source'), args.get('destination')),
  }),
  vserverCommand('lun move-in-volume', {
    help: 'Renames a LUN.',
    parameters: '-path <path> -new-path <destination:path>',
    positional: ['path', 'new-path'],
    run(shell, args) {
      if (containerName(args.get('path')) !== containerName(args.get('destination')))
        failed(shell, 'The new path is in another volume. Use "lun move start".');
      move(shell, args.get('path'), args.get('destination'));
    },
  }),
];
