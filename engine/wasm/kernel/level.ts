import { clock } from './clock';

/** A count of things in a place, with its integral over time. */
@unmanaged
export class Level {
  count: i32;
  private changedPs: i64;
  private areaPs: f64;

  @inline
  add(change: i32): void {
    this.areaPs += <f64>this.count * <f64>(clock.nowPs - this.changedPs);
    this.changedPs = clock.nowPs;
    this.count += change;
    assert(this.count >= 0);
  }

  /** Reading changes nothing, so rounding never depends on when anybody looks. */
  integralPs(): f64 {
    return this.areaPs + <f64>this.count * <f64>(clock.nowPs - this.changedPs);
  }
}
