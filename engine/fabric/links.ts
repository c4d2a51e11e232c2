// Brings links up and down as the lab's faults and settings require, and tells the fabric.

import { syncConnections } from '../ethernet/connections.ts';
import { syncDcb } from '../ethernet/dcb.ts';
import { hasDcbx } from '../ethernet/fcoe.ts';
import { computeForwarding } from '../ethernet/forwarding.ts';
import { syncLanStreams } from '../ethernet/lan.ts';
import { Scope } from '../runtime/scope.ts';
import type { Device, Link, Port } from '../runtime/state.ts';
import { PS_PER_MS } from '../runtime/units.ts';
import { need, type World } from '../runtime/world.ts';
import { portNode } from '../storage/access.ts';
import { syncEgresses } from './bundles.ts';
import { isIsl, linkSettings, portVsan, switchesOf } from './cabling.ts';
import { joinFabrics, regroupFabrics } from './domains.ts';
import { computeRoutes } from './fspf.ts';
import { logIn, loginMember, logOut, syncAddress } from './login.ts';
import { fabricChanged } from './name-server.ts';
import { isExtender, isUplink, lostUplink, uplinkChains, uplinkProblem } from './npv.ts';
import type { Outage } from './outage.ts';

// Real links take seconds. ISLs go first, so that domains have settled before devices log in.
// Both outlast the gathering of an RSCN, so that hosts hear of even the shortest break.
const ISL_TRAINING_PS = 1.5 * PS_PER_MS;
const DEVICE_TRAINING_PS = 2 * PS_PER_MS;

const STARTING: Outage = { kind: 'retraining', reason: 'the link is starting' };

function portOutage(world: World, port: Port): Outage<'failed' | 'disabled' | 'unlicensed'> | undefined {
  const { device, id: at } = port;
  const { failed, failedNode } = need(world.state.lab.devices[device.name]);
  const settings = world.settings(port);
  if (failed) return { kind: 'failed', at, reason: `${device.name} has failed` };
  if (settings.failed) return { kind: 'failed', at, reason: `the adapter of ${at} has failed` };
  if (device.kind === 'array' && portNode(device, port) === failedNode) {
    return { kind: 'failed', at, reason: `node ${failedNode} of ${device.name} has been taken over` };
  }
  if (settings.disabled) return { kind: 'disabled', at, reason: `${at} is disabled` };
  if (settings.unlicensed) return { kind: 'unlicensed', at, reason: `${at} has no port licence` };
  return undefined;
}

function speedOutage(world: World, link: Link): Outage | undefined {
  if (link.gbps) return undefined;
  const { gbps } = linkSettings(world, link);
  const speedsOf = ({ spec }: Port): readonly number[] => spec.speedsGbps[link.medium];
  const limited = link.ends.filter((port) => gbps === undefined || !speedsOf(port).includes(gbps));
  const speeds = limited.map((port) => `${port.id} runs at ${speedsOf(port).join(', ')}G`).join('; ');
  const why = gbps === undefined ? 'the ends share no speed' : `the link is fixed at ${gbps}G`;
  return { kind: 'speed', reason: `${why}, but ${speeds}` };
}

/** A native NPV switch, or a fabric extender, keeps a device's link down while it has no way up. */
function uplinkOutage(world: World, link: Link): Outage | undefined {
  const edge = switchesOf(link) ? undefined : link.ends.find(({ device }) => world.isNpv(device));
  if (!edge) return undefined;
  const works = (uplink: Port): boolean => !linkOutage(world, world.link(uplink));
  if (isExtender(edge.device)) {
    const uplinks = edge.device.ports.map((id) => world.port(id)).filter((port) => isUplink(world, port));
    return uplinks.some(works)
      ? undefined
      : { kind: 'no-uplink', reason: `${edge.device.name} has no working uplink` };
  }
  if (link.medium !== 'fc' || uplinkChains(world, edge).some((chain) => chain.every(works))) return undefined;
  return {
    kind: 'no-uplink',
    reason: `${edge.device.name} is in NPV mode and has no working uplink for this port`,
  };
}

function linkOutage(world: World, link: Link): Outage | undefined {
  const own = portOutage(world, link.ends[0]) ?? portOutage(world, link.ends[1]);
  if (own) return own;
  if (linkSettings(world, link).down) return { kind: 'cable-pulled', reason: 'the cable is pulled' };
  // On Ethernet, trouble with Fibre Channel leaves the link up for IP.
  const refused = link.medium === 'fc' ? uplinkProblem(world, link) : undefined;
  return uplinkOutage(world, link) ?? speedOutage(world, link) ?? refused;
}

function trainingSettings(world: World, link: Link): string {
  const { vsans, vlans, bundle } = linkSettings(world, link);
  const isl = isIsl(world, link);
  const shut = link.ends.some((port) => world.settings(port).fcoe === false);
  const ends = link.ends.map((port) => {
    const { domain, npiv } = need(world.state.lab.devices[port.device.name]);
    return [portVsan(world, port), domain, world.isNpv(port.device), !isl && npiv === false];
  });
  return JSON.stringify([!isl && vsans, bundle, ends, isl && [vlans, hasDcbx(world, link), shut]]);
}

function nameOf(link: Link): string {
  return `${link.ends[0].id} – ${link.ends[1].id}`;
}

export function takeDown(world: World, link: Link, outage: Outage): void {
  if (link.phase === 'up')
    world.log('link', link.ends[0].id, `Link ${nameOf(link)} is down: ${outage.reason}.`, 'warning', {
      topic: 'link-down',
      outage,
      peer: link.ends[1].id,
    });
  link.phase = 'down';
  link.epoch++;
  link.joined.clear();
  link.segmented.clear();
  for (const port of link.ends) {
    world.core.call.setPortUp(port.ref, false);
    port.state = 'offline';
  }
}

/** Logs out whoever has lost a port or an uplink. A native NPV switch also drops the device's link. */
function dropBrokenLogins(world: World): void {
  for (const nPort of world.state.nPorts.values()) {
    if (!nPort.login && nPort.dialogue.steps.length === 0) continue;
    const lost = lostUplink(world, nPort);
    const link = world.link(nPort.port);
    if (lost && link.medium === 'fc' && link.phase === 'up')
      takeDown(world, link, { kind: 'uplink-lost', reason: `its uplink ${lost.id} is down` });
    if (lost || !loginMember(world, nPort)) logOut(world, nPort);
  }
}

/** `regrouped` holds the switches with an ISL that a change elsewhere has segmented or joined. */
function topologyChanged(world: World, scope: Scope, regrouped: Set<Device> = new Set()): void {
  syncEgresses(world, (owner) => scope.has(owner) || regrouped.has(owner));
  syncDcb(world, scope);
  computeRoutes(world);
  computeForwarding(world);
  for (const nPort of world.state.nPorts.values())
    if (scope.has(nPort.port.device)) syncAddress(world, nPort);
  fabricChanged(world);
  for (const nPort of world.state.nPorts.values()) logIn(world, nPort);
  syncConnections(world, scope);
  syncLanStreams(world);
}

/** With `reset`, that link goes down and trains again. */
export function syncLinks(world: World, scope: Scope, reset?: Link): void {
  for (const link of scope.links) {
    if (link.phase === 'down') continue;
    const changed = link.trainedWith !== trainingSettings(world, link);
    const reason = link === reset ? 'it was reset' : changed ? 'its settings changed' : undefined;
    const outage = linkOutage(world, link);
    if (outage) takeDown(world, link, outage);
    else if (reason) takeDown(world, link, { kind: 'retraining', reason });
  }
  dropBrokenLogins(world);
  const training = { isls: [] as Link[], others: [] as Link[] };
  for (const link of scope.links.filter(({ phase }) => phase === 'down')) {
    const outage = linkOutage(world, link);
    for (const port of link.ends) {
      port.state = portOutage(world, port)?.kind ?? 'offline';
      port.outage = outage ?? STARTING;
    }
    if (outage) continue;
    link.phase = 'training';
    link.trainedWith = trainingSettings(world, link);
    training[switchesOf(link) ? 'isls' : 'others'].push(link);
  }
  const train = (delayPs: number, batch: Link[]): void => {
    const marks = batch.map((link) => ({ link, epoch: link.epoch }));
    if (marks.length > 0) world.setTimer(delayPs, { kind: 'links-trained', links: marks });
  };
  train(ISL_TRAINING_PS, training.isls);
  train(DEVICE_TRAINING_PS, training.others);
  topologyChanged(world, scope, regroupFabrics(world));
}

export function onLinksTrained(world: World, marks: { link: Link; epoch: number }[]): void {
  const links = marks.flatMap(({ link, epoch }) => (link.epoch === epoch ? link : []));
  for (const link of links) {
    link.phase = 'up';
    for (const port of link.ends) {
      world.core.call.setPortUp(port.ref, true);
      port.state = 'online';
      port.outage = undefined;
    }
    world.log('link', link.ends[0].id, `Link ${nameOf(link)} is up at ${link.gbps}G.`, 'info', {
      topic: 'link-up',
      detail: `${link.gbps}`,
      peer: link.ends[1].id,
    });
    if (isIsl(world, link)) joinFabrics(world, link);
  }
  topologyChanged(world, Scope.around(world, links));
}
