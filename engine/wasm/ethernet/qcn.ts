// Quantized congestion notification (802.1Qau) on the FCoE class, with the standard's typical constants.
import { Egress } from '../fc/egress';
import { Frame, FrameKind, newFrame } from '../fc/frame';
import { wirePs } from '../fc/port';
import { route } from '../fc/routing';
import { forward } from '../fc/switch-port';
import { clock } from '../kernel/clock';
import { create } from '../kernel/memory';
import { FCOE_LANE } from './pfc';

const SET_POINT_BYTES = 26_000;
const SLOPE_WEIGHT = 2;
const MOST_FEEDBACK = 63;
/** Samples come this far apart in a calm queue, and up to eight times as often in a congested one. */
const SAMPLE_BYTES = 150_000;
const NOTICE_BYTES = 88;
const RECOVERY_BYTES = 150_000;
const RECOVERY_PS: i64 = 15_000_000_000;
const FAST_RECOVERY_STEPS = 5;
/** 5 Mb/s on a 10G link, and the least rate, as shares of the line. */
const INCREASE_SHARE = 0.0005;
const LEAST_SHARE = 0.001;

@unmanaged
export class CongestionPoint {
  bytesToSample: i32;
  lastQueueBytes: i32;
}

export function setQcn(egress: Egress, on: bool): void {
  if (!on) egress.congestionPoint = null;
  else if (!egress.congestionPoint) egress.congestionPoint = create<CongestionPoint>();
}

/** Now and then, tells the source of an arriving frame how far the queue is over its set point, and how fast it grows. */
export function sampleQueue(egress: Egress, frame: Frame): void {
  const point = egress.congestionPoint!;
  point.bytesToSample -= frame.wireBytes;
  if (point.bytesToSample > 0 || frame.kind !== FrameKind.Data) return;
  let queueBytes = 0;
  let voq = egress.rota(FCOE_LANE).head;
  while (voq) {
    queueBytes += voq.level.count * frame.wireBytes;
    voq = voq.next;
  }
  const excess = queueBytes - SET_POINT_BYTES + SLOPE_WEIGHT * (queueBytes - point.lastQueueBytes);
  const scaled = (<i64>MOST_FEEDBACK * excess) / (SET_POINT_BYTES * (2 * SLOPE_WEIGHT + 1));
  const feedback = <i32>max<i64>(0, min<i64>(MOST_FEEDBACK, scaled));
  point.lastQueueBytes = queueBytes;
  point.bytesToSample = SAMPLE_BYTES / (1 + (feedback >> 3));
  const flow = frame.flow!;
  const back = route(egress.only!, flow.reverse, frame.exchange);
  // A native Fibre Channel source would not understand it.
  if (feedback === 0 || !back || !flow.source.port.ethernet) return;
  const notice = newFrame(FrameKind.CongestionNotice, flow.reverse, NOTICE_BYTES);
  notice.stamp = feedback;
  notice.exchange = frame.exchange;
  notice.traffic = frame.traffic;
  forward(notice, back, back);
}

/** The adapter's reaction point: one limiter for the whole class. */
@unmanaged
export class RateLimiter {
  nextPs: i64;
  stepPs: i64;
  share: f64;
  targetShare: f64;
  steps: i32;
  bytesSinceStep: i32;

  onSent(bytes: i32, rate: i64): void {
    this.bytesSinceStep += bytes;
    if (this.bytesSinceStep >= RECOVERY_BYTES || clock.nowPs - this.stepPs >= RECOVERY_PS) {
      this.bytesSinceStep = 0;
      this.stepPs = clock.nowPs;
      if (++this.steps > FAST_RECOVERY_STEPS) this.targetShare = min(1.0, this.targetShare + INCREASE_SHARE);
      this.share = (this.share + this.targetShare) / 2;
    }
    this.nextPs = clock.nowPs + <i64>(<f64>wirePs(bytes, rate) / this.share);
  }
}

export function onCongestionNotice(notice: Frame): void {
  const port = notice.flow!.destination.portFor(notice.exchange);
  const lane = port.laneAt(FCOE_LANE);
  if (!lane.limiter) {
    lane.limiter = create<RateLimiter>();
    lane.limiter!.share = 1;
  }
  const limiter = lane.limiter!;
  port.congestionNotices++;
  limiter.targetShare = limiter.share;
  limiter.share = max(LEAST_SHARE, limiter.share * (1 - <f64>notice.stamp / 128));
  limiter.steps = 0;
  limiter.bytesSinceStep = 0;
  limiter.stepPs = clock.nowPs;
}
