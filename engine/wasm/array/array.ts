import { wirePs } from '../fc/port';
import { Cpu, newCpu } from '../host/host';
import { Io } from '../host/io';
import { clock } from '../kernel/clock';
import { EventKind } from '../kernel/event';
import { create } from '../kernel/memory';
import { Random } from '../kernel/random';
import { Servers } from '../kernel/servers';
import { respondServed } from './target';

/** A large read is spread over drive channels in pieces of this size. */
const STRIPE_BYTES = 64 << 10;

@unmanaged
export class StorageArray {
  servicePs: i64;
  mirrorPs: i64;
  partnerPs: i64;
  partnerCpuPs: i64;
  driveAccessPs: i64;
  driveRate: i64;
  writeCacheBytes: f64;
  variation: f64;
  randomHitChance: f64;
  portCommands: i32;
  burstBytes: i32;
  drives: Servers;
  random: Random;
  /** When the drives will have taken all the writes now in cache. */
  destagedPs: i64;
  reads: i64;
  readMisses: i64;
}

@unmanaged
export class ArrayNode {
  cpu: Cpu;
}

@unmanaged
export class Volume {
  array: StorageArray;
  /** Limits how many cores work on it at once, unless its count is 0. */
  threads: Servers;
  full: bool;
}

export function newArray(): StorageArray {
  const array = create<StorageArray>();
  array.drives = create<Servers>();
  array.random = create<Random>();
  return array;
}

export function newArrayNode(): ArrayNode {
  const node = create<ArrayNode>();
  node.cpu = newCpu();
  return node;
}

export function newVolume(array: StorageArray): Volume {
  const volume = create<Volume>();
  volume.array = array;
  volume.threads = create<Servers>();
  return volume;
}

/** Serves a read whose command, or a write whose data, has arrived: CPU first, then cache or media. */
export function serve(io: Io): void {
  const cpu = io.path!.node.cpu;
  const disk = io.disk!;
  const array = disk.volume.array;
  io.needsMedia =
    array.drives.count > 0 && (io.write || (io.random && !array.random.chance(array.randomHitChance)));
  const mediaWorkPs = io.write ? disk.arrayWritePs : io.needsMedia ? disk.arrayMissPs : 0;
  const meanPs = disk.arrayIoPs + mediaWorkPs + ((disk.arrayPerKibPs * <i64>io.bytes) >> 10);
  if (meanPs === 0) {
    access(io);
    return;
  }
  io.pendingPs = cpu.random.vary(meanPs, cpu.variation);
  const threads = io.disk!.volume.threads;
  const admitPs = threads.count > 0 ? threads.book(io.pendingPs) : clock.nowPs;
  if (admitPs > clock.nowPs) io.resumeAt(admitPs, EventKind.VolumeAdmits);
  else onVolumeAdmits(io);
}

export function onVolumeAdmits(io: Io): void {
  io.arrayQueuePs += io.lapPs();
  const workPs = io.pendingPs;
  const startPs = io.path!.node.cpu.cores.book(workPs);
  io.pendingPs = startPs - clock.nowPs;
  io.resumeAt(startPs + workPs, EventKind.ArrayComputed);
}

function accountStage(io: Io): void {
  io.arrayQueuePs += io.pendingPs;
  io.arrayServicePs += io.lapPs() - io.pendingPs;
}

export function onArrayComputed(io: Io): void {
  accountStage(io);
  access(io);
}

function mediaPs(array: StorageArray, io: Io, bytes: i32): i64 {
  return (io.random ? array.driveAccessPs : 0) + wirePs(bytes, array.driveRate);
}

/** Gives the time that the slowest piece takes, and adds its wait to the I/O's queueing. */
function readMedia(array: StorageArray, io: Io): i64 {
  array.readMisses++;
  let startPs = clock.nowPs;
  let endPs = clock.nowPs;
  for (let left = io.bytes; left > 0; left -= STRIPE_BYTES) {
    const workPs = array.random.vary(mediaPs(array, io, min(left, STRIPE_BYTES)), array.variation);
    const pieceStartPs = array.drives.book(workPs);
    if (pieceStartPs + workPs <= endPs) continue;
    startPs = pieceStartPs;
    endPs = pieceStartPs + workPs;
  }
  io.pendingPs += startPs - clock.nowPs;
  return endPs - startPs;
}

/** A write waits only when the cache is full of writes that the drives have yet to take. */
function awaitWriteCache(array: StorageArray, io: Io): void {
  const destagePs = mediaPs(array, io, io.bytes) / array.drives.count;
  array.destagedPs = max(array.destagedPs, clock.nowPs) + destagePs;
  const cachePs = (array.writeCacheBytes / io.bytes) * <f64>destagePs;
  io.pendingPs += <i64>max<f64>(0, <f64>(array.destagedPs - clock.nowPs) - cachePs);
}

function access(io: Io): void {
  const array = io.disk!.volume.array;
  const hasMedia = io.needsMedia && array.drives.count > 0;
  io.pendingPs = 0;
  let servicePs = array.random.vary(
    io.write ? array.servicePs + array.mirrorPs : array.servicePs,
    array.variation,
  );
  if (io.write) {
    if (hasMedia) awaitWriteCache(array, io);
  } else {
    array.reads++;
    if (hasMedia) servicePs += readMedia(array, io) + io.disk!.arrayResumePs;
  }
  const via = io.path!.via;
  if (via) {
    io.pendingPs += via.cpu.cores.book(array.partnerCpuPs) - clock.nowPs;
    servicePs += array.partnerCpuPs + array.partnerPs;
  }
  io.resumeAt(clock.nowPs + io.pendingPs + servicePs, EventKind.ArrayServed);
}

export function onArrayServed(io: Io): void {
  accountStage(io);
  respondServed(io);
}
