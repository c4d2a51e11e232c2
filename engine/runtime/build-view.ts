import { ingressLimitMbPerSec, readLimitMbPerSec } from '../congestion/limits.ts';
import { ethernetView } from '../ethernet/dcb.ts';
import { interfaceView } from '../ethernet/interfaces.ts';
import { isIsl, linkMeters } from '../fabric/cabling.ts';
import { fabricName, homeDomain } from '../fabric/domains.ts';
import { islCost } from '../fabric/fspf.ts';
import { defaultZoneInForce } from '../fabric/name-server.ts';
import { isUplink } from '../fabric/npv.ts';
import { zoneSubject } from '../fabric/zone-subject.ts';
import { keptDatabase } from '../fabric/zoning.ts';
import { tableOf } from '../lab/groups.ts';
import { ownerNode } from '../storage/access.ts';
import { idleReason } from '../storage/idle.ts';
import { mappedHosts } from '../storage/masking.ts';
import { pathPolicy } from '../storage/multipath.ts';
import { workloadDisk } from '../storage/workloads.ts';
import { FRAME_OVERHEAD_BYTES } from './generated/bindings.ts';
import type { Lesson, Link, NPort, Path, Port } from './state.ts';
import { FIBRE_PS_PER_METER, FULL_PAYLOAD_BYTES, PS_PER_NS, PS_PER_US, wireMbPerSec } from './units.ts';
import type {
  FabricView,
  LabView,
  LessonView,
  LinkView,
  NPortView,
  PathView,
  PortView,
  WorkloadView,
} from './view.ts';
import { need, type World } from './world.ts';

function portType(world: World, port: Port): PortView['type'] {
  if (!world.link(port).carriesFc) return 'Eth';
  if (port.device.kind !== 'switch') return 'N';
  if (isIsl(world, world.link(port))) return 'E';
  return isUplink(world, port) ? 'NP' : 'F';
}

function portView(world: World, port: Port): PortView {
  const { device, name, state, outage, peer, link, txCredits, fpinsReceived } = port;
  const lostCredits = world.core.call.lostCredits(port.ref);
  const view: PortView = {
    device: device.name,
    name,
    state,
    reason: outage?.reason,
    type: portType(world, port),
    peer,
    link,
    txCredits,
    lostCredits,
  };
  if (world.link(port).medium === 'ethernet') view.ethernet = ethernetView(world, port);
  if (device.kind === 'switch') view.ingressLimitMbPerSec = ingressLimitMbPerSec(world, port);
  if (device.kind === 'host' && view.type === 'N') {
    const mode = world.settings(port).congestionMode ?? 'monitor';
    view.hba = { mode, fpinsReceived, readLimitMbPerSec: readLimitMbPerSec(world, port) };
  }
  return view;
}

/** A credit is away for the round trip, and for as long as the far switch holds the frame. */
export function creditsNeeded(world: World, link: Link): number {
  if (!link.gbps || link.medium !== 'fc') return 0;
  const framePs = ((FULL_PAYLOAD_BYTES + FRAME_OVERHEAD_BYTES) / wireMbPerSec(link.gbps)) * PS_PER_US;
  const heldPs = link.ends.map(({ device }) =>
    device.kind === 'switch'
      ? device.values.latencyNs * PS_PER_NS + (device.model.cutThrough ? 1 : 2) * framePs
      : framePs,
  );
  return Math.ceil((2 * linkMeters(world, link) * FIBRE_PS_PER_METER + Math.max(...heldPs)) / framePs);
}

function linkView(world: World, link: Link): LinkView {
  const [near, far] = link.ends;
  const isl = isIsl(world, link);
  return {
    ends: [near.id, far.id],
    medium: link.medium,
    blocked: link.blocked,
    state: near.state === 'segmented' ? 'segmented' : link.phase === 'up' ? 'up' : 'down',
    reason: (near.outage ?? [...link.segmented.values()][0])?.reason,
    gbps: link.gbps,
    meters: linkMeters(world, link),
    isl,
    creditsNeeded: creditsNeeded(world, link),
    dataChannels: link.dataChannels,
    bundle: link.bundle && { name: link.bundle.name, kind: link.bundle.kind },
    cost: isl && link.joined.size > 0 ? islCost(world, near) : undefined,
  };
}

function nPortView(world: World, nPort: NPort): NPortView {
  const { port, wwpn, wwnn, protocols, login } = nPort;
  const { id, role, answersTo } = zoneSubject(world, nPort);
  return {
    id,
    role,
    answersTo,
    device: port.device.name,
    port: port.id,
    wwpn,
    wwnn,
    protocols,
    fcid: login?.fcid,
  };
}

function fabricViews(world: World): FabricView[] {
  const cabled = new Map<string | undefined, string[]>([...world.state.fabrics.keys()].map((id) => [id, []]));
  for (const nPort of world.state.nPorts.values())
    cabled.get(homeDomain(world, nPort)?.fabric)?.push(nPort.id);
  const fabrics = [...world.state.fabrics.values()].sort(
    (a, b) => need(a.domains[0]).index - need(b.domains[0]).index,
  );
  const inUse = new Set(
    fabrics
      .filter(({ id }) => cabled.get(id)?.length)
      .flatMap(({ domains }) => domains.map((each) => each.switch)),
  );
  return fabrics.flatMap((fabric): FabricView[] => {
    const principal = need(fabric.domains[0]);
    const nPorts = need(cabled.get(fabric.id));
    // An empty VSAN of switches that have another in use would only be noise.
    const unused =
      nPorts.length === 0 &&
      !principal.zoning.effective &&
      fabric.domains.some((each) => inUse.has(each.switch));
    if (unused || world.isNpv(principal.switch)) return [];
    return [
      {
        id: fabric.id,
        name: fabricName(world, fabric),
        switch: principal.switch.name,
        vsan: principal.vsan,
        domains: fabric.domains.map((domain) => ({ switch: domain.switch.name, domain: domain.id })),
        nPorts,
        zoning: keptDatabase(world, principal),
        defaultZoneInForce: defaultZoneInForce(principal),
      },
    ];
  });
}

function pathView(world: World, { id, disk, session, state }: Path): PathView {
  const { host, volume } = disk;

  return {
    id,
    host: host.name,
    volume: volume.name,
    protocol: volume.protocol,
    initiator: session.initiator.id,
    target: session.target.id,
    state,
    policy: pathPolicy(world, disk),
  };
}

function workloadView(world: World, name: string): WorkloadView {
  const { host, volume } = workloadDisk(world, name);
  const reason = idleReason(world, name);
  const status = world.state.lab.workloads[name]?.running === false ? 'stopped' : reason ? 'idle' : 'running';
  return { status, idleReason: reason, host: host.name, volume: volume.name, protocol: volume.protocol };
}

function lessonView({ exercise, progress: { step, startedUs, results, checks, kept } }: Lesson): LessonView {
  return { exercise, step, startedUs, checks, kept, results: structuredClone(results) };
}

export type Wiring = Pick<
  LabView,
  'links' | 'nPorts' | 'interfaces' | 'fabrics' | 'paths' | 'owners' | 'mapped'
>;

export function wiringOf(world: World): Wiring {
  const { state } = world;
  const ends = [...state.nPorts.values()];
  return {
    links: state.links.map((link) => linkView(world, link)),
    nPorts: Object.fromEntries(
      ends.flatMap((nPort) => (nPort.ip ? [] : [[nPort.id, nPortView(world, nPort)]])),
    ),
    interfaces: Object.fromEntries(
      ends.flatMap((nPort) => (nPort.ip ? [[nPort.id, interfaceView(world, nPort)]] : [])),
    ),
    fabrics: fabricViews(world),
    paths: [...state.paths.values()].map((path) => pathView(world, path)),
    owners: tableOf(state.volumes, (volume) => ownerNode(world, volume)),
    mapped: tableOf(state.volumes, (volume) => mappedHosts(world, volume)),
  };
}

export function buildView(world: World, wiring: Wiring = wiringOf(world)): LabView {
  const { state } = world;
  return {
    lab: state.lab,
    ports: tableOf(state.ports, (port) => portView(world, port)),
    ...wiring,
    lesson: state.lesson && lessonView(state.lesson),
    undo: state.undo.at(-1)?.label,
    redo: state.redo.at(-1)?.label,
    workloads: tableOf(state.workloads, ({ name }) => workloadView(world, name)),
    // These change in place as the run goes on; the rest is never changed, only replaced.
    ...structuredClone({ migrations: state.migrations, alerts: state.alerts, fpins: state.fpins }),
  };
}
