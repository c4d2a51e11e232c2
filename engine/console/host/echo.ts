// What would become of an ICMP echo. No frame is sent, so pinging never changes a run.

import { mtuOf } from '../../ethernet/dcb.ts';
import { allowsVlan } from '../../ethernet/fcoe.ts';
import { canReach } from '../../ethernet/forwarding.ts';
import { interfacesOf, interfaceView, vlanOf, workingPorts } from '../../ethernet/interfaces.ts';
import { linkSettings } from '../../fabric/cabling.ts';
import { DEFAULT_METERS } from '../../lab/schema.ts';
import type { Device, NPort, Port } from '../../runtime/state.ts';
import { FIBRE_PS_PER_METER, PS_PER_US } from '../../runtime/units.ts';
import type { World } from '../../runtime/world.ts';

export const ICMP_AND_IP_BYTES = 28;
const ETHERNET_BYTES = 38;
const US_PER_METER = FIBRE_PS_PER_METER / PS_PER_US;

export type Echo =
  | { kind: 'reply'; roundTripUs: number }
  | { kind: 'too-long'; mtu: number }
  | { kind: 'no-route' | 'no-neighbour' | 'lost' };

export function addressOf(world: World, end: NPort): string {
  return interfaceView(world, end).address;
}

export function allAddresses(world: World): string[] {
  return interfacesOf(world).map((end) => addressOf(world, end));
}

/** An address as it stands, or a device's first. */
export function resolve(world: World, word: string): string | undefined {
  if (/^\d{1,3}(\.\d{1,3}){3}$/.test(word)) return word;
  const device = world.state.devices.get(word);
  const [first] = device ? interfacesOf(world, device) : [];
  return first && addressOf(world, first);
}

export function interfaceAt(world: World, address: string): NPort | undefined {
  return interfacesOf(world).find((end) => addressOf(world, end) === address);
}

/** The ports that send the packet, in order. */
function wayBetween(world: World, from: NPort, to: NPort): Port[] {
  const arrivals = workingPorts(world, to);
  const ways = workingPorts(world, from).map((port) => [port]);
  const visited = new Set<Device>();
  for (const way of ways) {
    const reached = world.peer(way.at(-1) as Port);
    if (arrivals.includes(reached)) return way;
    if (reached.device.kind !== 'switch' || visited.has(reached.device)) continue;
    visited.add(reached.device);
    for (const port of reached.device.ports.map((id) => world.port(id))) {
      const link = world.link(port);
      const forwards = link.medium === 'ethernet' && link.phase === 'up' && !link.blocked;
      if (forwards && allowsVlan(world, link, vlanOf(world, from))) ways.push([...way, port]);
    }
  }
  return [];
}

function hopUs(world: World, port: Port, bytes: number): number {
  const link = world.link(port);
  const { device } = port;
  const wireUs = ((bytes + ETHERNET_BYTES) * 8) / ((link.gbps ?? 1) * 1000);
  const fibreUs = (linkSettings(world, link).meters ?? DEFAULT_METERS) * US_PER_METER;
  const deviceUs =
    (device.kind === 'switch' ? device.values.latencyNs : 2 * device.values.packetCpuNs) / 1000;
  return wireUs + fibreUs + deviceUs + (world.state.lastSample?.ports[port.id]?.queueUs ?? 0);
}

/** Undefined when the packet, cut to its sender's MTU, is too large for something on the way. */
function oneWayUs(world: World, from: NPort, to: NPort, bytes: number): number | undefined {
  const way = wayBetween(world, from, to);
  const fragmentBytes = Math.min(bytes, mtuOf(world, from.port.device));
  if (way.length === 0 || way.some((port) => mtuOf(world, world.peer(port).device) < fragmentBytes))
    return undefined;
  return way.reduce((sum, port) => sum + hopUs(world, port, bytes), 0);
}

export function echo(
  world: World,
  sources: NPort[],
  address: string,
  dataBytes: number,
  whole: boolean,
): Echo {
  const subnet = (text: string): string => text.split('.').slice(0, 2).join('.');
  const local = sources.filter((end) => end.ip?.up && subnet(addressOf(world, end)) === subnet(address));
  const [first] = local;
  if (!first) return { kind: 'no-route' };
  const to = interfaceAt(world, address);
  if (to?.port.device === first.port.device) return { kind: 'reply', roundTripUs: 0 };
  const bytes = dataBytes + ICMP_AND_IP_BYTES;
  const mtu = mtuOf(world, first.port.device);
  if (whole && bytes > mtu) return { kind: 'too-long', mtu };
  const from = to && local.find((end) => canReach(world, end, to));
  if (!to || !from) return { kind: 'no-neighbour' };
  const [outUs, backUs] = [oneWayUs(world, from, to, bytes), oneWayUs(world, to, from, bytes)];
  if (outUs === undefined || backUs === undefined) return { kind: 'lost' };
  return { kind: 'reply', roundTripUs: outUs + backUs };
}
