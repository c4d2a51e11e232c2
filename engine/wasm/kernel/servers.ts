import { clock } from './clock';
import { allocate, release } from './memory';

/** Equal servers (cores, drives) behind one first-come queue, kept as a heap of the times they fall free. */
@unmanaged
export class Servers {
  count: i32;
  private freeTimes: usize;
  /** All work accepted, that still to be done too. */
  private bookedPs: i64;

  @inline
  private freePs(index: i32): i64 {
    return load<i64>(this.freeTimes + ((<usize>index) << 3));
  }

  @inline
  private setFreePs(index: i32, atPs: i64): void {
    store<i64>(this.freeTimes + ((<usize>index) << 3), atPs);
  }

  resize(count: i32): void {
    if (count === this.count) return;
    this.bookedPs = this.busyPs();
    release(this.freeTimes, this.count << 3);
    this.freeTimes = allocate(count << 3);
    this.count = count;
  }

  /** Books the next free server, and gives the time at which the work starts. */
  book(workPs: i64): i64 {
    assert(this.count > 0);
    const startPs = max(clock.nowPs, this.freePs(0));
    const endPs = startPs + workPs;
    let index = 0;
    for (let child = 1; child < this.count; child = index * 2 + 1) {
      if (child + 1 < this.count) child += <i32>(this.freePs(child + 1) < this.freePs(child));
      if (this.freePs(child) >= endPs) break;
      this.setFreePs(index, this.freePs(child));
      index = child;
    }
    this.setFreePs(index, endPs);
    this.bookedPs += workPs;
    return startPs;
  }

  /** Work done up to now, summed over the servers. */
  busyPs(): i64 {
    let donePs = this.bookedPs;
    for (let index = 0; index < this.count; index++) donePs -= max<i64>(0, this.freePs(index) - clock.nowPs);
    return donePs;
  }
}
