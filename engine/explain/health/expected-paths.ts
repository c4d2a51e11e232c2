// The paths that hosts have once they have caught up with the logins, zoning and masking of this moment.

import { canReach } from '../../ethernet/forwarding.ts';
import { zonedTargets } from '../../fabric/name-server.ts';
import { isIpProtocol } from '../../lab/fields.ts';
import { addTo } from '../../lab/groups.ts';
import type { Device, NPort, Volume } from '../../runtime/state.ts';
import { need, type World } from '../../runtime/world.ts';
import { ownerNode, portNode } from '../../storage/access.ts';
import { candidateVolumes } from '../../storage/mapping-index.ts';
import { isDisconnected, isOffered } from '../../storage/masking.ts';

export interface ExpectedPath {
  /** The id that the run gives it. */
  id: string;
  initiator: NPort;
  target: NPort;
  volume: Volume;
  /** False for a path that only a takeover would make accessible. */
  usable: boolean;
}

/** By `diskKey`. */
export type PathsByDisk = Map<string, ExpectedPath[]>;

export const diskKey = (host: string, volume: string): string => `${host}:${volume}`;

function isAccessible(world: World, volume: Volume, target: NPort): boolean {
  const { array, protocol } = volume;
  const byPartner = array.model.partnerPaths[protocol === 'nvme-fc' ? protocol : 'fcp'];
  return byPartner !== 'inaccessible' || portNode(array, target.port) === ownerNode(world, volume);
}

function pathOver(world: World, initiator: NPort, target: NPort, volume: Volume): ExpectedPath | undefined {
  const { name, array, protocol } = volume;
  if (target.port.device !== array || !target.protocols.includes(protocol)) return undefined;
  if (isDisconnected(world, initiator, target, protocol)) return undefined;
  if (initiator.ip && !canReach(world, initiator, target)) return undefined;
  const pair = `${initiator.id} > ${target.id}`;
  const session = world.state.sessions.get(isIpProtocol(protocol) ? `${pair} ${protocol}` : pair);
  if (session?.unscanned.has(name)) return undefined;
  return { id: `${pair} > ${name}`, initiator, target, volume, usable: isAccessible(world, volume, target) };
}

export function expectedPaths(world: World): PathsByDisk {
  const ends = [...world.state.nPorts.values()].filter(({ ip, login }) => ip?.up ?? login?.registered);
  const interfaces = new Map<Device, NPort[]>();
  for (const end of ends) if (end.ip) addTo(interfaces, end.port.device, end);
  const paths: PathsByDisk = new Map();
  for (const initiator of ends.filter(({ role }) => role === 'initiator')) {
    const { port, protocols } = initiator;
    const volumes = [...candidateVolumes(world, initiator)]
      .map((name) => need(world.state.volumes.get(name)))
      .filter((volume) => protocols.includes(volume.protocol) && isOffered(world, volume, initiator));
    if (volumes.length === 0) continue;
    const peers = zonedTargets(world, initiator);
    for (const volume of volumes) {
      for (const target of initiator.ip ? (interfaces.get(volume.array) ?? []) : peers) {
        const path = pathOver(world, initiator, target, volume);
        if (path) addTo(paths, diskKey(port.device.name, volume.name), path);
      }
    }
  }
  return paths;
}

/** A workload or a VM, and the storage that it needs. */
export interface StorageUser {
  kind: 'workload' | 'vm';
  name: string;
  host: string;
  volume: string;
  /** A VM always is. */
  running: boolean;
}

export function storageUsers({ state: { lab } }: World): StorageUser[] {
  const workloads = Object.entries(lab.workloads).map(
    ([name, { vm, host, volume, running }]): StorageUser => {
      const guest = vm === undefined ? undefined : lab.vms[vm];
      const place = { host: need(guest?.host ?? host), volume: need(guest?.datastore ?? volume) };
      return { kind: 'workload', name, ...place, running: running !== false };
    },
  );
  const vms = Object.entries(lab.vms).map(
    ([name, { host, datastore }]): StorageUser => ({
      kind: 'vm',
      name,
      host,
      volume: datastore,
      running: true,
    }),
  );
  return [...workloads, ...vms];
}

export function hasPath(paths: PathsByDisk, { host, volume }: StorageUser): boolean {
  return paths.get(diskKey(host, volume))?.some(({ usable }) => usable) ?? false;
}
