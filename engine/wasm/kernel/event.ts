import { reallocate } from './memory';

export const NEVER_PS: i64 = i64.MAX_VALUE;

export const enum EventKind {
  FrameAtSwitch,
  FrameAtDevice,
  FrameReady,
  PortWakes,
  HoldExpires,
  FrameDrained,
  WorkloadDue,
  UserReady,
  IoSubmitted,
  IoRetries,
  IoReaped,
  PacerDue,
  CommandsExpire,
  AbortExpires,
  VolumeAdmits,
  ArrayComputed,
  ArrayServed,
  StunEnds,
  PauseArrives,
  PauseRefresh,
  TcpTimer,
  LanDue,
  Timer,
}

/** Events are never cancelled. One whose `stamp` no longer matches its target's is ignored. */
@unmanaged
export class Event {
  atPs: i64;
  /** Insertion number, which breaks ties. */
  order: u64;
  next: Event | null;
  kind: EventKind;
  target: usize;
  stamp: u32;

  @inline
  precedes(other: Event): bool {
    return this.atPs < other.atPs || (this.atPs === other.atPs && this.order < other.order);
  }
}

@unmanaged
export class EventHeap {
  size: i32;
  private capacity: i32;
  private items: usize;

  @inline
  at(index: i32): Event {
    return load<Event>(this.items + ((<usize>index) << 2));
  }

  @inline
  private put(index: i32, event: Event): void {
    store<Event>(this.items + ((<usize>index) << 2), event);
  }

  push(event: Event): void {
    if (this.size === this.capacity) {
      this.capacity = max(64, this.size * 2);
      this.items = reallocate(this.items, this.size << 2, this.capacity << 2);
    }
    let index = this.size++;
    while (index > 0) {
      const parent = this.at((index - 1) >> 1);
      if (!event.precedes(parent)) break;
      this.put(index, parent);
      index = (index - 1) >> 1;
    }
    this.put(index, event);
  }

  pop(): Event {
    const first = this.at(0);
    const size = --this.size;
    const last = this.at(size);
    let index = 0;
    for (let child = 1; child < size; child = index * 2 + 1) {
      if (child + 1 < size && this.at(child + 1).precedes(this.at(child))) child++;
      if (!this.at(child).precedes(last)) break;
      this.put(index, this.at(child));
      index = child;
    }
    this.put(index, last);
    return first;
  }
}
