// Builds the ports and links, and keeps their physical settings in step with the lab.

import { CATALOG, linkMedium, negotiateGbps, portSpec } from '../catalog/catalog.ts';
import type { Medium } from '../catalog/model.ts';
import { addTo } from '../lab/groups.ts';
import { DEFAULT_METERS, DEFAULT_VSAN, type Lab, type Link as LinkSettings } from '../lab/schema.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import type { Ref } from '../runtime/heap.ts';
import type { Scope } from '../runtime/scope.ts';
import type { Device, Link, Port, Switch } from '../runtime/state.ts';
import { engineRate, FIBRE_PS_PER_METER, PS_PER_NS, wireMbPerSec } from '../runtime/units.ts';
import { need, type World } from '../runtime/world.ts';
import { isUplink } from './npv.ts';

/** A quarantine channel has credits of its own, about an eighth of the link's. */
const LOW_PRIORITY_CREDIT_SHARE = 1 / 8;
const FEWEST_LOW_PRIORITY_CREDITS = 2;
const SLOWEST_DRAIN_MB_PER_SEC = 0.001;

export function newEgress(world: World, port: Port): Ref<wasm.Egress> {
  return world.core.call.newEgress(port.ref, world.device(port.device.name, 'switch').egressCount++);
}

type PortPlace = Pick<Port, 'id' | 'name' | 'index' | 'device' | 'spec'>;

function placeOf(world: World, id: string): PortPlace {
  const [deviceName = '', name = ''] = id.split(':');
  const device = need(world.state.devices.get(deviceName));
  return { id, name, index: device.model.ports.indexOf(name), device, spec: portSpec(device.model, name) };
}

function createPort(world: World, place: PortPlace, peer: PortPlace, link: number, medium: Medium): Port {
  const { core, state } = world;
  const { id, name, index, device, spec } = place;
  const owner = device.kind === 'switch' ? device.ref : 0;
  const ref = core.call.newPort(owner, owner !== 0 && peer.device.kind === 'switch', medium === 'ethernet');
  world.seed(core.at(wasm.Port, ref).errorRandom, `optic ${id}`);
  const port: Port = {
    id,
    name,
    index,
    device,
    spec,
    ref,
    peer: peer.id,
    link,
    state: 'offline',
    outage: undefined,
    txCredits: 0,
    nPorts: [],
    interfaces: [],
    egress: undefined,
    way: undefined,
    throttle: undefined,
    achievedMbPerSec: 0,
    probationEndsUs: 0,
    fpinsReceived: 0,
    fpinLoggedUs: new Map(),
    creditlessPolls: 0,
  };
  if (owner !== 0) port.egress = newEgress(world, port);
  device.ports.push(id);
  state.ports.set(id, port);
  return port;
}

interface Build {
  /** The entries that it was made from. */
  from: unknown[];
  text: string;
}

/** By the lab's entry for the link. Most outlive an edit. */
const knownBuilds = new WeakMap<LinkSettings, Build>();

function deviceEntry({ devices }: Lab, port: string): Lab['devices'][string] {
  return need(devices[port.slice(0, port.indexOf(':'))]);
}

function buildOf(lab: Lab, link: LinkSettings, channel: string[] | undefined): string {
  const [near, far] = link.ends;
  const from = [deviceEntry(lab, near), deviceEntry(lab, far), lab.ports[near], lab.ports[far], channel];
  const known = knownBuilds.get(link);
  if (known?.from.every((entry, at) => entry === from[at])) return known.text;
  const builds = link.ends.map((id) => {
    const { model, serial, nvme } = deviceEntry(lab, id);
    if (CATALOG[model].kind === 'switch') return [id, model];
    const { wwpn, virtualPorts, vnics } = lab.ports[id] ?? {};
    return [id, model, serial, nvme === false, wwpn, virtualPorts, vnics, channel];
  });
  const text = JSON.stringify(builds);
  knownBuilds.set(link, { from, text });
  return text;
}

/** By each link's place in the lab: the settings that cannot change without making its ports anew. */
export function linkBuilds(lab: Lab): string[] {
  const channels = new Map<string, string[]>();
  for (const { bundle, ends } of lab.links)
    if (bundle !== undefined) for (const end of ends) addTo(channels, bundle, end);
  return lab.links.map((link) => buildOf(lab, link, channels.get(link.bundle ?? '')));
}

function createLink(world: World, settings: LinkSettings, index: number, builtAs: string): Link {
  const [a, b] = [placeOf(world, settings.ends[0]), placeOf(world, settings.ends[1])];
  const medium = need(linkMedium(a.spec, b.spec));
  const ends: Link['ends'] = [createPort(world, a, b, index, medium), createPort(world, b, a, index, medium)];
  world.core.at(wasm.Port, ends[0].ref).peer = ends[1].ref;
  world.core.at(wasm.Port, ends[1].ref).peer = ends[0].ref;
  return {
    index,
    ends,
    medium,
    carriesFc: medium === 'fc' || (a.spec.fcoe && b.spec.fcoe),
    blocked: false,
    phase: 'down',
    epoch: 0,
    trainedWith: '',
    builtAs,
    gbps: undefined,
    dataChannels: 1,
    joined: new Set(),
    segmented: new Map(),
    bundle: undefined,
  };
}

/** Makes the links that are missing, and puts them all in the lab's order. Gives the new ports. */
export function createLinks(world: World): Port[] {
  const { state } = world;
  const known = new Map(state.links.map((link) => [link.builtAs, link]));
  const builds = linkBuilds(state.lab);
  const links = builds.map(
    (builtAs, index) => known.get(builtAs) ?? createLink(world, need(state.lab.links[index]), index, builtAs),
  );
  if (
    links.length === state.links.length &&
    links.every((link, index) => link.index === index && state.links[index] === link)
  )
    return [];
  state.links = links;
  for (const [index, link] of links.entries()) {
    link.index = index;
    for (const port of link.ends) port.link = index;
  }
  for (const { ports } of state.devices.values())
    ports.sort((a, b) => world.port(a).link - world.port(b).link);
  return links.flatMap(({ builtAs, ends }) => (known.has(builtAs) ? [] : ends));
}

export function linkSettings(world: World, link: Link): LinkSettings {
  return need(world.state.lab.links[link.index]);
}

export function linkMeters(world: World, link: Link): number {
  return linkSettings(world, link).meters ?? DEFAULT_METERS;
}

export function portVsan(world: World, port: Port): number {
  return world.settings(port).vsan ?? DEFAULT_VSAN;
}

export function switchesOf(link: Link): [Switch, Switch] | undefined {
  const [{ device: a }, { device: b }] = link.ends;
  return a.kind === 'switch' && b.kind === 'switch' ? [a, b] : undefined;
}

/** Both ends are full switches. An NPV switch's uplink is no ISL. */
export function isIsl(world: World, link: Link): boolean {
  return link.carriesFc && link.ends.every(({ device }) => world.isFullSwitch(device));
}

function creditsOffered(world: World, link: Link, { device }: Port): number {
  const own =
    device.kind === 'switch' && isIsl(world, link) ? device.values.islCredits : device.values.credits;
  return linkSettings(world, link).credits ?? own;
}

/** An ISL given its own credits is in a long-distance mode, which pools the data channels. */
function negotiate(world: World, link: Link): void {
  const settings = linkSettings(world, link);
  const switches = switchesOf(link);
  link.gbps = negotiateGbps(link.ends[0].spec, link.ends[1].spec, settings.gbps);
  const offers = link.ends.map((end) => creditsOffered(world, link, end));
  const pooled = !switches || !isIsl(world, link) || settings.credits !== undefined;
  link.dataChannels = pooled ? 1 : Math.min(...switches.map(({ model }) => model.dataChannels), ...offers);
  if (settings.bundle === undefined) {
    link.bundle = undefined;
    return;
  }
  const kind = switches?.every(({ model }) => model.family === 'fos') ? 'trunk' : 'port-channel';
  // Links that differ in speed or mode cannot share a bundle, and so form one each.
  const key = [
    settings.bundle,
    ...link.ends.map(({ device }) => device.name).sort(),
    link.gbps,
    link.dataChannels,
  ].join(':');
  link.bundle = { key, name: settings.bundle, kind };
}

function grantCredits(world: World, link: Link, sender: Port): void {
  const { call } = world.core;
  const total = creditsOffered(world, link, world.peer(sender));
  sender.txCredits = total;
  for (let lane = 0; lane < link.dataChannels; lane++) {
    call.grantCredits(
      sender.ref,
      lane,
      Math.floor((total + link.dataChannels - 1 - lane) / link.dataChannels),
    );
  }
  if (!switchesOf(link)) return;
  const lowPriority = Math.max(FEWEST_LOW_PRIORITY_CREDITS, Math.ceil(total * LOW_PRIORITY_CREDIT_SHARE));
  call.grantCredits(sender.ref, wasm.LOW_PRIORITY_LANE, lowPriority);
}

function syncPort(world: World, link: Link, port: Port, meters: number): void {
  const { core } = world;
  const { device } = port;
  const { crcErrorPercent = 0, drainMbPerSec } = world.settings(port);
  core.set(wasm.Port, port.ref, {
    propagationPs: meters * FIBRE_PS_PER_METER,
    latencyPs: device.kind === 'switch' ? device.values.latencyNs * PS_PER_NS : 0,
    cutThrough: device.kind === 'switch' && device.model.cutThrough,
    facesDown: !isUplink(world, port),
    errorChance: crcErrorPercent / 100,
  });
  if (link.gbps) core.at(wasm.Port, port.ref).rate = engineRate(wireMbPerSec(link.gbps));
  const stuck = drainMbPerSec !== undefined && drainMbPerSec < SLOWEST_DRAIN_MB_PER_SEC;
  core.call.setDrainRate(port.ref, BigInt(stuck ? -1 : engineRate(drainMbPerSec)));
  if (link.medium === 'fc') grantCredits(world, link, port);
}

/** Speed, length and credits change in place, without the reset that real equipment would need. */
export function syncCabling(world: World, scope: Scope): void {
  const trunkMeters = new Map<string, number>();
  const bundled = new Map<string, Set<Device>>();
  for (const link of scope.links) negotiate(world, link);
  for (const link of world.state.links) {
    if (!link.bundle) continue;
    const devices = bundled.get(link.bundle.name) ?? new Set();
    bundled.set(link.bundle.name, devices.add(link.ends[0].device).add(link.ends[1].device));
    if (link.bundle.kind !== 'trunk') continue;
    trunkMeters.set(
      link.bundle.key,
      Math.max(trunkMeters.get(link.bundle.key) ?? 0, linkMeters(world, link)),
    );
  }
  for (const link of scope.links) {
    if (link.bundle && need(bundled.get(link.bundle.name)).size > 2) link.bundle.kind = 'vpc';
    // A trunk deskews its members to the longest, which keeps its frames in order.
    const meters = trunkMeters.get(link.bundle?.key ?? '') ?? linkMeters(world, link);
    for (const port of link.ends) syncPort(world, link, port, meters);
  }
}
