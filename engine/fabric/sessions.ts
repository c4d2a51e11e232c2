// An initiator's dealings with a target: port login, process login, and finding its volumes.

import type { Protocol } from '../lab/fields.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import { PROTOCOL_NAMES } from '../runtime/phrases.ts';
import type { NPort, Port, Session } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { type OfferedVolume, offeredVolumes } from '../storage/access.ts';
import { learnVolumes, losePaths } from '../storage/paths.ts';
import { type Answer, enqueueSteps, hangUp, type Step, sendFromTarget } from './messages.ts';
import { enforceZoning } from './name-server.ts';

/** A unit attention, or an asynchronous event. The file protocols have no such thing, so an empty reply stands in. */
const CHANGE_NOTICE_BYTES: Record<Protocol, number> = { fcp: 42, 'nvme-fc': 32, iscsi: 68, nfs: 28, smb: 72 };

const SETUP: Record<Protocol, Step['name'][]> = {
  fcp: ['PRLI'],
  'nvme-fc': ['PRLI', 'Create Association', 'Create Connection'],
  iscsi: ['SYN', 'iSCSI Login'],
  nfs: ['SYN'],
  smb: ['SYN', 'NEGOTIATE', 'SESSION_SETUP'],
};

const VOLUME_QUERIES: Record<Protocol, Step['name']> = {
  fcp: 'REPORT LUNS',
  'nvme-fc': 'Identify',
  iscsi: 'REPORT LUNS',
  nfs: 'MOUNT',
  smb: 'TREE_CONNECT',
};

function volumeQuery(protocol: Protocol): Step {
  return { name: VOLUME_QUERIES[protocol], protocol };
}

export function setupSteps(protocol: Protocol): Step[] {
  return [...SETUP[protocol].map((name) => ({ name, protocol })), volumeQuery(protocol)];
}

export function sessionsOf(world: World, nPort: NPort): Session[] {
  return nPort.sessions.map((id) => need(world.state.sessions.get(id)));
}

/** Sets the frame size that the two ends would agree on. */
export function syncSession(world: World, session: Session): void {
  const [near, far] = [session.initiator.port, session.target.port];
  const largest = ({ device }: Port): number =>
    device.kind === 'switch' ? Infinity : device.values.payloadBytes;
  const payloadBytes = Math.min(largest(near), largest(far));
  const fcoe = world.link(near).medium === 'ethernet' || world.link(far).medium === 'ethernet';
  const overheadBytes = fcoe ? wasm.FCOE_OVERHEAD_BYTES : wasm.FRAME_OVERHEAD_BYTES;
  for (const flow of [session.toTarget, session.toInitiator])
    world.core.set(wasm.Flow, flow, { payloadBytes, overheadBytes });
}

export function createSession(world: World, id: string, initiator: NPort, target: NPort): Session {
  const toTarget = world.core.call.newFlow(initiator.ref, target.ref);
  const session: Session = {
    id,
    initiator,
    target,
    toTarget,
    toInitiator: world.core.at(wasm.Flow, toTarget).reverse,
    targetEpoch: undefined,
    protocols: new Set(),
    unreachableUs: undefined,
    dialogue: { steps: [], timer: undefined },
    told: new Map(),
    paths: [],
    unscanned: new Set(),
  };
  world.state.sessions.set(id, session);
  initiator.sessions.push(id);
  return session;
}

export function closeSession(world: World, session: Session): void {
  session.targetEpoch = undefined;
  session.protocols.clear();
  session.told.clear();
  session.unscanned.clear();
  hangUp(world, session.dialogue);
  losePaths(world, session);
}

/** Drops the targets that the name server no longer lists, and logs in to the new ones. */
export function followTargets(
  world: World,
  initiator: NPort,
  protocol: Protocol,
  targets: NonNullable<Answer['targets']>,
): void {
  const epochs = new Map(
    targets.filter(({ id }) => world.state.nPorts.has(id)).map(({ id, epoch }) => [id, epoch]),
  );
  for (const session of sessionsOf(world, initiator)) {
    const concerned = session.targetEpoch !== undefined && session.target.protocols.includes(protocol);
    if (!concerned || epochs.get(session.target.id) === session.targetEpoch) continue;
    closeSession(world, session);
    // The other protocol's session went with it, so the name server must be asked about that again too.
    const others = initiator.protocols.filter(
      (each) => each !== protocol && session.target.protocols.includes(each),
    );
    enqueueSteps(
      world,
      others.map((each) => ({ name: 'GID_FT', protocol: each })),
      initiator,
    );
  }
  for (const [id, epoch] of epochs) {
    const key = `${initiator.id} > ${id}`;
    const session =
      world.state.sessions.get(key) ?? createSession(world, key, initiator, need(world.state.nPorts.get(id)));
    if (session.protocols.has(protocol)) continue;
    const portLogin: Step[] = session.targetEpoch === undefined ? [{ name: 'PLOGI' }] : [];
    session.targetEpoch = epoch;
    session.protocols.add(protocol);
    syncSession(world, session);
    enforceZoning(world, session);
    enqueueSteps(world, [...portLogin, ...setupSteps(protocol)], initiator, session);
  }
}

export function answerAsTarget(world: World, session: Session, { name, protocol }: Step): Answer {
  if (!protocol || name !== volumeQuery(protocol).name) return {};
  const volumes = offeredVolumes(world, session, protocol);
  session.told.set(protocol, volumes);
  return { volumes };
}

export function hearFromTarget(world: World, session: Session, step: Step, { volumes }: Answer): void {
  const { initiator, target } = session;
  if (step.name === 'PLOGI')
    world.log('login', initiator.port.id, `${initiator.id} logged in to ${target.id} (PLOGI).`);
  if (step.name === 'SYN' && step.protocol)
    world.log(
      'login',
      initiator.port.id,
      `${initiator.id} opened a TCP connection to ${target.id} for ${PROTOCOL_NAMES[step.protocol]}.`,
    );
  if (volumes && step.protocol) learnVolumes(world, session, step.protocol, volumes);
}

function staleProtocol(world: World, session: Session): Protocol | undefined {
  for (const [protocol, told] of session.told) {
    const offered = offeredVolumes(world, session, protocol);
    const same = ({ name, state }: OfferedVolume, at: number): boolean =>
      told[at]?.name === name && told[at].state === state;
    if (offered.length !== told.length || !offered.every(same)) return protocol;
  }
  return undefined;
}

/** Each target tells the initiators whose volumes or path states have changed. True if any did. */
export function announceVolumeChanges(world: World): boolean {
  let announced = false;
  for (const session of world.state.sessions.values()) {
    const protocol = staleProtocol(world, session);
    if (!protocol || !(session.target.login ?? session.target.ip?.up)) continue;
    sendFromTarget(world, session, CHANGE_NOTICE_BYTES[protocol], {
      type: 'volumes-changed',
      session: session.id,
      protocol,
    });
    announced = true;
  }
  return announced;
}

export function rescan(world: World, session: Session): void {
  enqueueSteps(world, [...session.protocols].map(volumeQuery), session.initiator, session);
}
