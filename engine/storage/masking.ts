// Which initiators an array lets see a volume: its `hosts` by name, and the members of its host groups.

import { hostNqn, iqnOf } from '../fabric/identity.ts';
import type { Protocol } from '../lab/fields.ts';
import type { NPort, Volume } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { candidateInitiators, isMappedByName } from './mapping-index.ts';

/** What the array knows an initiator by, for one protocol. A WWPN is one port's; an NQN or IQN is the host's. */
export function initiatorName(world: World, initiator: NPort, protocol: Protocol): string {
  if (protocol === 'nvme-fc') return hostNqn(world, initiator.port.device);
  if (protocol === 'iscsi') return iqnOf(world, initiator.port.device);
  return protocol === 'fcp' ? initiator.wwpn : initiator.port.id;
}

/** The first of the volume's groups that holds the initiator. */
export function groupOf(world: World, volume: Volume, initiator: NPort): string | undefined {
  const { volumes, devices } = world.state.lab;
  const groups = Object.keys(volumes[volume.name]?.groups ?? {});
  if (groups.length === 0 || !initiator.protocols.includes(volume.protocol)) return undefined;
  const name = initiatorName(world, initiator, volume.protocol);
  return groups.find((group) =>
    devices[volume.array.name]?.hostGroups?.[group]?.initiators.some(
      (member) => member.toLowerCase() === name || member === initiator.id || member === initiator.port.id,
    ),
  );
}

export function isMapped(world: World, volume: Volume, initiator: NPort): boolean {
  const byName = isMappedByName(world.state.lab, volume.name, initiator.port.device.name);
  return byName || groupOf(world, volume, initiator) !== undefined;
}

export function isOffered(world: World, volume: Volume, initiator: NPort): boolean {
  return !world.state.lab.volumes[volume.name]?.offline && isMapped(world, volume, initiator);
}

function initiatorsOf(world: World, host: string): NPort[] {
  return [...world.state.nPorts.values()].filter(
    ({ role, port }) => role === 'initiator' && port.device.name === host,
  );
}

export function mappedHosts(world: World, volume: Volume): string[] {
  const { hosts = [], groups } = need(world.state.lab.volumes[volume.name]);
  if (!groups) return hosts;
  const members = candidateInitiators(world, volume.name).filter(
    (each) => groupOf(world, volume, each) !== undefined,
  );
  return [...new Set([...hosts, ...members.map(({ port }) => port.device.name)])];
}

function idInGroup(world: World, volume: Volume, initiators: NPort[]): number | undefined {
  const { groups } = need(world.state.lab.volumes[volume.name]);
  return groups && initiators.flatMap((each) => groups[groupOf(world, volume, each) ?? ''] ?? [])[0];
}

/** LUNs count from 0, and namespaces from 1. A volume mapped by the host's name gives way to one in a group. */
export function lunId(world: World, volume: Volume, host: string): number {
  const nvme = volume.protocol === 'nvme-fc';
  const first = nvme ? 1 : 0;
  if (!world.state.lab.devices[volume.array.name]?.hostGroups) return first + volume.ordinal;
  const initiators = initiatorsOf(world, host);
  const peers = volume.array.volumes
    .map((name) => need(world.state.volumes.get(name)))
    .filter(({ protocol }) => (protocol === 'nvme-fc') === nvme);
  const given = new Map(peers.map((each) => [each, idInGroup(world, each, initiators)]));
  const taken = new Set(given.values());
  const own = given.get(volume);
  if (own !== undefined || !taken.has(first + volume.ordinal)) return own ?? first + volume.ordinal;
  const highest = Math.max(...peers.map((each) => Math.max(first + each.ordinal, given.get(each) ?? 0)));
  return highest + 1 + volume.ordinal;
}

export function isDisconnected(world: World, initiator: NPort, target: NPort, protocol: Protocol): boolean {
  if (protocol !== 'nvme-fc' && protocol !== 'iscsi') return false;
  const ports = world.state.lab.devices[initiator.port.device.name]?.disconnected?.[protocol];
  return ports?.some((id) => id === target.port.id || id === target.id) ?? false;
}

/** Why a host that can reach the array still sees no such volume, if masking is the cause. */
export function whyMasked(
  world: World,
  volume: Volume,
  initiators: NPort[],
  targets: NPort[],
): string | undefined {
  const { name, array, protocol } = volume;
  const host = need(initiators[0]).port.device.name;
  const { groups = {}, offline } = need(world.state.lab.volumes[name]);
  const mapped = initiators.filter((each) => isMapped(world, volume, each));
  const [group] = Object.keys(groups);
  if (mapped.length === 0 && group !== undefined) {
    const missing = initiatorName(world, need(initiators[0]), protocol);
    return `${array.name} maps ${name} to the host group ${group}, which lacks ${host} (${missing}).`;
  }
  if (mapped.length === 0)
    return `${array.name} does not map ${name} to ${host}; add it to the volume's hosts.`;
  if (offline) return `${name} is offline on ${array.name}.`;
  if (mapped.every((from) => targets.every((to) => isDisconnected(world, from, to, protocol))))
    return `${host} has been logged out of ${array.name}; connect it again.`;
  const sessions = mapped.flatMap(({ sessions: ids }) => ids.map((id) => need(world.state.sessions.get(id))));
  if (sessions.some(({ unscanned }) => unscanned.has(name)))
    return `${name} was mapped after ${host} logged in, and ${host} has not rescanned.`;
  return undefined;
}
