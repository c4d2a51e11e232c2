// iSCSI sessions and NFS and SMB mounts: a TCP connection for each pair of interfaces and each protocol.

import { enqueueSteps } from '../fabric/messages.ts';
import { closeSession, createSession, setupSteps } from '../fabric/sessions.ts';
import { isIpProtocol, type Protocol } from '../lab/fields.ts';
import { addTo } from '../lab/groups.ts';
import { PROTOCOL_NAMES } from '../runtime/phrases.ts';
import type { Scope } from '../runtime/scope.ts';
import type { Device, NPort, Session, Volume } from '../runtime/state.ts';
import { PS_PER_MS } from '../runtime/units.ts';
import type { World } from '../runtime/world.ts';
import { isDisconnected, isMapped, mappedHosts } from '../storage/masking.ts';
import { knownDisk } from '../storage/multipath.ts';
import { pathsOf, recall } from '../storage/paths.ts';
import { canReach } from './forwarding.ts';
import { byAge, interfacesOf } from './interfaces.ts';
import {
  makeConnection,
  mtuChanged,
  openConnection,
  resetConnection,
  streamsOf,
  tuneConnection,
} from './tcp.ts';

function openSessions(world: World): Session[] {
  return [...world.state.sessions.values()].filter(
    ({ initiator, targetEpoch }) => initiator.ip && targetEpoch !== undefined,
  );
}

export function closeConnection(world: World, session: Session): void {
  resetConnection(world, session.toTarget);
  closeSession(world, session);
}

function connect(world: World, initiator: NPort, target: NPort, protocol: Protocol): void {
  const id = `${initiator.id} > ${target.id} ${protocol}`;
  let session = world.state.sessions.get(id);
  if (session?.targetEpoch !== undefined || !canReach(world, initiator, target)) return;
  if (isDisconnected(world, initiator, target, protocol)) return;
  if (!session) {
    session = createSession(world, id, initiator, target);
    makeConnection(world, session.toTarget, protocol, id);
  }
  session.targetEpoch = target.epoch;
  session.unreachableUs = undefined;
  session.protocols.add(protocol);
  openConnection(world, session.toTarget, initiator, target);
  enqueueSteps(world, setupSteps(protocol), initiator, session);
}

/** A host is set up with the address of every interface of each array that offers it a volume. */
function connectHosts(world: World, volume: Volume, expecting: string[]): void {
  const { array, protocol } = volume;
  const ableOn = (device: Device): NPort[] =>
    interfacesOf(world, device).filter(({ protocols }) => protocols.includes(protocol));
  // An iSCSI login needs no LUN, so a host that expects one logs in even when it has been masked out.
  const isSetUp = (each: NPort): boolean =>
    isMapped(world, volume, each) ||
    (protocol === 'iscsi' && knownDisk(world, each.port.device.name, volume.name) !== undefined);
  const hosts = [...new Set([...mappedHosts(world, volume), ...expecting])].map((name) =>
    world.device(name, 'host'),
  );
  const targets = ableOn(array);
  for (const initiator of hosts.flatMap(ableOn).filter(isSetUp).sort(byAge)) {
    for (const target of targets) connect(world, initiator, target, protocol);
  }
}

/** A host knows at once that its own link is gone. Of any other break, it learns only by timing out. */
export function syncConnections(world: World, scope: Scope): void {
  for (const session of openSessions(world)) {
    const { initiator, target, toTarget } = session;
    const loggedOut = [...session.protocols].some((each) => isDisconnected(world, initiator, target, each));
    if (loggedOut || !initiator.ip?.up || mtuChanged(world, toTarget, initiator, target))
      closeConnection(world, session);
    else if (scope.hasSession(session)) tuneConnection(world, toTarget, initiator, target);
    session.unreachableUs = canReach(world, initiator, target)
      ? undefined
      : (session.unreachableUs ?? world.nowUs);
  }
  const expecting = new Map<Volume, string[]>();
  for (const { host, volume } of world.state.disks.values())
    if (volume.protocol === 'iscsi') addTo(expecting, volume, host.name);
  for (const volume of world.state.volumes.values())
    if (isIpProtocol(volume.protocol)) connectHosts(world, volume, expecting.get(volume) ?? []);
}

/** Drops the connections that have been silent for too long, and opens them again where that is possible. */
export function pollConnections(world: World): void {
  for (const session of openSessions(world)) {
    const { initiator, target, unreachableUs } = session;
    const [protocol = 'iscsi'] = session.protocols;
    const { tcpDeadMs } = world.device(initiator.port.device.name, 'host').values;
    const stalledMs =
      Math.max(...streamsOf(world, session.toTarget).map((stream) => world.core.call.stalledForPs(stream))) /
      PS_PER_MS;
    if (Math.max(stalledMs, (world.nowUs - (unreachableUs ?? world.nowUs)) / 1000) < tcpDeadMs) continue;
    const text = `The ${PROTOCOL_NAMES[protocol]} connection from ${initiator.id} to ${target.id} was silent for ${tcpDeadMs / 1000} s, and is dropped.`;
    world.log('login', initiator.port.id, text, 'warning');
    closeConnection(world, session);
    // Where a connection opens and then hangs, time after time, its I/O must fail in the end.
    if (unreachableUs === undefined) for (const path of pathsOf(world, session)) recall(world, path, true);
    if (initiator.ip?.up) connect(world, initiator, target, protocol);
  }
}
