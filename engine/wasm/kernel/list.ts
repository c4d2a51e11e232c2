import { reallocate } from './memory';

/** A growing array of references or 32-bit numbers. */
@unmanaged
export class List {
  length: i32;
  private capacity: i32;
  private items: usize;

  @inline
  at<T>(index: i32): T {
    assert(<u32>index < <u32>this.length);
    return load<T>(this.items + ((<usize>index) << 2));
  }

  /** Grows the list, with zeros, to reach the index. */
  put<T>(index: i32, item: T): void {
    if (index >= this.capacity) {
      const capacity = max(4, index * 2);
      this.items = reallocate(this.items, this.capacity << 2, capacity << 2);
      this.capacity = capacity;
    }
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
