import { allocate, release } from './memory';

const ROOM_ITEMS = 5;

/** A growing array of references or 32-bit numbers. */
@unmanaged
export class List {
  length: i32;
  private capacity: i32;
  private items: usize;
  /** A short list keeps its items in these three, which saves a visit to another cache line. */
  protected room: u32;
  protected moreRoom: u64;
  protected lastRoom: u64;

  @inline
  at<T>(index: i32): T {
    assert(<u32>index < <u32>this.length);
    return load<T>(this.items + ((<usize>index) << 2));
  }

  private grow(index: i32): void {
    if (index < ROOM_ITEMS) {
      this.items = changetype<usize>(this) + offsetof<List>('room');
      this.capacity = ROOM_ITEMS;
      return;
    }
    const items = allocate(index << 3);
    memory.copy(items, this.items, this.capacity << 2);
    if (this.capacity > ROOM_ITEMS) release(this.items, this.capacity << 2);
    this.items = items;
    this.capacity = index * 2;
  }

  /** Grows the list, with zeros, to reach the index. */
  put<T>(index: i32, item: T): void {
    if (index >= this.capacity) this.grow(index);
    store<T>(this.items + ((<usize>index) << 2), item);
    this.length = max(this.length, index + 1);
  }

  push<T>(item: T): void {
    this.put<T>(this.length, item);
  }

  clear(): void {
    memory.fill(this.items, 0, this.length << 2);
    this.length = 0;
  }
}
