import { create } from '../kernel/memory';

/** A piece of a stream, from its first sending until the receiver has passed it on and the sender knows. */
@unmanaged
export class Segment {
  sequence: i64;
  /** Of its latest sending. */
  transmission: i64;
  sentPs: i64;
  bytes: i32;
  dataBytes: i32;
  received: bool;
  /** The sender and the receiver each let go of it once. */
  holders: i32;
  /** In the receiver's list, by sequence; and in the sender's list of those in flight, or of those lost. */
  nextInOrder: Segment | null;
  next: Segment | null;
}

@unmanaged
class SegmentPool {
  spare: Segment | null;
}

const pool = changetype<SegmentPool>(memory.data(offsetof<SegmentPool>(), 8));

export function newSegment(sequence: i64): Segment {
  const spare = pool.spare;
  const segment = spare ? spare : create<Segment>();
  pool.spare = segment.next;
  segment.sequence = sequence;
  segment.bytes = 0;
  segment.dataBytes = 0;
  segment.received = false;
  segment.holders = 2;
  segment.nextInOrder = null;
  return segment;
}

export function letGo(segment: Segment): void {
  assert(segment.holders > 0);
  if (--segment.holders > 0) return;
  segment.next = pool.spare;
  pool.spare = segment;
}

@unmanaged
export class SegmentQueue {
  head: Segment | null;
  private tail: Segment | null;

  push(segment: Segment): void {
    segment.next = null;
    if (this.head) this.tail!.next = segment;
    else this.head = segment;
    this.tail = segment;
  }

  shift(): Segment {
    const segment = this.head!;
    this.head = segment.next;
    return segment;
  }
}
