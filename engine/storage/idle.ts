// Why a host cannot reach a volume: the first step that is missing, from cable to path.
import { fcoeProblem } from '../ethernet/fcoe.ts';
import { canReach } from '../ethernet/forwarding.ts';
import { interfacesOf, vlanOf } from '../ethernet/interfaces.ts';
import { portVsan, switchesOf } from '../fabric/cabling.ts';
import { definedZonesNaming } from '../fabric/defined-zones.ts';
import { fabricOf } from '../fabric/domains.ts';
import { npivRefused } from '../fabric/login.ts';
import { zoneAccess } from '../fabric/name-server.ts';
import { chooseUplinks } from '../fabric/npv.ts';
import { zoneSubject } from '../fabric/zone-subject.ts';
import { isIpProtocol } from '../lab/fields.ts';
import { ZoneAccess } from '../lab/zone-access.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import { listed, PROTOCOL_NAMES } from '../runtime/phrases.ts';
import type { Device, Disk, Link, NPort, Port, Volume } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { whyMasked } from './masking.ts';
import { diskPaths, failoverMs, isUsable, knownDisk } from './multipath.ts';
import { workloadDisk } from './workloads.ts';

type Pair = [initiator: NPort, target: NPort];

function loginProblem(world: World, nPort: NPort): string | undefined {
  const { id, port } = nPort;
  const edge = world.peer(port);
  if (!nPort.members.some(({ state }) => state === 'online'))
    return `${port.id} is down: ${port.outage?.reason}.`;
  if (nPort.ip) return `The link of ${port.id} does not carry VLAN ${vlanOf(world, nPort)}.`;
  const problem = fcoeProblem(world, world.link(port), portVsan(world, edge));
  if (problem) return `${id} cannot log in: ${problem}.`;
  const stranded = world.isNpv(edge.device) && chooseUplinks(world, nPort).length === 0;
  return stranded ? `${id} cannot log in: ${edge.device.name} has no working way to a fabric.` : undefined;
}

/** The device's logged-in N_Ports that speak the volume's protocol, or why it has none. */
function loggedIn(world: World, device: Device, { protocol }: Volume): NPort[] | string {
  const ports = device.ports.map((id) => world.port(id));
  const [first] = ports;
  if (!first) return `${device.name} has no cable.`;
  if (!ports.some(({ state }) => state === 'online'))
    return `${device.name} has no link up: ${first.outage?.reason}.`;
  const nPorts = isIpProtocol(protocol)
    ? interfacesOf(world, device)
    : ports.flatMap((port) => port.nPorts.map((id) => need(world.state.nPorts.get(id))));
  const able = nPorts.filter(({ protocols }) => protocols.includes(protocol));
  if (protocol === 'nvme-fc' && world.state.lab.devices[device.name]?.nvme === false)
    return `NVMe is off in the driver of ${device.name}.`;
  if (able.length === 0) return `No cabled port of ${device.name} speaks ${PROTOCOL_NAMES[protocol]}.`;
  const registered = able.filter((nPort) => nPort.login?.registered ?? nPort.ip?.up);
  if (registered.length > 0) return registered;
  const blocked = able.map((nPort) => loginProblem(world, nPort)).find(Boolean);
  if (blocked) return blocked;
  const refused = able.find((nPort) => npivRefused(world, nPort));
  if (refused) return `${refused.id} cannot log in: NPIV is off on ${world.peer(refused.port).device.name}.`;
  return `${device.name} has not finished logging in to the fabric.`;
}

const knownIsls = new WeakMap<Link[], Link[]>();

function troubledIsls({ state: { links } }: World): Link[] {
  const isls = knownIsls.get(links) ?? links.filter((link) => link.carriesFc && switchesOf(link));
  knownIsls.set(links, isls);
  return isls.filter(({ phase, segmented }) => phase === 'down' || segmented.size > 0);
}

function whyApart(world: World, initiators: NPort[], targets: NPort[], names: string): string {
  const vsans = (ends: NPort[]): number[] => [...new Set(ends.map(({ login }) => need(login).domain.vsan))];
  const [near, far] = [vsans(initiators), vsans(targets)];
  if (!near.some((vsan) => far.includes(vsan)))
    return `${names} are in different VSANs: ${near.join(', ')} and ${far.join(', ')}.`;
  const fabrics = new Set(
    [...initiators, ...targets].map(({ login }) => fabricOf(world, need(login).domain)),
  );
  const touches = ({ device }: Port): boolean =>
    [...fabrics].some(({ domains }) => domains.some((domain) => domain.switch === device));
  for (const { ends, segmented, phase } of troubledIsls(world)) {
    const outage = phase === 'down' ? ends[0].outage : near.map((vsan) => segmented.get(vsan)).find(Boolean);
    if (!outage || !ends.some(touches)) continue;
    return `${names} are in separate fabrics. The ISL at ${ends[0].id} is ${phase === 'down' ? 'down' : 'segmented'}: ${outage.reason}.`;
  }
  return `${names} are in separate fabrics: no ISL joins their switches${near.every((vsan) => vsan === 1) ? '' : ' in their VSAN'}.`;
}

function whyUnzoned(world: World, pairs: Pair[], names: string): string {
  for (const [initiator, target] of pairs) {
    const subjects = [initiator, target].map((end) => zoneSubject(world, end));
    const zones = definedZonesNaming(need(initiator.login).domain.zoning, need(subjects[0]));
    const [zone] = new ZoneAccess(zones, 'deny', subjects).sharedZones(initiator, target);
    if (zone !== undefined) return `Zone ${zone} would join ${names}, but it has not been activated.`;
  }
  const zoned = pairs.some(([{ login }]) => login?.domain.zoning.effective);
  return zoned
    ? `No active zone joins ${names}.`
    : `No zone is active, so the fabric lets nothing talk. Zone ${names} together.`;
}

function whyNoZonedPair(
  world: World,
  initiators: NPort[],
  targets: NPort[],
  names: string,
): string | undefined {
  const fabricId = ({ login }: NPort): string => need(login).domain.fabric;
  const pairs = initiators.flatMap((initiator) =>
    targets
      .filter((target) => fabricId(target) === fabricId(initiator))
      .map((target): Pair => [initiator, target]),
  );
  if (pairs.length === 0) return whyApart(world, initiators, targets, names);
  const isZoned = ([initiator, target]: Pair): boolean =>
    zoneAccess(world, fabricOf(world, need(initiator.login).domain)).allows(initiator, target);
  return pairs.some(isZoned) ? undefined : whyUnzoned(world, pairs, names);
}

function whyNoIpRoute(
  world: World,
  initiators: NPort[],
  targets: NPort[],
  names: string,
): string | undefined {
  if (initiators.some((from) => targets.some((to) => canReach(world, from, to)))) return undefined;
  const [near = [], far = []] = [initiators, targets].map((ends) => [
    ...new Set(ends.map((end) => vlanOf(world, end))),
  ]);
  const shared = near.filter((vlan) => far.includes(vlan));
  if (shared.length > 0) return `No working links carry VLAN ${shared.join(' or ')} between ${names}.`;
  return `${names} are in different VLANs, ${near.join(', ')} and ${far.join(', ')}, and nothing routes between them.`;
}

export function whyUnreachable(world: World, hostName: string, volumeName: string): string {
  const volume = need(world.state.volumes.get(volumeName));
  const initiators = loggedIn(world, world.device(hostName, 'host'), volume);
  if (typeof initiators === 'string') return initiators;
  const targets = loggedIn(world, volume.array, volume);
  if (typeof targets === 'string') return targets;
  const whyNoWay = isIpProtocol(volume.protocol) ? whyNoIpRoute : whyNoZonedPair;
  const noWay = whyNoWay(world, initiators, targets, listed([hostName, volume.array.name]));
  if (noWay) return noWay;
  const masked = whyMasked(world, volume, initiators, targets);
  if (masked) return masked;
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
  if (dying.length === 0) return undefined;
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
