// How a lab stands for its users, and where that falls short of how it stood when healthy.
import { zonedPeers } from '../../fabric/name-server.ts';
import { WORKLOAD_DEFAULTS, type Workload } from '../../lab/schema.ts';
import { entryOf } from '../../lab/zone-database.ts';
import type { Figures } from '../../runtime/figures.ts';
import { hash64 } from '../../runtime/hash.ts';
import type { Disk } from '../../runtime/state.ts';
import type { World } from '../../runtime/world.ts';
import { diskPaths, isUsable, pathPolicy } from '../../storage/multipath.ts';
import type { Standing } from './schema.ts';

/** The polls over which service is measured. */
export const WINDOW_POLLS = 3;
/** Fewer I/Os than this in a window say little about a rate or a latency. */
const LEAST_JUDGED_IOPS = 30;

/** One poll's counts: for each workload its I/Os done, I/Os failed and total latency. */
export interface Poll {
  us: number;
  crcErrors: number;
  workloads: Record<string, [completed: number, failed: number, latencyUs: number]>;
}

export function pollOf({ fromUs, untilUs, workloads, ports }: Figures): Poll {
  const counts = Object.entries(workloads).map(([name, { completed, failed, latencyUs }]) => [
    name,
    [completed, failed, Math.round(completed * latencyUs.mean)],
  ]);
  const crcErrors = Object.values(ports).reduce((sum, port) => sum + port.crcErrors, 0);
  return { us: untilUs - fromUs, crcErrors, workloads: Object.fromEntries(counts) };
}

function pairKey(a: string, b: string): string {
  return [a, b].sort().join(':');
}

function diskStanding(world: World, disk: Disk): Standing['disks'][string] {
  const usable = diskPaths(world, disk).filter(({ state }) => isUsable(state));
  const optimized = usable.filter(({ state }) => state === 'optimized');
  const spreads = ['round-robin', 'least-queue'].includes(pathPolicy(world, disk));
  const used = optimized.filter(({ id }) => spreads || id === disk.current);
  const fabrics = usable.map(({ session: { initiator } }) => initiator.login?.domain.fabric ?? initiator.id);
  return {
    paths: usable.length,
    fabrics: new Set(fabrics).size,
    optimized: optimized.length,
    ports: new Set(used.map(({ session }) => session.initiator.port.id)).size,
  };
}

function digestOf(workload: Workload): string {
  const settings = Object.entries({ ...WORKLOAD_DEFAULTS, running: true, ...workload });
  return `#${hash64(JSON.stringify(settings.filter(([, value]) => value !== undefined).sort())).toString(36)}`;
}

export function standingOf(world: World, polls: Poll[]): Standing {
  const { disks, lab, links, nPorts } = world.state;
  const sum = (count: (poll: Poll) => number): number => polls.reduce((all, poll) => all + count(poll), 0);
  const workloads = Object.entries(lab.workloads).map(([name, workload]) => {
    const total = (at: 0 | 1 | 2): number => sum((poll) => entryOf(poll.workloads, name)?.[at] ?? 0);
    const iops = Math.round(
      (total(0) * 1e6) /
        Math.max(
          1,
          sum(({ us }) => us),
        ),
    );
    const latencyUs = Math.round(total(2) / Math.max(1, total(0)));
    return [name, { iops, latencyUs, failed: total(1), settings: digestOf(workload) }];
  });
  const trunks: Standing['trunks'] = {};
  for (const { ends, gbps = 0 } of links) {
    if (!ends.every(({ device, state }) => device.kind === 'switch' && state === 'online')) continue;
    const key = pairKey(ends[0].device.name, ends[1].device.name);
    trunks[key] = (trunks[key] ?? 0) + gbps;
  }
  const peers = [...nPorts.values()]
    .filter(({ role, protocols }) => role === 'initiator' && protocols.length > 0)
    .flatMap((from) =>
      zonedPeers(world, from)
        .filter(({ port }) => port.device !== from.port.device)
        .map(({ port }) => pairKey(from.port.device.name, port.device.name)),
    );
  const reached = [...disks.values()].map((disk) => [disk.id, diskStanding(world, disk)] as const);
  return {
    disks: Object.fromEntries(reached.filter(([, { paths }]) => paths > 0)),
    workloads: Object.fromEntries(workloads),
    trunks,
    peers: [...new Set(peers)].sort(),
    crcErrors: sum(({ crcErrors }) => crcErrors),
  };
}

/** In the order that users would raise them. */
const SYMPTOM_KINDS = [
  'changed',
  'no-disk',
  'io-errors',
  'fewer-paths',
  'indirect',
  'one-port',
  'stalled',
  'throughput',
  'latency',
  'foreign-disk',
  'foreign-peer',
  'capacity',
  'corruption',
] as const;
export type SymptomKind = (typeof SYMPTOM_KINDS)[number];

export interface Symptom {
  kind: SymptomKind;
  /** A key of the standing: `host:volume`, a workload, or a pair of devices. */
  subject: string;
  was: number;
  now: number;
}

export interface Margins {
  leastIopsShare: number;
  mostLatencyRatio: number;
  latencySlackUs: number;
}

/** A ticket reports only what is far worse than a repair must achieve, so that chance decides neither. */
export const REPAIRED: Margins = { leastIopsShare: 0.8, mostLatencyRatio: 1.5, latencySlackUs: 30 };
export const NOTICED: Margins = { leastIopsShare: 0.62, mostLatencyRatio: 2, latencySlackUs: 60 };

export function shortfalls(healthy: Standing, present: Standing, margins: Margins): Symptom[] {
  const found: Symptom[] = [];
  const add = (kind: SymptomKind, subject: string, was = 0, now = 0): void =>
    void found.push({ kind, subject, was, now });
  for (const [id, was] of Object.entries(healthy.disks)) {
    const now = present.disks[id];
    if (!now) add('no-disk', id, was.paths);
    else if (now.paths < was.paths || now.fabrics < was.fabrics) add('fewer-paths', id, was.paths, now.paths);
    else if (now.ports === 0 && was.ports > 0) add('indirect', id);
    else if (now.ports < was.ports) add('one-port', id, was.ports, now.ports);
  }
  for (const [name, was] of Object.entries(healthy.workloads)) {
    const now = entryOf(present.workloads, name);
    if (was.iops === 0) continue;
    if (now?.settings !== was.settings) add('changed', name);
    else if (now.failed > 0 && was.failed === 0) add('io-errors', name);
    else if (was.iops < LEAST_JUDGED_IOPS) continue;
    else if (now.iops === 0) add('stalled', name, was.iops);
    else if (now.iops < was.iops * margins.leastIopsShare) add('throughput', name, was.iops, now.iops);
    else if (now.latencyUs > was.latencyUs * margins.mostLatencyRatio + margins.latencySlackUs)
      add('latency', name, was.latencyUs, now.latencyUs);
  }
  for (const id of Object.keys(present.disks)) if (!healthy.disks[id]) add('foreign-disk', id);
  const known = new Set(healthy.peers);
  for (const pair of present.peers) if (!known.has(pair)) add('foreign-peer', pair);
  for (const [pair, gbps] of Object.entries(healthy.trunks))
    if ((present.trunks[pair] ?? 0) < gbps) add('capacity', pair, gbps, present.trunks[pair]);
  if (present.crcErrors > 0 && healthy.crcErrors === 0) add('corruption', '');
  return found.sort((a, b) => SYMPTOM_KINDS.indexOf(a.kind) - SYMPTOM_KINDS.indexOf(b.kind));
}
