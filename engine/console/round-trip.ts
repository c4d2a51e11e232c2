// fcping sends no frames, since reading must not change a run. Its times are worked out along the route.
import { linkMeters } from '../fabric/cabling.ts';
import { FRAME_OVERHEAD_BYTES } from '../runtime/generated/bindings.ts';
import type { Domain, NPort, Port } from '../runtime/state.ts';
import { FIBRE_PS_PER_METER, PS_PER_US, wireMbPerSec } from '../runtime/units.ts';
import { need, type World } from '../runtime/world.ts';

/** The ports that a frame leaves by on one shortest way between two domains. */
export function routeBetween(world: World, from: Domain, to: Domain, first?: Port): Port[] {
  const ports: Port[] = [];
  for (let here: Domain | undefined = from; here && here !== to; ) {
    const next: string | undefined = here.nextPorts.get(to.index)?.[0];
    if (next === undefined) break;
    const port: Port = ports.length === 0 && first ? first : world.port(next);
    ports.push(port);
    here = world.state.domains.get(`${world.peer(port).device.name}:${from.vsan}`);
  }
  return ports;
}

/** The wait for a turn, sending, the fibre, and the next switch's latency. */
function hopUs(world: World, port: Port, payloadBytes: number): number {
  const link = world.link(port);
  const { device } = world.peer(port);
  const sendingUs = link.gbps ? (payloadBytes + FRAME_OVERHEAD_BYTES) / wireMbPerSec(link.gbps) : 0;
  const fibreUs = (linkMeters(world, link) * FIBRE_PS_PER_METER) / PS_PER_US;
  const latencyUs = device.kind === 'switch' ? device.values.latencyNs / 1000 : 0;
  return (world.state.lastSample?.ports[port.id]?.queueUs ?? 0) + sendingUs + fibreUs + latencyUs;
}

/** Undefined when the device takes no frames at all. */
export function roundTripUs(world: World, from: Domain, to: NPort, payloadBytes: number): number | undefined {
  if (world.settings(to.port).drainMbPerSec === 0) return undefined;
  const down = [...to.uplinks, to.port].map((port) => world.peer(port));
  const out = [...routeBetween(world, from, need(to.login).domain), ...down];
  return out.reduce(
    (sum, port) => sum + hopUs(world, port, payloadBytes) + hopUs(world, world.peer(port), payloadBytes),
    0,
  );
}
