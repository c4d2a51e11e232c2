// The switches of one VSAN or VLAN, and what every route between two of them must cross.
import { allowsVlan } from '../../ethernet/fcoe.ts';
import { switchesOf } from '../../fabric/cabling.ts';
import { addTo, cached } from '../../lab/groups.ts';
import type { Device, Link } from '../../runtime/state.ts';
import type { World } from '../../runtime/world.ts';

export type Element = Device | Link;
type Hop = { link: Link; to: Device };
/** For each switch reached, the hop back toward the start. */
type Tree = Map<Device, Hop | undefined>;

export class SwitchGraph {
  private readonly hops = new Map<Device, Hop[]>();
  private readonly trees = new Map<Device, Tree>();
  private readonly islands = new Map<Element, Map<Device, Tree>>();

  constructor(links: Link[]) {
    for (const link of links) {
      const [near, far] = link.ends;
      addTo(this.hops, near.device, { link, to: far.device });
      addTo(this.hops, far.device, { link, to: near.device });
    }
  }

  private spread(from: Device, without?: Element): Tree {
    const tree: Tree = new Map([[from, undefined]]);
    for (const at of tree.keys()) {
      for (const { link, to } of this.hops.get(at) ?? [])
        if (link !== without && to !== without && !tree.has(to)) tree.set(to, { link, to: at });
    }
    return tree;
  }

  /** The switches and links of a shortest route, its ends included. Undefined when there is none. */
  route(from: Device, to: Device): Element[] | undefined {
    const tree = cached(this.trees, to, () => this.spread(to));
    if (!tree.has(from)) return undefined;
    const elements: Element[] = [from];
    for (let hop = tree.get(from); hop; hop = tree.get(hop.to)) elements.push(hop.link, hop.to);
    return elements;
  }

  /** Whatever parts two switches lies on every route, so only one route's elements need trying. */
  cuts(from: Device, to: Device): Element[] | undefined {
    return this.route(from, to)?.filter((element) => {
      if (element === from || element === to) return true;
      const islands = cached(this.islands, element, () => new Map<Device, Tree>());
      const island = islands.get(to) ?? this.spread(to, element);
      if (!islands.has(to)) for (const member of island.keys()) islands.set(member, island);
      return !island.has(from);
    });
  }
}

export function vsanLinks(world: World, vsan: number): Link[] {
  return world.state.links.filter(({ joined }) => joined.has(vsan));
}

/** Blocked links are among them: spanning tree takes them up when it must. */
export function vlanLinks(world: World, vlan: number): Link[] {
  return world.state.links.filter(
    (link) =>
      link.medium === 'ethernet' && link.phase === 'up' && switchesOf(link) && allowsVlan(world, link, vlan),
  );
}
