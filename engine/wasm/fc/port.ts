import { Pacer } from '../host/pacer';
import { clock, schedule } from '../kernel/clock';
import { EventKind, NEVER_PS } from '../kernel/event';
import { List } from '../kernel/list';
import { Random } from '../kernel/random';
import { Lane, returnCredit } from './credits';
import { pumpDevicePort } from './device-port';
import { Egress } from './egress';
import { Frame, FrameKind, FrameQueue, frames } from './frame';
import { Switch } from './routing';
import { pumpSwitchPort } from './switch-port';

/** A rate is picoseconds per byte, times this. */
export const RATE_SCALE: i32 = 65536;

export function wirePs(bytes: i32, rate: i64): i64 {
  return (<i64>bytes * rate + RATE_SCALE / 2) >> 16;
}

/** One end of a link, with all that concerns sending from it. */
@unmanaged
export class Port {
  rate: i64;
  propagationPs: i64;
  /** The owning switch's forwarding latency. */
  latencyPs: i64;
  busyUntilPs: i64;
  wakePs: i64;
  lastArrivalPs: i64;
  peer: Port | null;
  /** Lane 0, which is the only one except on an ISL. */
  lane: Lane;
  lanes: List;
  /** Rises at each reset, which loses the frames and credits then on the link. */
  epoch: u32;
  up: bool;
  cutThrough: bool;
  stalled: bool;

  // A switch's port.
  owner: Switch | null;
  egress: Egress | null;
  /** On an NPV switch, it faces a device and not the core. */
  facesDevice: bool;
  /** The rate at which credits are returned, when ingress is limited. */
  ingressRate: i64;
  nextCreditPs: i64;

  // A host's or array's port.
  sequences: FrameQueue;
  /** Frames that a slow device has received but not yet taken. */
  undrained: FrameQueue;
  /** 0 drains at once; below 0, never. */
  drainRate: i64;
  drainStamp: u32;
  pacer: Pacer | null;
  commands: i32;

  errorChance: f64;
  errorRandom: Random;

  txFrames: i64;
  txWireBytes: i64;
  txBusyPs: i64;
  txScsiBytes: i64;
  txNvmeBytes: i64;
  rxDataBytes: i64;
  /** Summed over the frames sent. */
  queueWaitPs: f64;
  stalledPs: i64;
  stalledSincePs: i64;
  discards: i64;
  timeoutDiscards: i64;
  crcErrors: i64;

  @inline
  setStalled(stalled: bool): void {
    if (stalled === this.stalled) return;
    if (stalled) this.stalledSincePs = clock.nowPs;
    else this.stalledPs += clock.nowPs - this.stalledSincePs;
    this.stalled = stalled;
  }
}

export function wakeAt(port: Port, atPs: i64): void {
  if (atPs >= port.wakePs) return;
  port.wakePs = atPs;
  schedule(atPs, EventKind.PortWakes, changetype<usize>(port), 0);
}

export function onPortWakes(port: Port): void {
  if (port.wakePs !== clock.nowPs) return;
  port.wakePs = NEVER_PS;
  pump(port);
}

/** Sends the next frame if the wire and a credit allow, and arranges to be called when they will. */
export function pump(port: Port): void {
  if (!port.up) return;
  if (port.owner) pumpSwitchPort(port);
  else pumpDevicePort(port);
}

/** Puts a frame on the wire now. The caller has seen that the port is idle and that the lane has a credit. */
export function transmit(port: Port, lane: Lane, frame: Frame): void {
  assert(port.up && lane.free > 0 && clock.nowPs >= port.busyUntilPs);
  const peer = port.peer!;
  const bytes = frame.wireBytes;
  const sendingPs = wirePs(bytes, port.rate);
  port.busyUntilPs = clock.nowPs + sendingPs;
  port.txFrames++;
  port.txWireBytes += bytes;
  port.txBusyPs += sendingPs;
  if (frame.kind === FrameKind.Data) {
    if (frame.nvme) port.txNvmeBytes += frame.payloadBytes;
    else port.txScsiBytes += frame.payloadBytes;
  }
  frames.hops++;

  returnCredit(frame, port.busyUntilPs);
  lane.free--;
  frame.lane = lane;
  frame.epoch = port.epoch;
  if (port.errorChance > 0 && port.errorRandom.chance(port.errorChance)) frame.corrupt = true;

  const delayPs = port.propagationPs + peer.latencyPs;
  const storingPs = peer.cutThrough ? 0 : sendingPs;
  frame.tailPs = port.busyUntilPs + delayPs;
  frame.flightPs += peer.owner ? delayPs + storingPs : delayPs;
  frame.slowestRate = max(frame.slowestRate, port.rate);
  // Frames keep their order even if the link is shortened under them.
  port.lastArrivalPs = max(port.lastArrivalPs, clock.nowPs + delayPs + storingPs);
  const kind = peer.owner ? EventKind.FrameAtSwitch : EventKind.FrameAtDevice;
  schedule(port.lastArrivalPs, kind, changetype<usize>(frame), 0);
}
