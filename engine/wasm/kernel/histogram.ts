import { allocate } from './memory';

/** Bits of a nanosecond count kept after the leading one: buckets are at most 1/64 wide. */
export const HISTOGRAM_BITS: i32 = 6;
const BUCKETS: i32 = 40 << HISTOGRAM_BITS;

/** Latencies since the last `clear`. */
@unmanaged
export class Histogram {
  counts: usize;
  /** The buckets in use, from `first` up to but not including `end`. */
  first: i32;
  end: i32;
  minPs: i64;
  maxPs: i64;

  record(valuePs: i64): void {
    if (this.counts === 0) this.counts = allocate(BUCKETS << 2);
    const ns = <u64>valuePs / 1000;
    const shift = max(0, 63 - <i32>clz(ns) - HISTOGRAM_BITS);
    const bucket = min(BUCKETS - 1, (shift << HISTOGRAM_BITS) + <i32>(ns >> <u64>shift));
    const address = this.counts + ((<usize>bucket) << 2);
    store<u32>(address, load<u32>(address) + 1);
    const empty = this.end === 0;
    this.first = empty ? bucket : min(this.first, bucket);
    this.minPs = empty ? valuePs : min(this.minPs, valuePs);
    this.end = max(this.end, bucket + 1);
    this.maxPs = max(this.maxPs, valuePs);
  }

  clear(): void {
    memory.fill(this.counts + ((<usize>this.first) << 2), 0, (this.end - this.first) << 2);
    this.first = 0;
    this.end = 0;
    this.maxPs = 0;
  }
}
