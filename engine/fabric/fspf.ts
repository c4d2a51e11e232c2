// FSPF: each switch forwards toward a domain by every way of least summed cost.
import { addTo } from '../lab/groups.ts';
import type * as wasm from '../runtime/generated/bindings.ts';
import type { Ref } from '../runtime/heap.ts';
import type { Domain, NPort, Port } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { domainOf } from './domains.ts';
import { routeInstaller, wayList } from './route-table.ts';

const FOS_COST = 500;
const NXOS_COST_GBPS = 1000;

/** One way out of a domain: an ISL, or a bundle of them. */
interface Hop {
  from: Domain;
  to: Domain;
  ports: Port[];
  cost: number;
}

/** The ports that carry a port's traffic with it: its bundle's working members, or itself. */
function wayPorts(world: World, port: Port): Port[] {
  if (!world.link(port).bundle) return [port];
  return port.device.ports
    .map((id) => world.port(id))
    .filter(({ way, state }) => way === port.way && state === 'online');
}

/** Fabric OS ignores speed from 2G up; NX-OS follows the bundle's whole bandwidth. */
export function islCost(world: World, port: Port): number {
  if (port.device.kind === 'switch' && port.device.model.family === 'fos') return FOS_COST;
  const gbps = wayPorts(world, port).reduce((sum, member) => sum + (world.link(member).gbps ?? 0), 0);
  return Math.max(1, Math.floor(NXOS_COST_GBPS / Math.max(1, gbps)));
}

function hopsFrom(world: World, from: Domain): Hop[] {
  const hops = new Map<number | undefined, Hop>();
  for (const port of from.switch.ports.map((id) => world.port(id))) {
    if (!world.link(port).joined.has(from.vsan)) continue;
    const to = domainOf(world, world.device(world.peer(port).device.name, 'switch'), from.vsan);
    const hop = hops.get(port.way) ?? { from, to, ports: [], cost: islCost(world, port) };
    hop.ports.push(port);
    hops.set(port.way, hop);
  }
  return [...hops.values()];
}

/** Each domain's least cost to the destination. Costs take few values, so relaxing in queue order settles fast. */
function costsTo(destination: Domain, hopsInto: Map<Domain, Hop[]>): Map<Domain, number> {
  const costs = new Map([[destination, 0]]);
  const queue = [destination];
  for (const reached of queue) {
    for (const { from, cost } of hopsInto.get(reached) ?? []) {
      const total = need(costs.get(reached)) + cost;
      if (total >= (costs.get(from) ?? Number.POSITIVE_INFINITY)) continue;
      costs.set(from, total);
      queue.push(from);
    }
  }
  return costs;
}

/** The ways that a switch may choose among, and their ports. */
interface Choice {
  list: Ref<wasm.List>;
  ports: string[];
}

function choiceOf(world: World, { switch: owner }: Domain, hops: Hop[]): Choice {
  const ways = hops.map(({ ports }) => need(ports[0]?.way));
  return { list: wayList(world, owner, ways), ports: hops.flatMap(({ ports }) => ports.map(({ id }) => id)) };
}

function routeFabric(world: World, hopsOut: Map<Domain, Hop[]>): void {
  const hopsInto = new Map<Domain, Hop[]>();
  for (const hop of [...hopsOut.values()].flat()) addTo(hopsInto, hop.to, hop);
  const costs = [...hopsOut.keys()].map((destination) => ({
    destination,
    from: costsTo(destination, hopsInto),
  }));
  for (const [domain, hops] of hopsOut) {
    const install = routeInstaller(world, domain.switch);
    for (const index of domain.nextPorts.keys()) install(index, 0);
    domain.nextPorts.clear();
    // Most destinations lie the same way.
    const choices = new Map<string, Choice>();
    for (const { destination, from } of costs) {
      const least = from.get(domain);
      const isBest = ({ to, cost }: Hop): boolean => need(from.get(to)) + cost === least;
      let key = '';
      for (const hop of hops) if (isBest(hop)) key += `${hop.to.index} ${hop.ports[0]?.index} `;
      if (key === '') continue;
      const choice = choices.get(key) ?? choiceOf(world, domain, hops.filter(isBest));
      choices.set(key, choice);
      domain.nextPorts.set(destination.index, choice.ports);
      install(destination.index, choice.list);
    }
  }
}

/** The hops that each domain had when it was last routed. */
const routedWith = new WeakMap<Domain, string>();

function describeHops(hops: Hop[]): string {
  return hops
    .map(({ to, cost, ports }) => [to.index, cost, ports[0]?.way, ...ports.map(({ ref }) => ref)])
    .join(' ');
}

/** Routes change at the instant of a topology change; real switches take some milliseconds to agree. */
export function computeRoutes(world: World): void {
  for (const { domains } of world.state.fabrics.values()) {
    const hopsOut = new Map(domains.map((domain) => [domain, hopsFrom(world, domain)]));
    let changed = false;
    for (const [domain, hops] of hopsOut) {
      const text = describeHops(hops);
      changed ||= routedWith.get(domain) !== text;
      routedWith.set(domain, text);
    }
    if (changed) routeFabric(world, hopsOut);
  }
}

/** Every port that may send a frame on its way from one N_Port to another, the source's own first. */
export function portsBetween(world: World, source: NPort, destination: NPort): Port[] {
  if (!source.login || !destination.login) return [];
  const ports = [...source.members, ...source.uplinks.flatMap((uplink) => wayPorts(world, uplink))];
  const reached = new Set([source.login.domain]);
  for (const domain of reached) {
    for (const id of domain.nextPorts.get(destination.login.domain.index) ?? []) {
      const port = world.port(id);
      ports.push(port);
      reached.add(domainOf(world, world.device(world.peer(port).device.name, 'switch'), domain.vsan));
    }
  }
  const down = destination.uplinks.flatMap((uplink) => wayPorts(world, world.peer(uplink)));
  return [...ports, ...down, ...destination.members.map((port) => world.peer(port))];
}
