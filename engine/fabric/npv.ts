import type { Link, Port } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';
import { portVsan, switchesOf } from './cabling.ts';

/** Why a link between an NPV switch and another switch cannot carry logins. */
export function uplinkProblem(world: World, link: Link): string | undefined {
  const switches = switchesOf(link);
  if (!switches?.some((end) => world.isNpv(end))) return undefined;
  const core = switches.find((end) => !world.isNpv(end));
  if (!core) return 'both switches are in NPV mode, and an uplink needs a full switch';
  return world.state.lab.devices[core.name]?.npiv === false ? `NPIV is off on ${core.name}` : undefined;
}

/** The ports by which a device on this NPV switch port could log in, whether or not they are up. */
export function uplinksFor(world: World, edgePort: Port): Port[] {
  return edgePort.device.ports
    .map((id) => world.port(id))
    .filter((port) => {
      const core = world.peer(port);
      const reachesCore = core.device.kind === 'switch' && !world.isNpv(core.device);
      // An edge that knows no VSANs takes whichever one its core port is in.
      const anyVsan = edgePort.device.kind === 'switch' && edgePort.device.model.family === 'fos';
      return reachesCore && (anyVsan || portVsan(world, core) === portVsan(world, edgePort));
    });
}

/** The working uplink with the fewest logins; a bundle counts as one. */
export function chooseUplink(world: World, edgePort: Port): Port | undefined {
  const logins = new Map<number | undefined, number>();
  for (const id of edgePort.device.ports) {
    for (const nPort of world.peer(world.port(id)).nPorts) {
      const way = world.state.nPorts.get(nPort)?.uplink?.way;
      logins.set(way, (logins.get(way) ?? 0) + 1);
    }
  }
  const load = (port: Port): number => logins.get(port.way) ?? 0;
  const working = uplinksFor(world, edgePort).filter(({ state }) => state === 'online');
  return working.sort((a, b) => load(a) - load(b))[0];
}

/** The uplink itself if it works, else another member of its bundle that does. */
export function workingMember(world: World, uplink: Port): Port | undefined {
  if (uplink.state === 'online') return uplink;
  const ports = uplink.device.ports.map((id) => world.port(id));
  return ports.find((port) => port.way === uplink.way && port.state === 'online');
}
