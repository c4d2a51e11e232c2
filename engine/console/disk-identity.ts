// What a volume is called on the wire, so that a host's console and its array's agree.

import { subsystemNqn, volumeSerial } from '../fabric/identity.ts';
import { addTo } from '../lab/groups.ts';
import type { Lab, Volume as VolumeSettings } from '../lab/schema.ts';
import { hashBelow } from '../runtime/hash.ts';
import type { StorageArray, Volume } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';
import { type Group, groupsOf, plainName } from './arrays/host-groups.ts';

/** Every ONTAP array has one storage VM. */
export const VSERVER = 'svm1';
export const ONTAP_RELEASE = '9.16.1';

export interface Inquiry {
  vendor: string;
  product: string;
  /** The model of its NVMe controllers. */
  nvmeModel: string;
  firmware: string;
}

export function inquiryOf({ model }: StorageArray): Inquiry {
  if (model.family === 'ontap') {
    const nvmeModel = 'NetApp ONTAP Controller';
    return { vendor: 'NETAPP', product: 'LUN C-Mode', nvmeModel, firmware: ONTAP_RELEASE };
  }
  if (model.family === 'flashsystem')
    return { vendor: 'IBM', product: '2145', nvmeModel: 'IBM 2145', firmware: '0000' };
  return { vendor: 'FABLAB', product: 'Ideal array', nvmeModel: 'Fabric Lab ideal array', firmware: '1.0' };
}

/** NAA type 6, as 32 hex digits. ESXi puts `naa.` in front. */
export function volumeNaa(world: World, volume: Volume): string {
  return `6${volume.array.model.oui}${volumeSerial(world, volume).slice(0, 25)}`;
}

/** As Linux's multipath has it. */
export function volumeWwid(world: World, volume: Volume): string {
  return `3${volumeNaa(world, volume)}`;
}

export function volumeUuid(world: World, volume: Volume): string {
  return volumeSerial(world, volume).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** The serial number that an array's NVMe controllers report. */
export function controllerSerial(array: StorageArray): string {
  return `81FLAB${String(hashBelow(array.name, 1e6)).padStart(6, '0')}`;
}

/** A volume with no `path` has a container of its own name. An export or share is the container itself. */
export function pathFor(name: string, { protocol, path }: Pick<VolumeSettings, 'protocol' | 'path'>): string {
  const container = `/vol/${plainName(name)}`;
  if (protocol === 'nfs' || protocol === 'smb') return container;
  return path ?? `${container}/${plainName(name)}`;
}

export function ontapPath(world: World, volume: Volume): string {
  return pathFor(volume.name, world.state.lab.volumes[volume.name] ?? volume);
}

export interface Subsystem {
  name: string;
  nqn: string;
  /** Namespace IDs, by volume. */
  namespaces: ReadonlyMap<string, number>;
}

/** Each host that an action concerns asks for its own, and an array may have thousands. */
const knownGroups = new WeakMap<StorageArray, { lab: Lab; byHost: Map<string, Group[]> }>();

function nvmeGroupsByHost(world: World, array: StorageArray): Map<string, Group[]> {
  const { lab } = world.state;
  const known = knownGroups.get(array);
  if (known?.lab === lab) return known.byHost;
  const byHost = new Map<string, Group[]>();
  for (const group of groupsOf(world, array))
    if (group.family === 'nvme') for (const host of group.hosts) addTo(byHost, host, group);
  knownGroups.set(array, { lab, byHost });
  return byHost;
}

/** The array's NVMe subsystems that admit this host, with or without namespaces. */
export function subsystemsFor(world: World, array: StorageArray, host: string): Subsystem[] {
  const groups = nvmeGroupsByHost(world, array).get(host) ?? [];
  return groups.map(({ name, maps }) => ({ name, nqn: subsystemNqn(world, array, name), namespaces: maps }));
}

/** The subsystem by which a host reaches a namespace. Once it is unmapped, that is the host's first. */
export function subsystemOf(world: World, volume: Volume, host: string): Subsystem {
  const all = subsystemsFor(world, volume.array, host);
  const name = plainName(host);
  return (
    all.find(({ namespaces }) => namespaces.has(volume.name)) ??
    all[0] ?? { name, nqn: subsystemNqn(world, volume.array, name), namespaces: new Map() }
  );
}
