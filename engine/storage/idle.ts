// Why a host cannot reach a volume: the first step that is missing, from cable to path.
import { fabricOf } from '../fabric/domains.ts';
import { npivRefused } from '../fabric/login.ts';
import { zoneAccess, zoneSubject } from '../fabric/name-server.ts';
import { ZoneAccess } from '../lab/zone-access.ts';
import { effectiveCopy } from '../lab/zone-database.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import { listed, PROTOCOL_NAMES } from '../runtime/phrases.ts';
import type { Device, Disk, NPort, Volume } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { isMapped } from './access.ts';
import { diskPaths, failoverMs, isUsable, knownDisk } from './multipath.ts';
import { workloadDisk } from './workloads.ts';

type Pair = [initiator: NPort, target: NPort];

/** The device's logged-in N_Ports that speak the volume's protocol, or why it has none. */
function loggedIn(world: World, device: Device, { protocol }: Volume): NPort[] | string {
  const ports = device.ports.map((id) => world.port(id));
  const [first] = ports;
  if (!first) return `${device.name} has no cable.`;
  if (!ports.some(({ state }) => state === 'online'))
    return `${device.name} has no link up: ${first.reason}.`;
  const nPorts = ports.flatMap((port) => port.nPorts.map((id) => need(world.state.nPorts.get(id))));
  const able = nPorts.filter(({ protocols }) => protocols.includes(protocol));
  if (able.length === 0) return `No port of ${device.name} speaks ${PROTOCOL_NAMES[protocol]}.`;
  const registered = able.filter(({ login }) => login?.registered);
  if (registered.length > 0) return registered;
  const refused = able.find((nPort) => npivRefused(world, nPort));
  if (refused) return `${refused.id} cannot log in: NPIV is off on ${world.peer(refused.port).device.name}.`;
  return `${device.name} has not finished logging in to the fabric.`;
}

function whyApart(world: World, initiators: NPort[], targets: NPort[], names: string): string {
  const vsans = (ends: NPort[]): number[] => [...new Set(ends.map(({ login }) => need(login).domain.vsan))];
  const [near, far] = [vsans(initiators), vsans(targets)];
  if (!near.some((vsan) => far.includes(vsan)))
    return `${names} are in different VSANs: ${near.join(', ')} and ${far.join(', ')}.`;
  const isls = world.state.links.filter(({ ends }) => ends.every(({ device }) => device.kind === 'switch'));
  for (const { ends, segmented, phase } of isls) {
    const reason = phase === 'down' ? ends[0].reason : near.map((vsan) => segmented.get(vsan)).find(Boolean);
    const touches = [...initiators, ...targets].some(({ login }) =>
      fabricOf(world, need(login).domain).domains.some((domain) =>
        ends.some(({ device }) => device === domain.switch),
      ),
    );
    if (!reason || !touches) continue;
    return `${names} are in separate fabrics. The ISL at ${ends[0].id} is ${phase === 'down' ? 'down' : 'segmented'}: ${reason}.`;
  }
  return `${names} are in separate fabrics: no ISL joins their switches${near.every((vsan) => vsan === 1) ? '' : ' in their VSAN'}.`;
}

function whyUnzoned(world: World, pairs: Pair[], names: string): string {
  for (const [initiator, target] of pairs) {
    const { defined } = need(initiator.login).domain.zoning;
    const subjects = [initiator, target].map((end) => zoneSubject(world, end));
    const everything = effectiveCopy({ ...defined, configs: { all: Object.keys(defined.zones) } }, 'all');
    const [zone] = new ZoneAccess(everything.zones, 'deny', subjects).sharedZones(initiator, target);
    if (zone !== undefined) return `Zone ${zone} would join ${names}, but it has not been activated.`;
  }
  const zoned = pairs.some(([{ login }]) => login?.domain.zoning.effective);
  return zoned
    ? `No active zone joins ${names}.`
    : `No zone is active, so the fabric lets nothing talk. Zone ${names} together.`;
}

export function whyUnreachable(world: World, hostName: string, volumeName: string): string {
  const volume = need(world.state.volumes.get(volumeName));
  const initiators = loggedIn(world, world.device(hostName, 'host'), volume);
  if (typeof initiators === 'string') return initiators;
  const targets = loggedIn(world, volume.array, volume);
  if (typeof targets === 'string') return targets;
  const names = listed([hostName, volume.array.name]);
  const fabricId = ({ login }: NPort): string => need(login).domain.fabric;
  const pairs = initiators.flatMap((initiator) =>
    targets
      .filter((target) => fabricId(target) === fabricId(initiator))
      .map((target): Pair => [initiator, target]),
  );
  if (pairs.length === 0) return whyApart(world, initiators, targets, names);
  const isZoned = ([initiator, target]: Pair): boolean =>
    zoneAccess(world, fabricOf(world, need(initiator.login).domain)).allows(initiator, target);
  if (!pairs.some(isZoned)) return whyUnzoned(world, pairs, names);
  if (!isMapped(world, volume, hostName))
    return `${volume.array.name} does not map ${volumeName} to ${hostName}; add it to the volume's hosts.`;
  const disk = knownDisk(world, hostName, volumeName);
  const states = disk ? diskPaths(world, disk).map(({ state }) => state) : [];
  if (states.includes('transitioning'))
    return `${volumeName} is moving between the nodes of ${volume.array.name}.`;
  if (states.includes('inaccessible'))
    return `${hostName} reaches only the node that does not own ${volumeName}, where it is inaccessible.`;
  return `${hostName} is still logging in to ${volume.array.name}.`;
}

/** Commands on a dead path keep their queue slots until the failover delay ends, and may be all there are. */
function whyStranded(world: World, name: string, disk: Disk): string | undefined {
  const { core, state } = world;
  const dying = diskPaths(world, disk).filter(({ recallTimer }) => recallTimer !== undefined);
  const stranded = dying.reduce((sum, { ref }) => sum + core.at(wasm.Path, ref).assigned, 0);
  const { depth, queueCount } = core.at(wasm.Disk, disk.ref);
  const inFlight = core.at(
    wasm.Level,
    core.at(wasm.Workload, need(state.workloads.get(name)).ref).inFlight,
  ).count;
  if (stranded === 0 || stranded < Math.min(inFlight, depth * queueCount || inFlight)) return undefined;
  const delay = `${failoverMs(disk) / 1000} s`;
  return `Its commands were on a path that died. ${disk.host.name} waits ${delay} for that path before it sends them on another.`;
}

/** Undefined for a workload that is stopped or can work. */
export function idleReason(world: World, name: string): string | undefined {
  if (world.state.lab.workloads[name]?.running === false) return undefined;
  const disk = workloadDisk(world, name);
  if (diskPaths(world, disk).some(({ state }) => isUsable(state))) return whyStranded(world, name, disk);
  return whyUnreachable(world, disk.host.name, disk.volume.name);
}
