// What each N_Port may see, and telling it when that changes.

import type { Protocol } from '../lab/fields.ts';
import { addTo } from '../lab/groups.ts';
import { ZoneAccess, type ZoneSubject } from '../lab/zone-access.ts';
import type { EffectiveZoning } from '../lab/zone-database.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import type { Domain, Fabric, NPort, Session } from '../runtime/state.ts';
import { PS_PER_MS } from '../runtime/units.ts';
import { need, type World } from '../runtime/world.ts';
import { isDisconnected } from '../storage/masking.ts';
import { fabricOf, homeDomain } from './domains.ts';

import { REPLY_TIMEOUT_PS, sendFromFabric } from './messages.ts';
import { announceVolumeChanges } from './sessions.ts';
import { zoneSubject } from './zone-subject.ts';

/** Switches gather changes for a moment, so that one RSCN tells of many. */
const GATHER_PS = 1 * PS_PER_MS;

/** Fabric OS consults the default zone only while no configuration is enabled. */
export function defaultZoneInForce({ zoning, switch: { model } }: Domain): 'deny' | 'allow' {
  return zoning.effective && model.family === 'fos' ? 'deny' : zoning.defaultZone;
}

interface Compiled {
  effective: EffectiveZoning | null;
  defaultZone: 'deny' | 'allow';
  subjects: ZoneSubject[];
  access: ZoneAccess;
}

/** By principal domain. Most changes to a fabric leave its zones and their members as they were. */
const lastCompiled = new WeakMap<Domain, Compiled>();

function sameSubjects(a: ZoneSubject[], b: ZoneSubject[]): boolean {
  const same = ({ id, role, answersTo }: ZoneSubject, other?: ZoneSubject): boolean =>
    id === other?.id &&
    role === other.role &&
    answersTo.length === other.answersTo.length &&
    answersTo.every((member, at) => member === other.answersTo[at]);
  return a.length === b.length && a.every((subject, at) => same(subject, b[at]));
}

function compile(principal: Domain, subjects: ZoneSubject[]): ZoneAccess {
  const [{ effective }, defaultZone] = [principal.zoning, defaultZoneInForce(principal)];
  const last = lastCompiled.get(principal);
  if (
    last?.effective === effective &&
    last.defaultZone === defaultZone &&
    sameSubjects(last.subjects, subjects)
  )
    return last.access;
  const access = new ZoneAccess(effective?.zones ?? {}, defaultZone, subjects);
  lastCompiled.set(principal, { effective, defaultZone, subjects, access });
  return access;
}

const lastCabled = new WeakMap<World, { revision: number; byFabric: Map<string | undefined, NPort[]> }>();

/** One pass serves all the fabrics, of which a lab may have hundreds. */
function cabledByFabric(world: World): Map<string | undefined, NPort[]> {
  const { revision, nPorts } = world.state;
  const last = lastCabled.get(world);
  if (last?.revision === revision && world.zoneAccess.size > 0) return last.byFabric;
  const byFabric = new Map<string | undefined, NPort[]>();
  for (const nPort of nPorts.values()) addTo(byFabric, homeDomain(world, nPort)?.fabric, nPort);
  lastCabled.set(world, { revision, byFabric });
  return byFabric;
}

export function zoneAccess(world: World, fabric: Fabric): ZoneAccess {
  const known = world.zoneAccess.get(fabric.id);
  if (known) return known;
  const cabled = cabledByFabric(world).get(fabric.id) ?? [];
  const access = compile(
    need(fabric.domains[0]),
    cabled.map((nPort) => zoneSubject(world, nPort)),
  );
  world.zoneAccess.set(fabric.id, access);
  return access;
}

/** The registered N_Ports that zoning lets this one see. */
export function zonedPeers(world: World, nPort: NPort): NPort[] {
  if (!nPort.login) return [];
  const ids = zoneAccess(world, fabricOf(world, nPort.login.domain)).peers(nPort);
  return ids.map((id) => need(world.state.nPorts.get(id))).filter(({ login }) => login?.registered);
}

/** The targets among them. */
export function zonedTargets(world: World, nPort: NPort): NPort[] {
  if (!nPort.login) return [];
  const ids = zoneAccess(world, fabricOf(world, nPort.login.domain)).targets(nPort);
  return ids.map((id) => need(world.state.nPorts.get(id))).filter(({ login }) => login?.registered);
}

function visibleTargets(world: World, nPort: NPort, protocol: Protocol): NPort[] {
  return zonedTargets(world, nPort).filter(
    (target) => target.protocols.includes(protocol) && !isDisconnected(world, nPort, target, protocol),
  );
}

function loginMarks(targets: NPort[]): string[] {
  return targets.map(({ id, epoch }) => `${id}:${epoch}`).sort();
}

export function answerTargetQuery(
  world: World,
  nPort: NPort,
  protocol: Protocol,
): { id: string; epoch: number }[] {
  const targets = visibleTargets(world, nPort, protocol);
  nPort.told.set(protocol, loginMarks(targets));
  return targets.map(({ id, epoch }) => ({ id, epoch }));
}

/** Programs the switches' check on the session's frames. */
export function enforceZoning(world: World, session: Session): void {
  const { initiator, target } = session;
  if (initiator.ip) return;
  const domain = homeDomain(world, initiator);
  const permitted =
    domain !== undefined && zoneAccess(world, fabricOf(world, domain)).allows(initiator, target);
  for (const flow of [session.toTarget, session.toInitiator])
    world.core.at(wasm.Flow, flow).permitted = permitted;
}

export function requestReview(world: World): void {
  world.touch();
  if (world.state.reviewDue) return;
  world.state.reviewDue = true;
  world.setTimer(GATHER_PS, { kind: 'review' });
}

/** Call when zoning or topology has changed. Frames are checked from this instant; RSCNs follow. */
export function fabricChanged(world: World): void {
  world.zoneAccess.clear();
  for (const session of world.state.sessions.values()) enforceZoning(world, session);
  requestReview(world);
}

function sendRscn(world: World, nPort: NPort): boolean {
  const changed = new Set<string>();
  for (const [protocol, told] of nPort.told) {
    const marks = loginMarks(visibleTargets(world, nPort, protocol));
    if (marks.length === told.length && marks.every((mark, at) => mark === told[at])) continue;
    const before = new Set(told);
    for (const mark of marks) if (!before.delete(mark)) changed.add(mark);
    for (const mark of before) changed.add(mark);
  }
  if (changed.size > 0)
    sendFromFabric(world, nPort, 4 + 4 * changed.size, {
      type: 'rscn',
      changed: [...changed].map((mark) => mark.replace(/:\d+$/, '')),
    });
  return changed.size > 0;
}

/** Notifies whoever is out of date, and looks again later in case a notification is lost. */
export function review(world: World): void {
  const { state } = world;
  state.reviewDue = false;
  let notified = announceVolumeChanges(world);
  for (const nPort of state.nPorts.values()) notified = sendRscn(world, nPort) || notified;
  world.cancelTimer(state.recheckTimer);
  state.recheckTimer = notified ? world.setTimer(REPLY_TIMEOUT_PS, { kind: 'review' }) : undefined;
}
