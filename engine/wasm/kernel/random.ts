/** One SplitMix64 stream. Its state starts as a hash of the lab's seed and its owner's name. */
@unmanaged
export class Random {
  state: u64;

  next(): u64 {
    this.state += 0x9e3779b97f4a7c15;
    let bits = this.state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /** From 0 up to, but not including, 1. */
  @inline
  uniform(): f64 {
    return <f64>(<i64>(this.next() >> 11)) * (1.0 / 9007199254740992.0);
  }

  @inline
  chance(probability: f64): bool {
    return probability >= 1 || (probability > 0 && this.uniform() < probability);
  }

  /** A time with the given mean, of which the share `variation` is exponential and the rest fixed. */
  @inline
  vary(meanPs: i64, variation: f64): i64 {
    if (variation === 0) return meanPs;
    return <i64>(<f64>meanPs * (1 - variation - variation * Math.log(1 - this.uniform())));
  }
}
