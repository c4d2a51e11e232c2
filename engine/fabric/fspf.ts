// FSPF: each switch forwards toward a domain by every way of least summed cost.
import * as wasm from '../runtime/generated/bindings.ts';
import type { Ref } from '../runtime/heap.ts';
import type { Domain, Fabric, NPort, Port, Switch } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { domainOf } from './domains.ts';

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
export function wayPorts(world: World, port: Port): Port[] {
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

export function installRoute({ core }: World, at: Switch, destinationIndex: number, ways: number[]): void {
  const { routes } = core.at(wasm.Switch, at.ref);
  const known =
    destinationIndex < core.call.listLength(routes) ? core.call.listAt(routes, destinationIndex) : 0;
  const list = (known || core.call.newList()) as Ref<wasm.List>;
  core.call.listPut(routes, destinationIndex, list);
  core.writeList(list, ways);
}

function routeFabric(world: World, { domains }: Fabric): void {
  const hopsOut = new Map(domains.map((domain) => [domain, hopsFrom(world, domain)]));
  const hopsInto = new Map<Domain, Hop[]>(domains.map((domain) => [domain, []]));
  for (const [domain, hops] of hopsOut) {
    for (const hop of hops) hopsInto.get(hop.to)?.push(hop);
    for (const index of domain.nextPorts.keys()) installRoute(world, domain.switch, index, []);
    domain.nextPorts.clear();
  }
  for (const destination of domains) {
    const costs = costsTo(destination, hopsInto);
    for (const [domain, hops] of hopsOut) {
      const best = hops.filter(({ to, cost }) => need(costs.get(to)) + cost === costs.get(domain));
      if (best.length === 0) continue;
      domain.nextPorts.set(
        destination.index,
        best.flatMap(({ ports }) => ports.map(({ id }) => id)),
      );
      installRoute(
        world,
        domain.switch,
        destination.index,
        best.map(({ ports }) => need(ports[0]?.way)),
      );
    }
  }
}

/** Routes change at the instant of a topology change; real switches take some milliseconds to agree. */
export function computeRoutes(world: World): void {
  for (const fabric of world.state.fabrics.values()) routeFabric(world, fabric);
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
