// Which paths a host's I/O takes, and what happens when there is none.

import type { PathPolicy } from '../lab/fields.ts';
import type { DiskNews } from '../runtime/event-facts.ts';
import { TRAFFIC } from '../runtime/figures.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import type { Disk, Path } from '../runtime/state.ts';
import { PS_PER_MS } from '../runtime/units.ts';
import type { PathState } from '../runtime/view.ts';
import { need, type World } from '../runtime/world.ts';
import { syncCpuCosts } from './cpu-costs.ts';
import { onDiskUnreachable } from './migration.ts';

export function isUsable(state: PathState): boolean {
  return state === 'optimized' || state === 'non-optimized';
}

export function pathPolicy(world: World, disk: Disk): PathPolicy {
  // An NFS mount has one connection at a time.
  const usual = disk.volume.protocol === 'nfs' ? 'most-recently-used' : 'round-robin';
  return world.state.lab.volumes[disk.volume.name]?.pathPolicy ?? usual;
}

export function failoverMs({ host, volume }: Disk): number {
  const { scsiFailoverMs: scsi, nvmeFailoverMs: nvme } = host.values;
  return { fcp: scsi, iscsi: scsi, 'nvme-fc': nvme, nfs: 0, smb: 0 }[volume.protocol];
}

export function knownDisk(world: World, host: string, volume: string): Disk | undefined {
  return world.state.disks.get(`${host}:${volume}`);
}

export function diskOf(world: World, hostName: string, volumeName: string): Disk {
  const known = knownDisk(world, hostName, volumeName);
  if (known) return known;
  const host = world.device(hostName, 'host');
  const volume = need(world.state.volumes.get(volumeName));
  const ref = world.core.call.newDisk(host.ref, volume.ref);
  world.core.at(wasm.Disk, ref).traffic = TRAFFIC.indexOf(volume.protocol);
  const disk = { id: `${hostName}:${volumeName}`, host, volume, ref, paths: [], users: [], outages: 0 };
  world.state.disks.set(disk.id, disk);
  return disk;
}

export function diskPaths(world: World, disk: Disk): Path[] {
  return disk.paths.map((id) => need(world.state.paths.get(id)));
}

function choosePaths(world: World, disk: Disk): Path[] {
  const usable = diskPaths(world, disk).filter(({ state }) => isUsable(state));
  const optimized = usable.filter(({ state }) => state === 'optimized');
  const best = optimized.length > 0 ? optimized : usable;
  const policy = pathPolicy(world, disk);
  if (policy === 'round-robin' || policy === 'least-queue') return best;
  const port = world.state.lab.volumes[disk.volume.name]?.preferredPort;
  const isPreferred = ({ session }: Path): boolean =>
    [session.initiator, session.target].some((end) => end.port.id === port);
  // Fixed returns to its preferred path, even a non-optimized one; most-recently-used stays where it is.
  const kept =
    policy === 'fixed' ? [...best, ...usable].find(isPreferred) : best.find(({ id }) => id === disk.current);
  const chosen = kept ?? best[0];
  return chosen ? [chosen] : [];
}

function syncQueues(world: World, disk: Disk): void {
  const { values } = disk.host;
  const { queueDepth, pathIoCount } = need(world.state.lab.volumes[disk.volume.name]);
  const nvme = disk.volume.protocol === 'nvme-fc';
  if (queueDepth !== undefined) world.core.call.setQueues(disk.ref, 1, queueDepth);
  else if (nvme) world.core.call.setQueues(disk.ref, values.cores, values.nvmeQueueDepth);
  else
    world.core.call.setQueues(
      disk.ref,
      1,
      disk.volume.protocol === 'fcp' ? values.scsiQueueDepth : values.ipQueueDepth,
    );
  const leastQueue = pathPolicy(world, disk) === 'least-queue';
  const iosPerPath = leastQueue ? 1 : (pathIoCount ?? (nvme ? 1 : values.pathIoCount));
  world.core.set(wasm.Disk, disk.ref, { leastQueue, iosPerPath });
}

function stopTimer(world: World, disk: Disk): void {
  world.cancelTimer(disk.allPathsDownTimer);
  disk.allPathsDownTimer = undefined;
}

function logNews(world: World, { host, volume }: Disk, topic: DiskNews, text: string): void {
  world.log('path', volume.name, text, topic === 'reachable' ? 'info' : 'error', { topic, host: host.name });
}

function onNoPath(world: World, disk: Disk, fields: wasm.Disk): void {
  const { host, volume } = disk;
  const paths = diskPaths(world, disk);
  const allDead = paths.every(({ state }) => state === 'dead');
  if (allDead && fields.state === wasm.DiskState.Open && disk.allPathsDownTimer === undefined) disk.outages++;
  if (fields.state === wasm.DiskState.Unseen || fields.state === wasm.DiskState.Lost) return;
  if (allDead && paths.some(({ unmapped }) => unmapped)) {
    stopTimer(world, disk);
    fields.state = wasm.DiskState.Lost;
    logNews(
      world,
      disk,
      'device-loss',
      `Permanent device loss: ${volume.array.name} no longer offers ${volume.name} to ${host.name}.`,
    );
  } else if (fields.state === wasm.DiskState.Open && disk.allPathsDownTimer === undefined) {
    const waitMs = host.values.noPathTimeoutMs;
    disk.allPathsDownTimer = world.setTimer(waitMs * PS_PER_MS, { kind: 'all-paths-down', disk: disk.id });
    const what = allDead ? 'All paths down' : 'No usable path';
    logNews(
      world,
      disk,
      allDead ? 'all-paths-down' : 'no-usable-path',
      `${what} from ${host.name} to ${volume.name}. I/O waits for up to ${waitMs / 1000} s.`,
    );
  }
  if (allDead) onDiskUnreachable(world, disk);
}

/** Applies the disk's paths, policy and queue depth, and lets waiting I/O go. */
export function syncDisk(world: World, disk: Disk): void {
  const { core } = world;
  const fields = core.at(wasm.Disk, disk.ref);
  const choices = choosePaths(world, disk);
  if (choices.length > 0 && !choices.some(({ id }) => id === disk.current)) disk.current = choices[0]?.id;
  core.writeList(
    fields.choices,
    choices.map(({ ref }) => ref),
  );
  syncQueues(world, disk);
  syncCpuCosts(world, disk, choices[0]);
  if (choices.length === 0) {
    onNoPath(world, disk, fields);
  } else {
    const wasCutOff = disk.allPathsDownTimer !== undefined || fields.state > wasm.DiskState.Open;
    if (wasCutOff)
      logNews(world, disk, 'reachable', `${disk.host.name} can reach ${disk.volume.name} again.`);
    stopTimer(world, disk);
    fields.state = wasm.DiskState.Open;
  }
  core.call.refreshDisk(disk.ref);
  for (const workload of disk.users) core.call.pumpWorkload(workload);
}

export function onAllPathsDownTimeout(world: World, disk: Disk): void {
  disk.allPathsDownTimer = undefined;
  world.core.at(wasm.Disk, disk.ref).state = wasm.DiskState.TimedOut;
  const text = `${disk.host.name} has given up on ${disk.volume.name}: its I/O fails, though a VM's keeps waiting.`;
  logNews(world, disk, 'given-up', text);
  world.core.call.refreshDisk(disk.ref);
}
