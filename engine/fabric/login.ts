// An N_Port's dealings with the fabric: logging in, registering, and asking for targets.

import * as wasm from '../runtime/generated/bindings.ts';
import { counted, PROTOCOL_NAMES } from '../runtime/phrases.ts';
import type { Device, NPort, Port } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { loginPort, portDomain } from './domains.ts';
import { type Answer, enqueueSteps, hangUp, type Step } from './messages.ts';
import { answerTargetQuery, requestReview } from './name-server.ts';
import { carriesLogin, chooseUplinks, loginsThrough } from './npv.ts';
import { closeSession, followTargets, sessionsOf } from './sessions.ts';
import { zonesByAddress } from './zone-subject.ts';

function targetQueries(nPort: NPort): Step[] {
  return nPort.role === 'initiator' ? nPort.protocols.map((protocol) => ({ name: 'GID_FT', protocol })) : [];
}

function loginSteps(world: World, nPort: NPort): Step[] {
  const named = (...names: Step['name'][]): Step[] => names.map((name) => ({ name }));
  const overEthernet = !nPort.virtual && world.link(nPort.port).medium === 'ethernet';
  return [
    ...(overEthernet ? named('DCBX', 'FIP VLAN', 'FIP solicitation') : []),
    ...named(nPort.virtual ? 'FDISC' : 'FLOGI', 'PLOGI', 'RNN_ID', 'RSNN_NN', 'RSPN_ID', 'RFT_ID'),
    ...nPort.protocols.map((protocol): Step => ({ name: 'RFF_ID', protocol })),
    ...named('SCR', 'EDC', 'RDF'),
    ...targetQueries(nPort),
  ];
}

export function npivRefused(world: World, nPort: NPort): boolean {
  return nPort.virtual && world.state.lab.devices[world.peer(nPort.port).device.name]?.npiv === false;
}

/** A port by which the N_Port can reach its switch now. */
export function loginMember(world: World, nPort: NPort): Port | undefined {
  return nPort.members.find((port) => carriesLogin(world, nPort, port));
}

/** Starts the login of an N_Port that is ready for one: its link is up and, if it is virtual, its port is in. */
export function logIn(world: World, nPort: NPort): void {
  if (nPort.ip || nPort.login || nPort.dialogue.steps.length > 0 || !loginMember(world, nPort)) return;
  const physical = need(world.state.nPorts.get(nPort.port.id));
  if (nPort.virtual && (!physical.login || npivRefused(world, nPort))) return;
  if (world.isNpv(world.peer(nPort.port).device)) {
    nPort.uplinks = nPort.virtual ? physical.uplinks : chooseUplinks(world, nPort);
    if (nPort.uplinks.length === 0) return;
  }
  enqueueSteps(world, loginSteps(world, nPort), nPort);
}

export function logOut(world: World, nPort: NPort): void {
  nPort.epoch++;
  nPort.login = undefined;
  nPort.uplinks = [];
  nPort.told.clear();
  hangUp(world, nPort.dialogue);
  world.core.at(wasm.NPort, nPort.ref).home = 0;
  // An initiator knows at once that its own link is gone. It hears of a target's by RSCN.
  if (nPort.role === 'initiator')
    for (const session of sessionsOf(world, nPort)) closeSession(world, session);
  requestReview(world);
}

/** Points the engine's forwarding at a logged-in N_Port. */
export function syncAddress(world: World, nPort: NPort): void {
  const { core } = world;
  const fabricPort = nPort.login && loginPort(world, nPort);
  if (!nPort.login || !fabricPort) return;
  const downPorts = [nPort.port, ...nPort.uplinks].map((port) => world.peer(port));
  core.set(wasm.NPort, nPort.ref, {
    home: nPort.login.domain.switch.ref,
    routeIndex: nPort.login.domain.index,
    fromHome: fabricPort.way ?? 0,
    area: fabricPort.index,
    quarantined: downPorts.some((port) => world.settings(port).quarantined === true),
  });
  const { edges, members } = core.at(wasm.NPort, nPort.ref);
  core.writeList(
    edges,
    nPort.uplinks.flatMap((uplink, at) => [uplink.device.ref, uplink.way ?? 0, downPorts[at]?.way ?? 0]),
  );
  const working =
    nPort.members.length > 1 ? nPort.members.filter((port) => carriesLogin(world, nPort, port)) : [];
  core.writeList(
    members,
    working.map(({ ref }) => ref),
  );
}

/** The lowest last byte that no other login by the same fabric port has. */
function freeAddressByte(world: World, nPort: NPort): number {
  const edge = nPort.uplinks.at(-1)?.device;
  const others = edge
    ? loginsThrough(world, edge)
    : nPort.port.nPorts.map((id) => need(world.state.nPorts.get(id)));
  const taken = new Set(others.filter((other) => other !== nPort).map(({ addressByte }) => addressByte));
  // Behind an NPV switch, 00 is the uplink's own.
  let byte = nPort.addressByte ?? (edge ? 1 : 0);
  while (taken.has(byte)) byte++;
  return byte;
}

function assignAddress(world: World, nPort: NPort): void {
  const fabricPort = need(loginPort(world, nPort));
  const domain = portDomain(world, fabricPort);
  nPort.addressByte = freeAddressByte(world, nPort);
  const bytes = [domain.id, fabricPort.index, nPort.addressByte];
  const fcid = bytes.map((byte) => (byte & 0xff).toString(16).padStart(2, '0')).join('');
  nPort.lastFcid = fcid;
  nPort.login = { domain, fcid, registered: false, wantsFpins: false };
  // An NPV switch with uplinks to two fabrics may have moved it from one to the other.
  if (nPort.uplinks.length > 0 || zonesByAddress(domain)) world.zoneAccess.clear();
  syncAddress(world, nPort);
}

/** What the switch does on receiving a request. */
export function answerAsFabric(world: World, nPort: NPort, step: Step): Answer {
  if (step.name === 'FLOGI' || step.name === 'FDISC') assignAddress(world, nPort);
  const { login } = nPort;
  if (!login) return {};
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
      `${nPort.id} logged in to ${domain.switch.name} (${world.link(nPort.port).medium === 'ethernet' ? 'FIP ' : ''}${step.name}) as ${fcid}.`,
      'info',
      { topic: 'fabric-login', detail: fcid },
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

/** The host asks the name server again, as it does when it is told to connect or disconnect. */
export function askForTargets(world: World, host: Device): void {
  for (const id of host.ports.flatMap((port) => world.port(port).nPorts)) {
    const nPort = need(world.state.nPorts.get(id));
    if (nPort.login?.registered) enqueueSteps(world, targetQueries(nPort), nPort);
  }
}
