// Which switches form a fabric: VSANs, domain IDs, and what happens when an ISL joins two fabrics.

import { fcoeProblem } from '../ethernet/fcoe.ts';
import { DEFAULT_VSAN } from '../lab/schema.ts';
import { databaseFrom } from '../lab/zone-database.ts';
import { freeDomainId } from '../runtime/devices.ts';
import type { Device, Domain, Fabric, Link, NPort, Port, Switch } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { isIsl, linkSettings, portVsan, switchesOf } from './cabling.ts';
import { logOut } from './login.ts';
import { uplinkChains } from './npv.ts';
import type { Conflict, Outage } from './outage.ts';
import { hasVsan, isSuspended, namedVsans, ownVsans, vsanHistory } from './vsans.ts';
import { mergeZoning } from './zone-merge.ts';

const NO_ZONING = databaseFrom();
const NO_VSAN: Outage = { kind: 'no-vsan', reason: 'the ISL carries no VSAN that the lab uses' };

function configuredId(world: World, owner: Switch): number {
  return world.state.lab.devices[owner.name]?.domain ?? owner.defaultDomainId;
}

/** A switch's part in a VSAN, made when it is first needed. */
export function domainOf(world: World, owner: Switch, vsan: number): Domain {
  const { domains, fabrics } = world.state;
  const key = vsan === DEFAULT_VSAN ? owner.defaultDomainKey : `${owner.name}:${vsan}`;
  const known = domains.get(key);
  if (known) return known;
  const id = configuredId(world, owner);
  const domain = {
    key,
    switch: owner,
    vsan,
    index: world.state.routeIndexes++,
    id,
    zoning: NO_ZONING,
    fabric: key,
    nextPorts: new Map(),
  };
  domains.set(key, domain);
  fabrics.set(key, { id: key, domains: [domain] });
  return domain;
}

export function fabricOf(world: World, domain: Domain): Fabric {
  return need(world.state.fabrics.get(domain.fabric));
}

/** The full switch's port that takes an N_Port's login, or would. */
export function loginPort(world: World, nPort: NPort): Port | undefined {
  if (nPort.ip) return undefined;
  const edge = world.peer(nPort.port);
  if (!world.isNpv(edge.device)) return edge;
  const uplink = nPort.uplinks.at(-1) ?? uplinkChains(world, edge)[0]?.at(-1);
  return uplink && world.peer(uplink);
}

export function portDomain(world: World, port: Port): Domain {
  const { device } = port;
  return domainOf(world, need(device.kind === 'switch' ? device : undefined), portVsan(world, port));
}

export function homeDomain(world: World, nPort: NPort): Domain | undefined {
  const port = loginPort(world, nPort);
  return port && portDomain(world, port);
}

/** Every VSAN that a port, a zone database or a switch's configuration names. */
export function labVsans(world: World): number[] {
  return namedVsans(world.state.lab);
}

export function carriedVsans(world: World, link: Link, all: number[] = labVsans(world)): number[] {
  const { lab } = world.state;
  const ends = need(switchesOf(link));
  if (ends.some(({ model }) => model.family !== 'nxos')) return [DEFAULT_VSAN];
  const { vsans } = linkSettings(world, link);
  const active = (vsan: number): boolean =>
    ends.every(({ name }) => hasVsan(lab, name, vsan) && !isSuspended(lab, name, vsan));
  return all.filter(
    (vsan) => (vsans?.includes(vsan) ?? true) && active(vsan) && !fcoeProblem(world, link, vsan),
  );
}

export function fabricName(world: World, fabric: Fabric): string {
  const { switch: principal, vsan } = need(fabric.domains[0]);
  const others = fabric.domains.length > 1 ? ` + ${fabric.domains.length - 1}` : '';
  const hasVsans = [...world.state.domains.values()].some((domain) => domain.vsan !== DEFAULT_VSAN);
  return `${principal.name}${others}${hasVsans ? `, VSAN ${vsan}` : ''}`;
}

function setFabric(world: World, members: Domain[]): void {
  const domains = members.sort((a, b) => a.index - b.index);
  const id = need(domains[0]).key;
  for (const domain of domains) {
    world.state.fabrics.delete(domain.key);
    domain.fabric = id;
  }
  world.state.fabrics.set(id, { id, domains });
}

function renumber(world: World, domain: Domain, id: number): void {
  if (domain.id === id) return;
  domain.id = id;
  for (const nPort of world.state.nPorts.values()) if (nPort.login?.domain === domain) logOut(world, nPort);
}

/** A VSAN can be zoned before any port is in it, and loses its zones when it is deleted. */
function syncVsans(world: World): void {
  const { lab, devices, domains } = world.state;
  for (const device of devices.values()) {
    if (device.kind !== 'switch' || device.model.family !== 'nxos' || !world.isFullSwitch(device)) continue;
    for (const vsan of ownVsans(lab, device.name)) domainOf(world, device, vsan);
  }
  for (const domain of domains.values()) {
    const { name } = domain.switch;
    if (vsanHistory(lab, name, domain.vsan) !== 'deleted' || hasVsan(lab, name, domain.vsan)) continue;

    domain.zoning = NO_ZONING;
  }
}

function dropUncarriedVsans(world: World, link: Link): void {
  const carried = new Set(carriedVsans(world, link));
  for (const vsan of [...link.joined, ...link.segmented.keys()].filter((each) => !carried.has(each))) {
    link.joined.delete(vsan);
    link.segmented.delete(vsan);
  }
}

/**
 * Splits fabrics whose ISLs have gone, and takes new VSANs over those that are up. A switch with all its
 * ports down returns to its configured domain ID. Gives the switches with a port whose state this has changed.
 */
export function regroupFabrics(world: World): Set<Device> {
  const { domains, devices, nPorts } = world.state;
  for (const device of devices.values()) {
    if (device.kind === 'switch' && world.isFullSwitch(device)) domainOf(world, device, DEFAULT_VSAN);
  }
  for (const nPort of nPorts.values()) homeDomain(world, nPort);
  const isls = world.state.links.filter((link) => link.phase === 'up' && isIsl(world, link));
  for (const link of isls) dropUncarriedVsans(world, link);
  syncVsans(world);
  const placed = new Set<Domain>();
  for (const first of domains.values()) {
    if (placed.has(first)) continue;
    const members = new Set([first]);
    for (const domain of members) {
      placed.add(domain);
      const ports = domain.switch.ports.map((id) => world.port(id));
      for (const port of ports.filter((each) => world.link(each).joined.has(domain.vsan))) {
        members.add(domainOf(world, world.device(world.peer(port).device.name, 'switch'), domain.vsan));
      }
      if (ports.every((port) => world.link(port).phase !== 'up'))
        renumber(world, domain, configuredId(world, domain.switch));
    }
    setFabric(world, [...members]);
  }
  const changed = new Set<Device>();
  for (const link of isls) {
    const { state } = link.ends[0];
    joinFabrics(world, link);
    if (link.ends[0].state !== state) for (const { device } of link.ends) changed.add(device);
  }
  return changed;
}

type Renumbering = { problem: string } | { domain?: Domain; id?: number };

/** A lone switch gives way unless its ID is insistent; two running fabrics cannot. */
function settleDomainIds(world: World, a: Fabric, b: Fabric): Renumbering {
  const byId = new Map(a.domains.map((domain) => [domain.id, domain]));
  const clash = b.domains.find(({ id }) => byId.has(id));
  if (!clash) return {};
  const rival = need(byId.get(clash.id));
  const yields = (domain: Domain): boolean =>
    fabricOf(world, domain).domains.length === 1 &&
    !world.state.lab.devices[domain.switch.name]?.insistentDomain;
  const domain = [clash, rival].sort((x, y) => y.index - x.index).find(yields);
  const id = freeDomainId(clash.id, new Set([...a.domains, ...b.domains].map((each) => each.id)));
  if (domain && id !== undefined) return { domain, id };
  return {
    problem: `domain conflict: ${rival.switch.name} and ${clash.switch.name} both have domain ID ${clash.id}`,
  };
}

function mergeFabrics(world: World, near: Domain, far: Domain): Outage<Conflict> | undefined {
  const [a, b] = [fabricOf(world, near), fabricOf(world, far)];
  if (a === b) return undefined;
  const ids = settleDomainIds(world, a, b);
  if ('problem' in ids) return { kind: 'domain-conflict', reason: ids.problem };
  const merge = mergeZoning(world, near, far);
  if ('problem' in merge) return { kind: 'zone-conflict', reason: `zone conflict: ${merge.problem}` };
  if (ids.domain && ids.id !== undefined) {
    const { name } = ids.domain.switch;
    world.log(
      'fabric',
      name,
      `Domain ID ${ids.domain.id} is taken, so ${name} now has ${ids.id}.`,
      'warning',
      { topic: 'domain-changed', detail: `${ids.id}` },
    );
    renumber(world, ids.domain, ids.id);
  }
  const domains = [...a.domains, ...b.domains];
  for (const domain of domains) domain.zoning = merge.zoning;
  setFabric(world, domains);
  return undefined;
}

/** Tries each VSAN that an ISL has not yet tried. One that fails stays segmented until the link is reset. */
export function joinFabrics(world: World, link: Link): void {
  const [near, far] = need(switchesOf(link));
  const vsans = carriedVsans(world, link);
  for (const vsan of vsans.filter((each) => !link.joined.has(each) && !link.segmented.has(each))) {
    const problem = mergeFabrics(world, domainOf(world, near, vsan), domainOf(world, far, vsan));
    if (problem === undefined) {
      link.joined.add(vsan);
      continue;
    }
    const reason = vsans.length > 1 ? `${problem.reason} in VSAN ${vsan}` : problem.reason;
    const outage = { ...problem, reason };
    link.segmented.set(vsan, outage);
    const text = `ISL ${link.ends[0].id} – ${link.ends[1].id} is segmented: ${reason}. Mend that, then reset the link.`;
    world.log('fabric', link.ends[0].id, text, 'error', { topic: 'segmented', outage, vsan });
  }
  if (link.medium === 'ethernet') return;
  const [outage = NO_VSAN] = link.segmented.values();
  for (const port of link.ends) {
    port.state = link.joined.size > 0 ? 'online' : 'segmented';
    port.outage = link.joined.size > 0 ? undefined : outage;
  }
}
