import { releaseBuffer } from '../ethernet/pfc';
import { RateLimiter } from '../ethernet/qcn';
import { clock } from '../kernel/clock';
import { NEVER_PS } from '../kernel/event';
import { allocate, release } from '../kernel/memory';
import { Frame, FrameQueue } from './frame';
import { Port, wakeLater, wirePs } from './port';
import { tapCredit } from './tap';

/**
 * The sending side of one virtual channel. A credit on its way back is a time in a sorted ring, not an
 * event: the port wakes for it only when a frame waits.
 */
@unmanaged
export class Lane {
  port: Port;
  index: i32;
  /** Below zero for a while after the grant has been cut. It leaves out those back but not yet collected. */
  free: i32;
  returning: i32;
  private ring: usize;
  private ringHead: i32;
  private ringMask: i32;
  /** A frame waits and there is no credit. */
  starved: bool;
  /** It is Fibre Channel, and no fault, limit or tap has a say in the return of its credits. */
  plain: bool;
  /** No returning credit is due later than this. */
  private latestPs: i64;
  protected sequencesRoom: u64;
  /** Bytes sent over the lane's weight, which the port keeps level among busy lanes. See `service`. */
  private servedBytes: i64;
  /** What a byte adds to `servedBytes`: the less, the larger the lane's share. 0 is strict priority. */
  cost: i32;

  granted: i32;
  lost: i32;
  /** Returning credits that a fault will yet destroy. */
  doomed: i32;
  /** Time spent starved, less the present spell's start while it lasts. */
  starvedPs: i64;

  // On Ethernet a lane is a traffic class, and has no credits.
  pausedUntilPs: i64;
  /** Its frames' bytes in the peer's receive buffer. */
  bufferedBytes: i32;
  limiter: RateLimiter | null;

  /** At a host's or array's port, what waits to be sent. */
  @inline
  get sequences(): FrameQueue {
    return changetype<FrameQueue>(changetype<usize>(this) + offsetof<Lane>('sequencesRoom'));
  }

  @inline
  private slot(position: i32): usize {
    return this.ring + ((<usize>((this.ringHead + position) & this.ringMask)) << 3);
  }

  /** Call when anything that `plain` stands for changes. */
  review(): void {
    const port = this.port;
    const limited = port.peer !== null && port.peer!.ingressRate !== 0;
    this.plain = !port.ethernet && !port.tapped && !limited && this.doomed === 0;
  }

  grant(credits: i32): void {
    this.free += credits - this.granted;
    this.granted = credits;
    if (credits <= this.ringMask) return;
    const size = 1 << (32 - clz(credits));
    const ring = allocate(size << 3);
    for (let at = 0; at < this.returning; at++) store<i64>(ring + (at << 3), load<i64>(this.slot(at)));
    release(this.ring, (this.ringMask + 1) << 3);
    this.ring = ring;
    this.ringMask = size - 1;
    this.ringHead = 0;
  }

  refill(): void {
    this.free = this.granted;
    this.returning = 0;
    this.lost = 0;
    this.doomed = 0;
    this.review();
    this.setStarved(false);
    this.pausedUntilPs = 0;
    this.bufferedBytes = 0;
  }

  @inline
  setStarved(starved: bool): void {
    if (starved === this.starved) return;
    this.starvedPs += starved ? -clock.nowPs : clock.nowPs;
    this.starved = starved;
    this.port.starvedLanes ^= 1 << this.index;
  }

  @inline
  hasCredit(): bool {
    return this.free > 0 ? true : this.collect();
  }

  /** Takes in credits that are back, half the ring at once when it can, and tells whether there is one to use. */
  private collect(): bool {
    while (this.nextReturnPs() <= clock.nowPs) {
      const half = this.returning >> 1;
      const back = this.returnPs(half) <= clock.nowPs ? half + 1 : 1;
      this.ringHead += back;
      this.returning -= back;
      this.free += back;
      if (this.free > 0) return true;
    }
    return false;
  }

  @inline
  nextReturnPs(): i64 {
    return this.returning > 0 ? load<i64>(this.slot(0)) : NEVER_PS;
  }

  returnPs(position: i32): i64 {
    return load<i64>(this.slot(position));
  }

  inHand(): i32 {
    let back = 0;
    while (back < this.returning && load<i64>(this.slot(back)) <= clock.nowPs) back++;
    return max(0, this.free + back);
  }

  expect(atPs: i64): void {
    assert(this.returning <= this.ringMask, 'more credits came back than were granted');
    const position = this.returning;
    this.returning = position + 1;
    if (atPs < this.latestPs) {
      this.insertReturn(position, atPs);
      return;
    }
    this.latestPs = atPs;
    store<i64>(this.slot(position), atPs);
  }

  private insertReturn(end: i32, atPs: i64): void {
    let position = end;
    for (; position > 0 && load<i64>(this.slot(position - 1)) > atPs; position--) {
      store<i64>(this.slot(position), load<i64>(this.slot(position - 1)));
    }
    store<i64>(this.slot(position), atPs);
  }

  /** Brings every returning credit forward to `atPs` at the latest. */
  hurry(atPs: i64): void {
    for (let at = 0; at < this.returning; at++)
      store<i64>(this.slot(at), min(atPs, load<i64>(this.slot(at))));
  }

  /** Destroys up to `credits` of those not yet lost, and gives the number left over. */
  lose(credits: i32): i32 {
    const taken = max(0, min(credits, this.granted - this.lost - this.doomed));
    // The latest go first, so that it does not matter which have been collected.
    const fromRing = min(taken, this.returning);
    const fromFree = min(taken - fromRing, max(0, this.free));
    this.free -= fromFree;
    this.returning -= fromRing;
    this.lost += fromFree + fromRing;
    this.doomed += taken - fromFree - fromRing;
    this.review();
    return credits - taken;
  }

  /** A lane saves up no turns while it is idle or blocked. */
  @inline
  service(): i64 {
    return max(this.servedBytes, this.port.leastServedBytes);
  }

  @inline
  charge(bytes: i32): void {
    const servedBytes = this.service();
    this.port.leastServedBytes = servedBytes;
    this.servedBytes = servedBytes + <i64>this.cost * bytes;
  }
}

/** The receiver frees the frame's buffer at `freedPs` and, on Fibre Channel, sends an R_RDY back. */
export function returnCredit(frame: Frame, freedPs: i64): void {
  const lane = frame.lane;
  if (!lane) return;
  frame.lane = null;
  const sender = lane.port;
  // A reset link has had all its credits restored.
  if (frame.epoch !== sender.epoch) return;
  if (lane.plain) creditReturns(lane, sender, freedPs + sender.propagationPs);
  else if (sender.ethernet) releaseBuffer(frame, lane);
  else returnHinderedCredit(frame, lane, freedPs);
}

function creditReturns(lane: Lane, sender: Port, backPs: i64): void {
  lane.expect(backPs);
  if (lane.starved) wakeLater(sender, max(backPs, sender.busyUntilPs));
}

function returnHinderedCredit(frame: Frame, lane: Lane, freedPs: i64): void {
  if (lane.doomed > 0) {
    lane.doomed--;
    lane.lost++;
    lane.review();
    return;
  }
  const sender = lane.port;
  const receiver = sender.peer!;
  let sentPs = freedPs;
  if (receiver.ingressRate !== 0) {
    sentPs = max(sentPs, receiver.nextCreditPs);
    receiver.nextCreditPs = sentPs + wirePs(frame.wireBytes, receiver.ingressRate);
  }
  const backPs = sentPs + sender.propagationPs;
  if (sender.tapped) tapCredit(lane, backPs);
  creditReturns(lane, sender, backPs);
}
