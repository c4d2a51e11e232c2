import { Io } from '../host/io';
import { Event } from '../kernel/event';
import { List } from '../kernel/list';
import { create } from '../kernel/memory';
import { Segment } from '../tcp/segment';
import { Lane } from './credits';
import { Flow } from './routing';

/** Delimiters, header and CRC (36 bytes), and the gap of six words between frames. */
export const FRAME_OVERHEAD_BYTES: i32 = 60;

/** The same with FCoE's header and trailer, in a tagged Ethernet frame with its preamble and gap. */
export const FCOE_OVERHEAD_BYTES: i32 = 88;

export const enum FrameKind {
  Data,
  Command,
  TransferReady,
  Response,
  Abort,
  AbortAccept,
  /** Logins, queries and notifications, whose meaning the TypeScript side holds. */
  Control,
  /** A TCP segment. */
  Segment,
  /** Never sent: it keeps a TCP stream's place in a port's queue. */
  Turn,
  /** QCN's message to a source. */
  CongestionNotice,
}

/** What a frame carries. Those from `Iscsi` on are IP. */
export const enum Traffic {
  Fcp,
  Nvme,
  Iscsi,
  Nfs,
  Smb,
  Lan,
}

@unmanaged
export class Frame extends Event {
  /** When its last bit can leave the switch that it is reaching. */
  tailPs: i64;
  /** Propagation and forwarding so far, and the slowest link met: what an empty fabric would cost. */
  flightPs: i64;
  slowestRate: i64;
  next: Frame | null;
  /** Null for a frame meant for the device at the other end of the link. */
  flow: Flow | null;
  io: Io | null;
  /** The I/O's attempt that it belongs to, or a control frame's message id. */
  stamp: u32;
  kind: FrameKind;
  payloadBytes: i32;
  /** At an end port one frame stands for a whole sequence, of which this much is yet to be cut. */
  unsentBytes: i32;
  /** The lane whose credit it holds, and that link's epoch when it was taken. */
  lane: Lane | null;
  epoch: u32;
  exchange: u32;
  traffic: Traffic;
  /** The part of the payload that is an I/O's data. */
  dataBytes: i32;
  /** Its size on the link that it last crossed. */
  wireBytes: i32;
  /** It fills some of an Ethernet port's receive buffer. */
  buffered: bool;
  endsSequence: bool;
  corrupt: bool;
  /** For a tap: what its sequence has yet to send after it; for a control frame, what its message sent before it. */
  behindBytes: i32;
  /** When it joined the queue that it is in. */
  queuedPs: i64;

  // Only a tap reads these.
  /** A control frame's message, which only its last piece has as `stamp`. */
  message: u32;
  /** Its stream's `controlBytes` when it was made. */
  controlBytes: u32;

  // A TCP segment's header. In a message waiting in a stream, `sequence` is where the message ends.
  sequence: i64;
  acknowledged: i64;
  /** Transmissions are numbered, and the highest number seen is echoed: what timestamps and SACK give. */
  transmission: i64;
  echo: i64;
  segment: Segment | null;

  @inline
  get ip(): bool {
    return this.traffic >= Traffic.Iscsi;
  }
}

@unmanaged
class FramePool {
  spare: Frame | null;
}

const frames = changetype<FramePool>(memory.data(offsetof<FramePool>(), 8));
export const allFrames = changetype<List>(memory.data(offsetof<List>(), 8));

function growFrames(): Frame {
  const frame = create<Frame>();
  allFrames.push<Frame>(frame);
  return frame;
}

export function newFrame(kind: FrameKind, flow: Flow | null, payloadBytes: i32): Frame {
  const spare = frames.spare;
  const frame = spare ? spare : growFrames();
  frames.spare = frame.next;
  frame.next = null;
  frame.kind = kind;
  frame.flow = flow;
  frame.payloadBytes = payloadBytes;
  frame.unsentBytes = 0;
  frame.dataBytes = 0;
  frame.flightPs = 0;
  frame.slowestRate = 0;
  frame.endsSequence = false;
  frame.corrupt = false;
  return frame;
}

export function freeFrame(frame: Frame): void {
  assert(!frame.lane, 'a freed frame still holds a credit');
  frame.io = null;
  frame.next = frames.spare;
  frames.spare = frame;
}

@unmanaged
export class FrameQueue {
  head: Frame | null;
  private tail: Frame | null;

  @inline
  push(frame: Frame): void {
    frame.next = null;
    if (this.head) this.tail!.next = frame;
    else this.head = frame;
    this.tail = frame;
  }

  @inline
  shift(): Frame {
    const frame = this.head!;
    this.head = frame.next;
    return frame;
  }
}
