import { Event, NEVER_PS } from './event';
import { reallocate } from './memory';

/** The keys stand in the heap itself, so that sifting reads no event. */
@unmanaged
class Entry {
  atPs: i64;
  /** Insertion number, which breaks ties. */
  order: u64;
  event: Event;

  @inline
  precedes(atPs: i64, order: u64): bool {
    return this.atPs === atPs ? this.order < order : this.atPs < atPs;
  }

  @inline
  set(atPs: i64, order: u64, event: Event): void {
    this.atPs = atPs;
    this.order = order;
    this.event = event;
  }
}

const ENTRY_BYTES = 24;

@unmanaged
export class EventHeap {
  private pushed: u64;
  private size: i32;
  private capacity: i32;
  private entries: usize;

  @inline
  private at(index: i32): Entry {
    return changetype<Entry>(this.entries + <usize>index * ENTRY_BYTES);
  }

  @inline
  firstPs(): i64 {
    return this.size > 0 ? this.at(0).atPs : NEVER_PS;
  }

  push(event: Event): void {
    if (this.size === this.capacity) {
      this.capacity = max(64, this.size * 2);
      this.entries = reallocate(this.entries, this.size * ENTRY_BYTES, this.capacity * ENTRY_BYTES);
    }
    const atPs = event.atPs;
    let index = this.size++;
    while (index > 0) {
      const parent = this.at((index - 1) >> 1);
      if (parent.atPs <= atPs) break;
      this.at(index).set(parent.atPs, parent.order, parent.event);
      index = (index - 1) >> 1;
    }
    this.at(index).set(atPs, this.pushed++, event);
  }

  pop(): Event {
    const first = this.at(0).event;
    const size = --this.size;
    const last = this.at(size);
    const atPs = last.atPs;
    const order = last.order;
    let index = 0;
    for (let child = 1; child < size; child = index * 2 + 1) {
      // `last` may be compared as the right child. If it wins, the sifting ends here anyway.
      child += <i32>this.at(child + 1).precedes(this.at(child).atPs, this.at(child).order);
      const least = this.at(child);
      if (!least.precedes(atPs, order)) break;
      this.at(index).set(least.atPs, least.order, least.event);
      index = child;
    }
    this.at(index).set(atPs, order, last.event);
    return first;
  }
}
