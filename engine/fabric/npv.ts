// Switches without a domain, which pass their devices' logins up to one that has.

import { fcoeProblem } from '../ethernet/fcoe.ts';
import type { Device, Link, NPort, Port } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { portVsan, switchesOf } from './cabling.ts';
import type { Outage } from './outage.ts';

export function isExtender(device: Device): boolean {
  return device.kind === 'switch' && device.model.role === 'extender';
}

/** An NPV switch's port to a full switch, or an extender's to its parent. */
export function isUplink(world: World, port: Port): boolean {
  const above = world.peer(port).device;
  if (isExtender(port.device)) return above.kind === 'switch' && !isExtender(above);
  return world.isNpv(port.device) && world.isFullSwitch(above);
}

/** Why a link between an NPV switch and another switch cannot carry logins. */
export function uplinkProblem(world: World, link: Link): Outage<'both-npv' | 'npiv-off'> | undefined {
  const switches = switchesOf(link);
  if (!switches?.some((end) => world.isNpv(end)) || switches.some(isExtender)) return undefined;
  const core = switches.find((end) => !world.isNpv(end));
  if (!core)
    return { kind: 'both-npv', reason: 'both switches are in NPV mode, and an uplink needs a full switch' };
  return world.state.lab.devices[core.name]?.npiv === false
    ? { kind: 'npiv-off', reason: `NPIV is off on ${core.name}` }
    : undefined;
}

/** Each series of uplinks by which a device on this NPV switch port could log in, whether or not they are up. */
export function uplinkChains(world: World, edgePort: Port): Port[][] {
  // An edge that knows no VSANs takes whichever one its core port is in.
  const anyVsan = edgePort.device.kind === 'switch' && edgePort.device.model.family === 'fos';
  const chainsFrom = (device: Device): Port[][] =>
    device.ports
      .map((id) => world.port(id))
      .filter((port) => isUplink(world, port) && world.link(port).carriesFc)
      .flatMap((uplink) => {
        const above = world.peer(uplink);
        if (world.isNpv(above.device)) return chainsFrom(above.device).map((rest) => [uplink, ...rest]);
        return anyVsan || portVsan(world, above) === portVsan(world, edgePort) ? [[uplink]] : [];
      });
  return chainsFrom(edgePort.device);
}

/** Whether a link on the N_Port's way to its fabric can carry its frames now. */
export function carriesLogin(world: World, nPort: NPort, port: Port): boolean {
  if (port.state !== 'online') return false;
  const link = world.link(port);
  if (link.medium === 'fc') return true;
  return !fcoeProblem(world, link, portVsan(world, world.peer(nPort.port))) && !uplinkProblem(world, link);
}

/** The N_Ports whose last uplink is on this NPV switch: its own devices', and its extenders'. */
export function loginsThrough(world: World, edge: Device): NPort[] {
  const peersOf = ({ ports }: Device): Port[] => ports.map((id) => world.peer(world.port(id)));
  const peers = peersOf(edge);
  const extenders = new Set(peers.map(({ device }) => device).filter(isExtender));
  const ids = new Set([...peers, ...[...extenders].flatMap(peersOf)].flatMap(({ nPorts }) => nPorts));
  return [...ids]
    .map((id) => need(world.state.nPorts.get(id)))
    .filter(({ uplinks }) => uplinks.at(-1)?.device === edge);
}

/** The working chain whose last uplink has the fewest logins; a bundle counts as one. Empty when none works. */
export function chooseUplinks(world: World, nPort: NPort): Port[] {
  const chains = uplinkChains(world, world.peer(nPort.port));
  const working = chains.filter((chain) => chain.every((uplink) => carriesLogin(world, nPort, uplink)));
  if (working.length < 2) return working[0] ?? [];
  const logins = new Map<number | undefined, number>();
  for (const edge of new Set(working.map((chain) => need(chain.at(-1)).device))) {
    for (const { uplinks } of loginsThrough(world, edge))
      logins.set(uplinks.at(-1)?.way, (logins.get(uplinks.at(-1)?.way) ?? 0) + 1);
  }
  const load = (chain: Port[]): number => logins.get(chain.at(-1)?.way) ?? 0;
  return working.sort((a, b) => load(a) - load(b))[0] ?? [];
}

/** The uplink itself if it works, else another member of its bundle that does. */
export function workingMember(world: World, nPort: NPort, uplink: Port): Port | undefined {
  if (carriesLogin(world, nPort, uplink)) return uplink;
  const ports = uplink.device.ports.map((id) => world.port(id));
  return ports.find((port) => port.way === uplink.way && carriesLogin(world, nPort, port));
}

export function lostUplink(world: World, nPort: NPort): Port | undefined {
  return nPort.uplinks.find((uplink) => !workingMember(world, nPort, uplink));
}
