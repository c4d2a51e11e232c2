import { pumpEthernetPort } from '../ethernet/scheduler';
import { Pacer } from '../host/pacer';
import { clock, post, schedule } from '../kernel/clock';
import { Event, EventKind, NEVER_PS } from '../kernel/event';
import { List } from '../kernel/list';
import { inWholeLines } from '../kernel/memory';
import { Random } from '../kernel/random';
import { Lane, returnCredit } from './credits';
import { pumpDevicePort } from './device-port';
import { Egress } from './egress';
import { Frame, FrameQueue, Traffic } from './frame';
import { Switch } from './routing';
import { pumpSwitchPort } from './switch-port';
import { tapFrame } from './tap';

/** A rate is picoseconds per byte, times this. */
export const RATE_SCALE: i32 = 65536;

/** A 64-byte frame with its preamble and gap. */
export const SMALLEST_ETHERNET_BYTES: i32 = 84;

export function wirePs(bytes: i32, rate: i64): i64 {
  return (<i64>bytes * rate + RATE_SCALE / 2) >> 16;
}

/** One end of a link, with all that concerns sending from it. */
@unmanaged
export class Port extends Event {
  // What sending a frame reads and writes comes first, in as few cache lines as can be.
  wakePs: i64;
  busyUntilPs: i64;
  rate: i64;
  propagationPs: i64;
  lastArrivalPs: i64;

  peer: Port | null;
  /** Null at a host or an array. */
  owner: Switch | null;
  egress: Egress | null;
  /** Rises at each reset, which loses the frames and credits then on the link. */
  epoch: u32;
  /** The owning switch's forwarding latency. */
  latencyPs: i64;
  /** What this link adds to a Fibre Channel frame's payload. */
  overheadBytes: i32;
  /** A bit for each lane that is starved. */
  starvedLanes: u32;
  up: bool;
  cutThrough: bool;
  stalled: bool;
  ethernet: bool;
  tapped: bool;
  /** It is in the event queue itself. */
  posted: bool;
  /** On an NPV switch, it faces the devices and not the core. */
  facesDown: bool;
  rxDataBytes: i64;
  rxFrames: i64;
  rxWireBytes: i64;

  errorChance: f64;
  /** At a host or an array: 0 drains at once; below 0, never. */
  drainRate: i64;
  txFrames: i64;
  txWireBytes: i64;
  /** Data bytes, and time on the wire, for each kind of traffic in order. */
  txFcpBytes: i64;
  txFcpPs: i64;
  txNvmeBytes: i64;
  txNvmePs: i64;
  txIscsiBytes: i64;
  txIscsiPs: i64;
  txNfsBytes: i64;
  txNfsPs: i64;
  txSmbBytes: i64;
  txSmbPs: i64;
  txLanBytes: i64;
  txLanPs: i64;
  txPausePs: i64;

  /** Summed over the frames sent. */
  queueWaitPs: f64;
  /** See `Lane.service`. */
  leastServedBytes: i64;
  /** The lanes stand behind the port in memory. This lists them for the TypeScript side. */
  lanes: List;
  /** The rate at which a switch's port returns credits, when ingress is limited. */
  ingressRate: i64;
  nextCreditPs: i64;

  // A host's or array's port.
  /** Frames that a slow device has received but not yet taken. */
  undrained: FrameQueue;
  drainStamp: u32;
  pacer: Pacer | null;
  commands: i32;

  // An Ethernet port.
  /** The lane of each kind of traffic, four bits each. */
  classMap: u32;
  mtuBytes: i32;
  /** Priority flow control is on for the FCoE class. */
  lossless: bool;
  /** Receive buffers: the FCoE class's thresholds and size, and each other class's size. */
  pauseBytes: i32;
  resumeBytes: i32;
  noDropBytes: i32;
  lossyBytes: i32;
  /** A broken adapter, which pauses its peer whatever its buffers hold. */
  storming: bool;
  pausing: bool;
  /** A pause or resume frame is next on the wire. */
  pauseDue: bool;
  pauseStamp: u32;
  lastPausePs: i64;
  pausesSent: i64;
  pausesReceived: i64;
  bufferDrops: i64;
  noDropDrops: i64;
  oversizeDrops: i64;
  retransmissions: i64;
  congestionNotices: i64;

  errorRandom: Random;
  stalledPs: i64;
  stalledSincePs: i64;
  discards: i64;
  timeoutDiscards: i64;
  crcErrors: i64;
  /** Times that it began to wait for a credit or the end of a pause. */
  stalls: i64;
  /** Frames that came in here and outstayed the hold time at their egress. */
  rxTimeoutDiscards: i64;
  /** Frames that came in here and that zoning forbade, or that had no way on. */
  zoneMisses: i64;
  unroutable: i64;
  linkFailures: i64;
  /** Resets that left the link up. */
  linkResets: i64;

  /** Lane 0, which is the only one except on an ISL and on Ethernet. */
  @inline
  get lane(): Lane {
    return this.laneAt(0);
  }

  @inline
  laneAt(index: i32): Lane {
    return changetype<Lane>(changetype<usize>(this) + portBytes(index));
  }

  @inline
  wireBytesOf(frame: Frame): i32 {
    if (frame.ip) return max(SMALLEST_ETHERNET_BYTES, frame.payloadBytes + frame.flow!.overheadBytes);
    return ((frame.payloadBytes + 3) & ~3) + this.overheadBytes;
  }

  @inline
  laneOf(traffic: Traffic): i32 {
    return (this.classMap >> (traffic << 2)) & 15;
  }

  @inline
  count(frame: Frame, sendingPs: i64): void {
    const counters = changetype<Port>(changetype<usize>(this) + ((<usize>frame.traffic) << 4));
    counters.txFcpBytes += frame.dataBytes;
    counters.txFcpPs += sendingPs;
  }

  /** Takes the wire from now, and gives the time that the bytes need. */
  @inline
  occupy(bytes: i32): i64 {
    const sendingPs = wirePs(bytes, this.rate);
    this.busyUntilPs = clock.nowPs + sendingPs;
    this.txFrames++;
    this.txWireBytes += bytes;
    return sendingPs;
  }

  @inline
  setStalled(stalled: bool): void {
    if (stalled === this.stalled) return;
    if (stalled) {
      this.stalledSincePs = clock.nowPs;
      this.stalls++;
    } else {
      this.stalledPs += clock.nowPs - this.stalledSincePs;
    }
    this.stalled = stalled;
  }
}

/** The size of a port with this many lanes behind it. */
export function portBytes(lanes: i32): usize {
  return inWholeLines(offsetof<Port>()) + <usize>lanes * inWholeLines(offsetof<Lane>());
}

export function wakeAt(port: Port, atPs: i64): void {
  if (atPs >= port.wakePs) return;
  port.wakePs = atPs;
  if (port.posted) {
    wakeAgain(port, atPs);
    return;
  }
  port.posted = true;
  post(port, atPs);
}

/** The same, kept out of line for callers that seldom need it. */
export function wakeLater(port: Port, atPs: i64): void {
  wakeAt(port, atPs);
}

function wakeAgain(port: Port, atPs: i64): void {
  schedule(atPs, EventKind.PortWakesAgain, changetype<usize>(port), 0);
}

export function onPortWakes(port: Port): void {
  if (port.wakePs !== clock.nowPs) return;
  port.wakePs = NEVER_PS;
  pump(port);
}

/** Sends the next frame if the wire and a credit allow, and arranges to be called when they will. */
export function pump(port: Port): void {
  if (!port.up) return;
  if (port.ethernet) pumpEthernetPort(port);
  else if (port.owner) pumpSwitchPort(port);
  else pumpDevicePort(port);
}

/** Puts a frame on the wire now. The caller has seen that the port is idle and that the lane may send. */
export function transmit(port: Port, lane: Lane, frame: Frame): void {
  assert(port.up && (port.ethernet || lane.free > 0) && clock.nowPs >= port.busyUntilPs);
  const bytes = port.wireBytesOf(frame);
  const sendingPs = port.occupy(bytes);
  port.count(frame, sendingPs);

  returnCredit(frame, port.busyUntilPs);
  lane.free -= <i32>!port.ethernet;
  frame.wireBytes = bytes;
  frame.buffered = false;
  frame.lane = lane;
  frame.epoch = port.epoch;

  const peer = port.peer!;
  const delayPs = port.propagationPs + peer.latencyPs;
  const headPs = peer.cutThrough ? delayPs : delayPs + sendingPs;
  const atSwitch = peer.owner !== null;
  frame.tailPs = port.busyUntilPs + delayPs;
  frame.flightPs += atSwitch ? headPs : delayPs;
  frame.slowestRate = max(frame.slowestRate, port.rate);
  frame.happening = atSwitch ? EventKind.FrameAtSwitch : EventKind.FrameAtDevice;
  // Frames keep their order even if the link is shortened under them.
  const arrivalPs = max(port.lastArrivalPs, clock.nowPs + headPs);
  port.lastArrivalPs = arrivalPs;
  post(frame, arrivalPs);
  if (port.errorChance > 0) riskCorruption(port, frame);
  if (port.tapped) tapFrame(port, lane, frame);
}

function riskCorruption(port: Port, frame: Frame): void {
  if (port.errorRandom.chance(port.errorChance)) frame.corrupt = true;
}
