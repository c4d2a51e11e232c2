// What LUNs and namespaces share: finding, creating, resizing and deleting one by its path.
import { merged } from '../../lab/apply.ts';
import type { Volume } from '../../runtime/state.ts';
import { BYTES_PER_GIB } from '../../runtime/units.ts';
import { arrayOf, editArray, freeVolumeName, neededBy, settingsOf } from '../arrays/edits.ts';
import { type Family, familyOf, type Group, groupsOf } from '../arrays/host-groups.ts';
import { bytesOf, readBytes, readNewBytes, shownBytes } from '../arrays/words.ts';
import type { Args, Place, Shell } from '../dialect.ts';
import { ontapPath, VSERVER } from '../disk-identity.ts';
import { choice, confirmed, failed, invalid, isOn } from './command.ts';
import { configOf, containerName, findContainer, isReserved, reserveKey, volumesOf } from './containers.ts';
import { OS_TYPES } from './names.ts';

const NOUNS = { scsi: 'LUN', nvme: 'Namespace' };
export const SIZE_KIND = 'integer[KB|MB|GB|TB|PB]';
const LEAST_BYTES = 4 * 1024 * 1024;
const MOST_BYTES = 128 * 1024 * BYTES_PER_GIB;

const osKey = (volume: string): string => `lun ${volume} ostype`;

/** The `config` patch for a disk that goes, so that a later one of its name starts afresh. */
export function forgetting({ name }: Volume): Record<string, null> {
  return { [osKey(name)]: null, [reserveKey(name)]: null };
}

export function disksOf(place: Place, family: Family): Volume[] {
  const byPath = (a: Volume, b: Volume): number =>
    ontapPath(place.world, a) < ontapPath(place.world, b) ? -1 : 1;
  return volumesOf(place)
    .filter(({ protocol }) => familyOf(protocol) === family)
    .sort(byPath);
}

export function groupsIn(place: Place, family: Family): Group[] {
  return groupsOf(place.world, arrayOf(place))
    .filter((group) => group.family === family)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function osTypeOf(place: Place, volume: Volume, groups: Group[]): string {
  return (
    configOf(place)[osKey(volume.name)] ?? groups.find(({ maps }) => maps.has(volume.name))?.os ?? 'linux'
  );
}

export function pathIn(shell: Shell, args: Args): string {
  const [path, volume, lun] = [args.find('path'), args.find('volume'), args.find('lun')];
  if (path !== undefined && (volume ?? lun) === undefined) return path;
  if (path === undefined && volume !== undefined && lun !== undefined) return `/vol/${volume}/${lun}`;
  return failed(shell, 'Specify either "-path", or both "-volume" and "-lun".');
}

export function diskAt(shell: Shell, path: string, family: Family): Volume {
  const disk = disksOf(shell, family).find((volume) => ontapPath(shell.world, volume) === path);
  return disk ?? failed(shell, `${NOUNS[family]} "${path}" does not exist in Vserver "${VSERVER}".`);
}

export function checkNewPath(shell: Shell, path: string): void {
  if (!/^\/vol(\/\w[\w.-]{0,47}){2,3}$/.test(path)) invalid(shell, path, 'path', '/vol/volume/name');
  if (volumesOf(shell).some((volume) => ontapPath(shell.world, volume) === path))
    failed(shell, `A LUN or namespace already exists at "${path}".`);
  if (findContainer(shell, containerName(path))?.members.some(({ protocol }) => !familyOf(protocol)))
    failed(
      shell,
      `Volume "${containerName(path)}" is an export or share. Fabric Lab keeps LUNs apart from those.`,
    );
}

function checkSize(shell: Shell, path: string, bytes: number, newlyReservedBytes: number): void {
  if (bytes < LEAST_BYTES || bytes > MOST_BYTES) failed(shell, 'The size must be from 4MB to 128TB.');
  checkRoom(shell, path, newlyReservedBytes);
}

export function checkRoom(shell: Shell, path: string, newlyReservedBytes: number): void {
  const container = findContainer(shell, containerName(path));
  if (!container || (container.setBytes === undefined && !container.full)) return;
  const freeBytes = container.bytes - container.usedBytes;
  if (container.full || newlyReservedBytes > freeBytes)
    failed(
      shell,
      `No space left on device. Volume "${container.name}" has ${shownBytes(freeBytes)} available.`,
    );
}

/** Returns its size in bytes. */
export function createDisk(shell: Shell, args: Args, family: Family): number {
  const path = pathIn(shell, args);
  const bytes = readBytes(args.get('size')) ?? invalid(shell, args.get('size'), 'size', SIZE_KIND);
  const os = choice(shell, args, 'ostype', [...OS_TYPES, 'windows_2008', 'windows_gpt']);
  const thin = choice(shell, args, 'space-reserve', ['enabled', 'disabled']) === 'disabled';
  checkNewPath(shell, path);
  checkSize(shell, path, bytes, family === 'scsi' && !thin ? bytes : 0);
  const [container, leaf = ''] = [containerName(path), path.split('/').at(-1)];
  const name = freeVolumeName(shell, [leaf, `${container}_${leaf}`]);
  const volume = {
    array: shell.device.name,
    protocol: family === 'nvme' ? 'nvme-fc' : 'fcp',
    gib: bytes / BYTES_PER_GIB,
    node: findContainer(shell, container)?.node,
    path: path === `/vol/${name}/${name}` ? undefined : path,
  };
  const config = { [osKey(name)]: os, ...(thin && { [reserveKey(name)]: 'disabled' }) };
  editArray(shell, { [name]: merged({}, volume) }, { config });
  return bytes;
}

export function resizeDisk(shell: Shell, args: Args, family: Family): void {
  const path = pathIn(shell, args);
  const disk = diskAt(shell, path, family);
  const before = bytesOf(settingsOf(shell, disk.name).gib);
  const bytes = readNewBytes(args.get('size'), before) ?? invalid(shell, args.get('size'), 'size', SIZE_KIND);
  checkSize(shell, path, bytes, isReserved(shell, disk) ? bytes - before : 0);
  const warning = `Making "${path}" smaller discards the data at its end.`;
  if (bytes < before && !isOn(args, 'force') && !confirmed(shell, warning)) return;
  editArray(shell, { [disk.name]: { gib: bytes / BYTES_PER_GIB } });
}

export function checkUnneeded(shell: Shell, volume: Volume): void {
  const need = neededBy(shell, volume.name);
  if (need)
    failed(
      shell,
      `Fabric Lab keeps "${ontapPath(shell.world, volume)}" while ${need}. Unmap it to take it from the host.`,
    );
}

export function deleteDisk(shell: Shell, args: Args, family: Family): void {
  const path = pathIn(shell, args);
  const disk = diskAt(shell, path, family);
  const forced = isOn(args, 'force') || isOn(args, 'skip-mapped-check');
  if (!forced && groupsIn(shell, family).some(({ maps }) => maps.has(disk.name)))
    failed(shell, `${NOUNS[family]} "${path}" is mapped. Unmap it first.`);
  checkUnneeded(shell, disk);
  if (!forced && !confirmed(shell, `This command will destroy "${path}" in Vserver "${VSERVER}".`)) return;
  editArray(shell, { [disk.name]: null }, { config: forgetting(disk) });
}
