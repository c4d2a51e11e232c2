// An N_Port's dealings with the fabric: logging in, registering, and asking for targets.
import * as wasm from '../runtime/generated/bindings.ts';
import { counted, PROTOCOL_NAMES } from '../runtime/phrases.ts';
import type { NPort } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { loginPort, portDomain } from './domains.ts';
import { type Answer, enqueueSteps, hangUp, type Step } from './messages.ts';
import { answerTargetQuery, requestReview } from './name-server.ts';
import { chooseUplink } from './npv.ts';
import { closeSession, followTargets, sessionsOf } from './sessions.ts';

function targetQueries(nPort: NPort): Step[] {
  return nPort.role === 'initiator' ? nPort.protocols.map((protocol) => ({ name: 'GID_FT', protocol })) : [];
}

function loginSteps(nPort: NPort): Step[] {
  const named = (...names: Step['name'][]): Step[] => names.map((name) => ({ name }));
  return [
    ...named(nPort.virtual ? 'FDISC' : 'FLOGI', 'PLOGI', 'RNN_ID', 'RSNN_NN', 'RSPN_ID', 'RFT_ID'),
    ...nPort.protocols.map((protocol): Step => ({ name: 'RFF_ID', protocol })),
    ...named('SCR', 'EDC', 'RDF'),
    ...targetQueries(nPort),
  ];
}

export function npivRefused(world: World, nPort: NPort): boolean {
  return nPort.virtual && world.state.lab.devices[world.peer(nPort.port).device.name]?.npiv === false;
}

/** Starts the login of an N_Port that is ready for one: its link is up and, if it is virtual, its port is in. */
export function logIn(world: World, nPort: NPort): void {
  const physical = need(world.state.nPorts.get(nPort.port.id));
  if (nPort.port.state !== 'online' || nPort.login || nPort.dialogue.steps.length > 0) return;
  if (nPort.virtual && (!physical.login || npivRefused(world, nPort))) return;
  const edge = world.peer(nPort.port);
  if (world.isNpv(edge.device)) {
    nPort.uplink = nPort.virtual ? physical.uplink : chooseUplink(world, edge);
    if (!nPort.uplink) return;
  }
  enqueueSteps(world, loginSteps(nPort), nPort);
}

export function logOut(world: World, nPort: NPort): void {
  nPort.epoch++;
  nPort.login = undefined;
  nPort.uplink = undefined;
  nPort.told.clear();
  hangUp(world, nPort.dialogue);
  world.core.set(wasm.NPort, nPort.ref, { home: 0, uplink: 0 });
  // An initiator knows at once that its own link is gone. It hears of a target's by RSCN.
  if (nPort.role === 'initiator')
    for (const session of sessionsOf(world, nPort)) closeSession(world, session);
  requestReview(world);
}

/** Points the engine's forwarding at a logged-in N_Port. */
export function syncAddress(world: World, nPort: NPort): void {
  const fabricPort = nPort.login && loginPort(world, nPort);
  if (!nPort.login || !fabricPort) return;
  const edge = world.peer(nPort.port);
  world.core.set(wasm.NPort, nPort.ref, {
    home: nPort.login.domain.switch.ref,
    domainIndex: nPort.login.domain.index,
    fromHome: fabricPort.way ?? 0,
    fromEdge: edge.way ?? 0,
    uplink: nPort.uplink?.way ?? 0,
    area: fabricPort.index,
    quarantined: [edge, fabricPort].some((port) => world.settings(port).quarantined === true),
  });
}

/** The lowest last byte that no other login by the same fabric port has. */
function freeAddressByte(world: World, nPort: NPort): number {
  const ports = nPort.uplink
    ? nPort.uplink.device.ports.map((id) => world.peer(world.port(id)))
    : [nPort.port];
  const others = ports.flatMap(({ nPorts }) => nPorts).filter((id) => id !== nPort.id);
  const taken = new Set(others.map((id) => world.state.nPorts.get(id)?.addressByte));
  // Behind an NPV switch, 00 is the uplink's own.
  let byte = nPort.uplink ? 1 : 0;
  while (taken.has(byte)) byte++;
  return byte;
}

function assignAddress(world: World, nPort: NPort): void {
  const fabricPort = need(loginPort(world, nPort));
  const domain = portDomain(world, fabricPort);
  nPort.addressByte ??= freeAddressByte(world, nPort);
  const bytes = [domain.id, fabricPort.index, nPort.addressByte];
  const fcid = bytes.map((byte) => (byte & 0xff).toString(16).padStart(2, '0')).join('');
  nPort.login = { domain, fcid, registered: false, wantsFpins: false };
  // An NPV switch with uplinks to two fabrics may have moved it from one to the other.
  if (nPort.uplink) world.zoneAccess.clear();
  syncAddress(world, nPort);
}

/** What the switch does on receiving a request. */
export function answerAsFabric(world: World, nPort: NPort, step: Step): Answer {
  if (step.name === 'FLOGI' || step.name === 'FDISC') assignAddress(world, nPort);
  const login = need(nPort.login);
  if (step.name === 'RDF') login.wantsFpins = world.settings(nPort.port).congestionMode !== 'off';
  if (step.name === 'SCR') {
    login.registered = true;
    requestReview(world);
  }
  return step.name === 'GID_FT' ? { targets: answerTargetQuery(world, nPort, need(step.protocol)) } : {};
}

/** What the N_Port does on receiving the reply. */
export function hearFromFabric(world: World, nPort: NPort, step: Step, { targets }: Answer): void {
  if (step.name === 'FLOGI' || step.name === 'FDISC') {
    const { domain, fcid } = need(nPort.login);
    world.log(
      'login',
      nPort.port.id,
      `${nPort.id} logged in to ${domain.switch.name} (${step.name}) as ${fcid}.`,
    );
    for (const id of nPort.port.nPorts) logIn(world, need(world.state.nPorts.get(id)));
  }
  if (!targets || !step.protocol) return;
  const found = counted(targets.length, `${PROTOCOL_NAMES[step.protocol]} target`);
  world.log('login', nPort.port.id, `The name server lists ${found} for ${nPort.id} (GID_FT).`);
  followTargets(world, nPort, step.protocol, targets);
}

export function onRscn(world: World, nPort: NPort, changed: number): void {
  world.log(
    'rscn',
    nPort.port.id,
    `${nPort.id} got an RSCN about ${counted(changed, 'port')}, and asks the name server again.`,
  );
  enqueueSteps(world, targetQueries(nPort), nPort);
}

/** Tells the switch whether the port now wants FPINs. */
export function renewFpinRegistration(world: World, nPort: NPort): void {
  if (nPort.login) enqueueSteps(world, [{ name: 'RDF' }], nPort);
}
