// Layer 2: a spanning tree for each VLAN, in which a vPC pair is one bridge and a port channel one link.
import { switchesOf } from '../fabric/cabling.ts';
import { type InstallRoute, routeInstaller, wayList } from '../fabric/route-table.ts';
import { addTo } from '../lab/groups.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import type { Ref } from '../runtime/heap.ts';
import type { Device, Link, NPort, Port } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { allowsVlan } from './fcoe.ts';
import { interfacesOf, vlanOf, workingPorts } from './interfaces.ts';

/** Each switch's bridge: the name that the two of a vPC pair share. */
function bridgeNames(world: World): Map<string, string> {
  const bridges = new Map<string, string>();
  for (const [name, { vpcPeer }] of Object.entries(world.state.lab.devices)) {
    if (vpcPeer !== undefined)
      for (const member of [name, vpcPeer]) bridges.set(member, [name, vpcPeer].sort().join(':'));
  }
  return bridges;
}

/** Takes the fastest links first, and leaves out any that would close a loop. */
function spanningTree(world: World, links: Link[]): Set<Link> {
  const bridges = bridgeNames(world);
  const bridgeOf = ({ device }: Port): string => bridges.get(device.name) ?? device.name;
  const tree = new Set(
    links.filter(({ ends }) => bridgeOf(ends[0]) === bridgeOf(ends[1]) && ends[0].device !== ends[1].device),
  );
  const channels = new Map<string | number, Link[]>();
  for (const link of links.filter((each) => !tree.has(each))) {
    const key = link.bundle?.name ?? link.index;
    addTo(channels, key, link);
  }
  const gbps = (members: Link[]): number => members.reduce((sum, link) => sum + (link.gbps ?? 0), 0);
  const joinedTo = new Map<string, string>();
  const rootOf = (bridge: string): string =>
    joinedTo.has(bridge) ? rootOf(need(joinedTo.get(bridge))) : bridge;
  for (const members of [...channels.values()].sort((a, b) => gbps(b) - gbps(a))) {
    const [near = '', far = ''] = need(members[0]).ends.map((end) => rootOf(bridgeOf(end)));
    if (near === far) continue;
    joinedTo.set(near, far);
    for (const link of members) tree.add(link);
  }
  return tree;
}

/** One VLAN's tree, and the routes along it. All the interfaces on one switch are reached the same way. */
class Bridging {
  /** Equal for trees that route alike. */
  readonly shape: string;
  readonly tree: Set<Link>;
  private readonly treePorts = new Map<Device, Port[]>();
  private readonly routes = new Map<string, Routes>();

  constructor(
    private readonly world: World,
    trunks: Link[],
  ) {
    this.tree = spanningTree(world, trunks);
    const ports = trunks.filter((link) => this.tree.has(link)).flatMap(({ ends }) => ends);
    for (const port of ports) addTo(this.treePorts, port.device, port);
    this.shape = ports.map(({ ref }) => ref).join();
  }

  /** Fewest hops along the tree, so that a vPC switch uses its own member of a channel before the peer link. */
  routesTo(edges: Device[]): Routes {
    const { world } = this;
    const key = edges.map(({ ref }) => ref).join();
    const known = this.routes.get(key);
    if (known) return known;
    const ways = new Map(edges.map((device) => [device, { hops: 1, ports: [] as Port[] }]));
    for (const [device, { hops }] of ways) {
      for (const port of (this.treePorts.get(device) ?? []).map((each) => world.peer(each))) {
        const way = ways.get(port.device) ?? { hops: hops + 1, ports: [] };
        if (way.hops === hops + 1) way.ports.push(port);
        ways.set(port.device, way);
      }
    }
    const routes = {
      switches: new Set([...ways.keys()].map(({ name }) => name)),
      entries: [...ways.values()].flatMap(({ ports }) => (ports.length > 0 ? entryFor(world, ports) : [])),
    };
    this.routes.set(key, routes);
    return routes;
  }
}

interface Entry {
  install: InstallRoute;
  ways: Ref<wasm.List>;
}

interface Routes {
  switches: Set<string>;
  /** For all but the switches that the interface is cabled to. */
  entries: Entry[];
}

/** The ports are one switch's. */
function entryFor(world: World, ports: Port[]): Entry {
  const owner = world.device(need(ports[0]).device.name, 'switch');
  const egresses = ports.map(({ egress }) => need(egress));
  return { install: routeInstaller(world, owner), ways: wayList(world, owner, egresses) };
}

/** The tree and the ports that each interface had when it was last routed. */
const routedWith = new WeakMap<NPort, { shape: string; ports: string }>();

function routeTo(world: World, end: NPort, bridging: Bridging): void {
  const ip = need(end.ip);
  const working = workingPorts(world, end);
  const refs = working.map(({ ref }) => ref);
  const [last, now] = [routedWith.get(end), { shape: bridging.shape, ports: refs.join() }];
  routedWith.set(end, now);
  if (last?.shape === now.shape && last.ports === now.ports) return;
  const edges = new Map<Device, Port[]>();
  for (const port of working.map((each) => world.peer(each))) addTo(edges, port.device, port);
  const { switches, entries } = bridging.routesTo([...edges.keys()]);
  for (const name of ip.reachableFrom)
    if (!switches.has(name)) routeInstaller(world, world.device(name, 'switch'))(ip.routeIndex, 0);
  for (const { install, ways } of [...entries, ...[...edges.values()].map((ports) => entryFor(world, ports))])
    install(ip.routeIndex, ways);
  ip.up = working.length > 0;
  ip.reachableFrom = switches;
  world.core.writeList(world.core.at(wasm.NPort, end.ref).members, refs);
}

/** Bridges learn addresses and agree on a tree at once; real ones flood first, and take a moment. */
export function computeForwarding(world: World): void {
  const trunks = world.state.links.filter((link) => link.medium === 'ethernet' && switchesOf(link));
  const vlans = new Map<number, Bridging>();
  const usable = (link: Link, vlan: number): boolean => link.phase === 'up' && allowsVlan(world, link, vlan);
  for (const end of interfacesOf(world)) {
    const vlan = vlanOf(world, end);
    const bridging =
      vlans.get(vlan) ??
      new Bridging(
        world,
        trunks.filter((link) => usable(link, vlan)),
      );
    vlans.set(vlan, bridging);
    routeTo(world, end, bridging);
  }
  for (const link of trunks) {
    const offered = [...vlans].filter(([vlan]) => usable(link, vlan));
    link.blocked = offered.length > 0 && offered.every(([, { tree }]) => !tree.has(link));
  }
}

export function canReach(world: World, from: NPort, to: NPort): boolean {
  const bridged = (port: Port): boolean => to.ip?.reachableFrom.has(world.peer(port).device.name) ?? false;
  return vlanOf(world, from) === vlanOf(world, to) && workingPorts(world, from).some(bridged);
}
