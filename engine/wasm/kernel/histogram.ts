import { allocate, release } from './memory';

/** Bits of a nanosecond count kept after the leading one: buckets are at most 1/64 wide. */
export const HISTOGRAM_BITS: i32 = 6;
const BUCKETS: i32 = 40 << HISTOGRAM_BITS;
const FEWEST_BUCKETS: i32 = 2 << HISTOGRAM_BITS;

/** Latencies since the last `clear`. */
@unmanaged
export class Histogram {
  /** Counts of `capacity` buckets from `base` on: only the range that latencies have reached takes memory. */
  counts: usize;
  base: i32;
  private capacity: i32;
  /** The buckets in use, from `first` up to but not including `end`. */
  first: i32;
  end: i32;
  minPs: i64;
  maxPs: i64;

  record(valuePs: i64): void {
    const ns = <u64>valuePs / 1000;
    const shift = max(0, 63 - <i32>clz(ns) - HISTOGRAM_BITS);
    const bucket = min(BUCKETS - 1, (shift << HISTOGRAM_BITS) + <i32>(ns >> <u64>shift));
    if (<u32>(bucket - this.base) >= <u32>this.capacity) this.widen(bucket);
    const address = this.counts + ((<usize>(bucket - this.base)) << 2);
    store<u32>(address, load<u32>(address) + 1);
    if (this.end === 0) {
      this.first = bucket;
      this.minPs = valuePs;
    }
    this.first = min(this.first, bucket);
    this.minPs = min(this.minPs, valuePs);
    this.end = max(this.end, bucket + 1);
    this.maxPs = max(this.maxPs, valuePs);
  }

  private widen(bucket: i32): void {
    const fresh = this.capacity === 0;
    const low = fresh ? bucket : min(bucket, this.base);
    const buckets = fresh ? 1 : max(bucket + 1, this.base + this.capacity) - low;
    const capacity = max(FEWEST_BUCKETS, 1 << (32 - clz(buckets - 1)));
    const base = max(0, low - ((capacity - buckets) >> 1));
    const counts = allocate(capacity << 2);
    if (!fresh) memory.copy(counts + ((this.base - base) << 2), this.counts, this.capacity << 2);
    release(this.counts, this.capacity << 2);
    this.counts = counts;
    this.base = base;
    this.capacity = capacity;
  }

  clear(): void {
    if (this.end === 0) return;
    memory.fill(this.counts + ((<usize>(this.first - this.base)) << 2), 0, (this.end - this.first) << 2);
    this.first = 0;
    this.end = 0;
    this.maxPs = 0;
  }
}
