// Layer 2: a spanning tree for each VLAN, in which a vPC pair is one bridge and a port channel one link.
import { switchesOf } from '../fabric/cabling.ts';
import { installRoute } from '../fabric/fspf.ts';
import * as wasm from '../runtime/generated/bindings.ts';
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
    channels.set(key, [...(channels.get(key) ?? []), link]);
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

/** Fewest hops along the tree, so that a vPC switch uses its own member of a channel before the peer link. */
function routeTo(world: World, end: NPort, tree: Set<Link>): void {
  const ip = need(end.ip);
  const ports = workingPorts(world, end);
  const ways = new Map<Device, { hops: number; ports: Port[] }>();
  const offer = (port: Port, hops: number): void => {
    const way = ways.get(port.device) ?? { hops, ports: [] };
    if (way.hops === hops) way.ports.push(port);
    ways.set(port.device, way);
  };
  for (const port of ports) offer(world.peer(port), 1);
  for (const [device, { hops }] of ways) {
    for (const port of device.ports.map((id) => world.port(id)))
      if (tree.has(world.link(port))) offer(world.peer(port), hops + 1);
  }
  for (const name of ip.reachableFrom) installRoute(world, world.device(name, 'switch'), ip.routeIndex, []);
  for (const [{ name }, way] of ways) {
    installRoute(
      world,
      world.device(name, 'switch'),
      ip.routeIndex,
      way.ports.map(({ egress }) => need(egress)),
    );
  }
  ip.up = ports.length > 0;
  ip.reachableFrom = new Set([...ways.keys()].map(({ name }) => name));
  world.core.writeList(
    world.core.at(wasm.NPort, end.ref).members,
    ports.map(({ ref }) => ref),
  );
}

/** Bridges learn addresses and agree on a tree at once; real ones flood first, and take a moment. */
export function computeForwarding(world: World): void {
  const trunks = world.state.links.filter((link) => link.medium === 'ethernet' && switchesOf(link));
  const trees = new Map<number, Set<Link>>();
  const usable = (link: Link, vlan: number): boolean => link.phase === 'up' && allowsVlan(world, link, vlan);
  for (const end of interfacesOf(world)) {
    const vlan = vlanOf(world, end);
    const tree =
      trees.get(vlan) ??
      spanningTree(
        world,
        trunks.filter((link) => usable(link, vlan)),
      );
    trees.set(vlan, tree);
    routeTo(world, end, tree);
  }
  for (const link of trunks) {
    const offered = [...trees].filter(([vlan]) => usable(link, vlan));
    link.blocked = offered.length > 0 && offered.every(([, tree]) => !tree.has(link));
  }
}

export function canReach(world: World, from: NPort, to: NPort): boolean {
  const bridged = (port: Port): boolean => to.ip?.reachableFrom.has(world.peer(port).device.name) ?? false;
  return vlanOf(world, from) === vlanOf(world, to) && workingPorts(world, from).some(bridged);
}
