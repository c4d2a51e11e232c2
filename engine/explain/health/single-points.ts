// For each host and volume, the parts that every path needs.
import { vlanOf, workingPorts } from '../../ethernet/interfaces.ts';
import { switchesOf } from '../../fabric/cabling.ts';
import { fabricName, fabricOf, portDomain } from '../../fabric/domains.ts';
import { carriesLogin, uplinkChains } from '../../fabric/npv.ts';
import { adapterPorts } from '../../lab/apply.ts';
import { addTo, cached } from '../../lab/groups.ts';
import { grouped, listed } from '../../runtime/phrases.ts';
import type { Device, NPort, Port } from '../../runtime/state.ts';
import { need, type World } from '../../runtime/world.ts';
import { portNode } from '../../storage/access.ts';
import type { ExpectedPath, PathsByDisk } from './expected-paths.ts';
import type { Finding, Thing } from './findings.ts';
import { type Element, SwitchGraph, vlanLinks, vsanLinks } from './switch-graph.ts';
import { linkName, linkThing, thingsOf } from './things.ts';

export interface Part {
  kind: 'adapter' | 'link' | 'switch' | 'isl' | 'fabric' | 'node';
  /** As a sentence names it. No two parts share one. */
  name: string;
  thing: Thing;
  node?: number;
}

export interface Exposure {
  host: string;
  volume: string;
  parts: Part[];
}

/** One way for a port to reach the switches that route for it. */
interface Entrance {
  at: Device;
  parts: Part[];
}

function common(ways: Part[][]): Part[] {
  const [first = [], ...others] = ways;
  return [...new Set(first)].filter((part) => others.every((way) => way.includes(part)));
}

class Dependencies {
  private readonly parts = new Map<string, Part>();
  private readonly graphs = new Map<string, SwitchGraph>();
  private readonly entrances = new Map<NPort, Entrance[]>();
  private readonly pairs = new Map<string, Part[]>();

  constructor(private readonly world: World) {}

  private part(kind: Part['kind'], name: string, thing: Thing, node?: number): Part {
    return cached(this.parts, name, () => ({ kind, name, thing, node }));
  }

  private element(element: Element): Part {
    if (!('ends' in element))
      return this.part('switch', `switch ${element.name}`, { kind: 'device', id: element.name });
    const [kind, word] = switchesOf(element) ? (['isl', 'ISL'] as const) : (['link', 'link'] as const);
    return this.part(kind, `${word} ${linkName(element)}`, linkThing(element));
  }

  private hardware({ id, device }: Port): Part[] {
    if (device.kind === 'host') {
      const first = need(adapterPorts(this.world.state.lab, id)[0]);
      return [this.part('adapter', `the adapter of ${first}`, { kind: 'port', id })];
    }
    if (device.kind !== 'array' || device.model.nodes < 2) return [];
    const node = portNode(device, this.world.port(id));
    return [this.part('node', `node ${node} of ${device.name}`, { kind: 'device', id: device.name }, node)];
  }

  /** Behind an NPV switch, a port logs in again by any uplink to the same fabric. */
  private chainsFrom(end: NPort, member: Port): Port[][] {
    const { world } = this;
    const edge = world.peer(member);
    if (end.ip || !world.isNpv(edge.device)) return [[member]];
    const leadsHome = (chain: Port[]): boolean =>
      chain.every((uplink) => carriesLogin(world, end, uplink)) &&
      portDomain(world, world.peer(need(chain.at(-1)))).fabric === end.login?.domain.fabric;
    return uplinkChains(world, edge)
      .filter(leadsHome)
      .map((chain) => [member, ...chain]);
  }

  private entrancesOf(end: NPort): Entrance[] {
    const { world } = this;
    return cached(this.entrances, end, () => {
      const members = end.ip
        ? workingPorts(world, end)
        : end.members.filter((port) => carriesLogin(world, end, port));
      return members.flatMap((member) =>
        this.chainsFrom(end, member).map((chain) => {
          const crossed = chain.flatMap((port) => [world.link(port), world.peer(port).device]);
          const parts = [...this.hardware(member), ...crossed.map((each) => this.element(each))];
          return { at: world.peer(need(chain.at(-1))).device, parts };
        }),
      );
    });
  }

  private graphOf(end: NPort): SwitchGraph {
    const id = end.login?.domain.vsan ?? vlanOf(this.world, end);
    const [kind, links] = end.ip ? (['vlan', vlanLinks] as const) : (['vsan', vsanLinks] as const);
    return cached(this.graphs, `${kind} ${id}`, () => new SwitchGraph(links(this.world, id)));
  }

  /** A fabric of one switch is that switch. */
  private fabric({ login }: NPort): Part[] {
    const fabric = login && fabricOf(this.world, login.domain);
    if (!fabric || fabric.domains.length < 2) return [];
    const name = `the whole fabric (${fabricName(this.world, fabric)})`;
    return [this.part('fabric', name, { kind: 'fabric', id: fabric.id })];
  }

  of({ initiator, target }: ExpectedPath): Part[] {
    return cached(this.pairs, `${initiator.id} > ${target.id}`, () => {
      const ways = this.entrancesOf(initiator).flatMap((near) =>
        this.entrancesOf(target).flatMap((far) => {
          const cuts = this.graphOf(initiator).cuts(near.at, far.at);
          const between = cuts?.map((each) => this.element(each));
          return between ? [[...near.parts, ...between, ...far.parts.toReversed()]] : [];
        }),
      );
      return [...common(ways), ...this.fabric(initiator)];
    });
  }
}

/** Every host and volume that have a path, each with the parts whose loss would leave none. */
export function singlePoints(world: World, paths: PathsByDisk): Exposure[] {
  const dependencies = new Dependencies(world);
  return [...paths.values()].flatMap((all) => {
    const usable = all.filter((path) => path.usable);
    const [first] = usable;
    if (!first) return [];
    // When the owner fails, the partner's inaccessible paths come into use.
    const parts = common(usable.map((path) => dependencies.of(path))).filter(
      (part) => part.kind !== 'node' || all.every((path) => dependencies.of(path).includes(part)),
    );
    return [{ host: first.initiator.port.device.name, volume: first.volume.name, parts }];
  });
}

/** The first that applies mends the others too. */
const REMEDIES: [Part['kind'], string][] = [
  ['fabric', 'Build a second, separate fabric, with a port of each host and array on it.'],
  ['switch', 'Give the hosts a zoned way to the array through another switch.'],
  ['node', 'Cable and zone a port of the array’s other node.'],
  ['isl', 'Add a second link between these switches.'],
  ['link', 'Cable and zone a second port beside this one.'],
  ['adapter', 'Move one of the cables to a port of another adapter.'],
];

function findingFor(parts: Part[], victims: Exposure[]): Finding {
  const hosts = [...new Set(victims.map(({ host }) => host))];
  const volumes = [...new Set(victims.map(({ volume }) => volume))];
  const names = parts.map(({ name }) => name);
  const subject = names.length > 1 ? `any one of these: ${listed(names, 8)}` : names[0];
  const what =
    hosts.length > 1 && volumes.length > 1 ? `${grouped(volumes.length)} volumes` : listed(volumes);
  return {
    rule: 'single-point-of-failure',
    severity: 'warning',
    things: [
      ...parts.map(({ thing }) => thing),
      ...thingsOf('device', hosts),
      ...thingsOf('volume', volumes),
    ],
    text: `${listed(hosts)} would be cut off from ${what} by the loss of ${subject}.`,
    fix: need(REMEDIES.find(([kind]) => parts.some((part) => part.kind === kind)))[1],
  };
}

/** One card with a port on each fabric is a common, deliberate economy, so all such hosts share one note. */
function adapterNote(adapters: Part[]): Finding {
  const ports = adapters.map(({ thing }) => thing);
  const hosts = [...new Set(ports.map(({ id }) => need(id.split(':')[0])))];
  return {
    rule: 'single-point-of-failure',
    severity: 'note',
    things: [...ports, ...thingsOf('device', hosts)],
    text: `${listed(hosts)} ${hosts.length > 1 ? 'each have' : 'has'} several links to storage, but all on one adapter.`,
    fix: need(REMEDIES.at(-1))[1],
  };
}

/** Parts that would cut off the very same hosts and volumes share a finding. The widest harm comes first. */
export function singlePointFindings(world: World, paths: PathsByDisk): Finding[] {
  const exposures = singlePoints(world, paths);
  const victims = new Map<Part, number[]>();
  for (const [index, { parts }] of exposures.entries()) for (const part of parts) addTo(victims, part, index);
  const alike = new Map<string, Part[]>();
  for (const [part, indexes] of victims) addTo(alike, indexes.join(), part);
  const onlyAdapters = (parts: Part[]): boolean => parts.every(({ kind }) => kind === 'adapter');
  const adapters = [...alike.values()].filter(onlyAdapters).flat();
  const warnings = [...alike.values()]
    .filter((parts) => !onlyAdapters(parts))
    .map((parts) => ({ parts, indexes: need(victims.get(need(parts[0]))) }))
    .sort((a, b) => b.indexes.length - a.indexes.length)
    .map(({ parts, indexes }) =>
      findingFor(
        parts,
        indexes.map((index) => need(exposures[index])),
      ),
    );
  return adapters.length > 0 ? [...warnings, adapterNote(adapters)] : warnings;
}
