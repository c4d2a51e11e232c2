import { Frame, FrameKind, newFrame } from '../fc/frame';
import { Port, wirePs } from '../fc/port';
import { Flow } from '../fc/routing';
import { clock, schedule } from '../kernel/clock';
import { EventKind } from '../kernel/event';
import { List } from '../kernel/list';
import { create } from '../kernel/memory';
import { DeviceQueue, Disk, Path } from './disk';
import { Vm } from './vm';
import { Workload } from './workload';

export const enum IoRole {
  Workload,
  /** A migration's read or write of the disk being moved. */
  Copy,
  /** The destination's half of a guest write. */
  Mirror,
}

export const enum Status {
  Good,
  QueueFull,
  /** This path cannot reach the volume at present; another may. */
  PathUnavailable,
  /** A data frame went missing. */
  TransportError,
  NotMapped,
  NoSpace,
}

@unmanaged
export class Io {
  startPs: i64;
  /** The time up to which the six parts account for it. */
  markPs: i64;
  hostQueuePs: i64;
  hostCpuPs: i64;
  fabricWaitPs: i64;
  wirePs: i64;
  arrayQueuePs: i64;
  arrayServicePs: i64;
  sentPs: i64;
  /** The fabric waiting that earlier attempts had. */
  earlierWaitPs: i64;
  /** The array's work in hand, or the part of it that is queueing. */
  pendingPs: i64;
  /** Where it falls in its disk. Below 0, anywhere: a capture derives a place from the number. */
  offsetBytes: i64;

  /** Rises when an attempt ends, which disowns that attempt's frames and events. */
  stamp: u32;
  exchange: u32;
  bytes: i32;
  /** Data that has arrived; write data that the array has asked for, in all and in its last XFER_RDY. */
  movedBytes: i32;
  askedBytes: i32;
  burstBytes: i32;
  retries: i32;
  /** In a database transaction: the reads still to come after it, or -1 for the commit's own write. */
  readsLeft: i32;
  status: Status;
  role: IoRole;
  write: bool;
  random: bool;
  /** It is a write, or a read that the cache lacks. */
  needsMedia: bool;
  live: bool;
  failed: bool;

  disk: Disk | null;
  queue: DeviceQueue | null;
  path: Path | null;
  /** The array port whose command slot it holds. */
  slotAt: Port | null;
  workload: Workload | null;
  vm: Vm | null;
  /** The migration that it belongs to or is counted by. */
  migration: u32;
  /** The other half of a mirrored write, while both are out. */
  twin: Io | null;
  /** A guest write that has finished on the source and waits for its twin. */
  awaitsTwin: bool;

  list: IoList | null;
  previous: Io | null;
  next: Io | null;

  @inline
  lapPs(): i64 {
    const elapsedPs = clock.nowPs - this.markPs;
    this.markPs = clock.nowPs;
    return elapsedPs;
  }

  /** Splits the time since the mark into what an empty fabric would take, and waiting. */
  @inline
  crossedFabric(last: Frame, dataBytes: i32): void {
    const payloadBytes = last.flow!.payloadBytes;
    const dataFrames = dataBytes > 0 ? (dataBytes + payloadBytes - 1) / payloadBytes : 0;
    const tailBytes = last.kind === FrameKind.Data ? 0 : last.wireBytes;
    const bytes = dataBytes + dataFrames * last.flow!.overheadBytes + tailBytes;
    const elapsedPs = this.lapPs();
    const unloadedPs = min(elapsedPs, last.flightPs + wirePs(bytes, last.slowestRate));
    this.wirePs += unloadedPs;
    this.fabricWaitPs += elapsedPs - unloadedPs;
  }

  @inline
  frame(kind: FrameKind, flow: Flow, payloadBytes: i32): Frame {
    const frame = newFrame(kind, flow, payloadBytes);
    frame.io = this;
    frame.stamp = this.stamp;
    frame.exchange = this.exchange;
    frame.traffic = this.disk!.traffic;
    return frame;
  }

  @inline
  resumeAt(atPs: i64, kind: EventKind): void {
    schedule(atPs, kind, changetype<usize>(this), this.stamp);
  }
}

/** An I/O is in at most one of these at a time. */
@unmanaged
export class IoList {
  head: Io | null;
  private tail: Io | null;

  @inline
  push(io: Io): void {
    assert(!io.list);
    const tail = this.tail;
    io.list = this;
    io.previous = tail;
    io.next = null;
    if (tail) tail.next = io;
    else this.head = io;
    this.tail = io;
  }

  @inline
  remove(io: Io): void {
    assert(io.list === this);
    const previous = io.previous;
    const next = io.next;
    if (previous) previous.next = next;
    else this.head = next;
    if (next) next.previous = previous;
    else this.tail = previous;
    io.list = null;
  }

  shift(): Io {
    const io = this.head!;
    this.remove(io);
    return io;
  }
}

@unmanaged
class IoPool {
  spare: Io | null;
  finished: i64;
}

export const ios = changetype<IoPool>(memory.data(offsetof<IoPool>(), 8));
export const allIos = changetype<List>(memory.data(offsetof<List>(), 8));

function growIos(): Io {
  const io = create<Io>();
  allIos.push<Io>(io);
  return io;
}

export function newIo(role: IoRole, bytes: i32, write: bool): Io {
  const spare = ios.spare;
  const io = spare ? spare : growIos();
  ios.spare = io.next;
  io.live = true;
  io.role = role;
  io.bytes = bytes;
  io.write = write;
  io.startPs = clock.nowPs;
  io.markPs = clock.nowPs;
  io.hostQueuePs = 0;
  io.hostCpuPs = 0;
  io.fabricWaitPs = 0;
  io.wirePs = 0;
  io.arrayQueuePs = 0;
  io.arrayServicePs = 0;
  io.retries = 0;
  io.migration = 0;
  io.random = false;
  io.failed = false;
  return io;
}

export function freeIo(io: Io): void {
  assert(io.live && !io.list && !io.path && !io.queue && !io.slotAt && !io.twin && !io.awaitsTwin);
  io.live = false;
  io.workload = null;
  io.vm = null;
  io.next = ios.spare;
  ios.spare = io;
  ios.finished++;
}
