// Receive buffers, and priority flow control (802.1Qbb) on the FCoE class.
import { Lane } from '../fc/credits';
import { Frame } from '../fc/frame';
import { Port, pump, SMALLEST_ETHERNET_BYTES, wirePs } from '../fc/port';
import { tapPause } from '../fc/tap';
import { clock, schedule } from '../kernel/clock';
import { EventKind } from '../kernel/event';

export const FCOE_LANE: i32 = 1;
const IP_AND_TCP_BYTES = 40;
/** The longest pause that a frame can ask for: 65,535 quanta of 512 bit times. */
const PAUSE_BYTES = 65_535 * 64;

/** False when the frame is too large for the switch, or its class's buffer is full. */
export function takeIntoBuffer(receiver: Port, frame: Frame): bool {
  // A healthy adapter hands each frame on as it comes.
  if (!receiver.owner && receiver.drainRate === 0) return true;
  if (receiver.owner && frame.ip && frame.payloadBytes + IP_AND_TCP_BYTES > receiver.mtuBytes) {
    receiver.oversizeDrops++;
    return false;
  }
  const lane = frame.lane!;
  const noDrop = lane.index === FCOE_LANE;
  if (lane.bufferedBytes + frame.wireBytes > (noDrop ? receiver.noDropBytes : receiver.lossyBytes)) {
    if (noDrop) receiver.noDropDrops++;
    else receiver.bufferDrops++;
    return false;
  }
  lane.bufferedBytes += frame.wireBytes;
  frame.buffered = true;
  if (noDrop && !receiver.pausing && lane.bufferedBytes > receiver.pauseBytes) reviewPause(receiver);
  return true;
}

export function releaseBuffer(frame: Frame, lane: Lane): void {
  if (!frame.buffered) return;
  frame.buffered = false;
  lane.bufferedBytes -= frame.wireBytes;
  const receiver = lane.port.peer!;
  if (receiver.pausing && lane.index === FCOE_LANE) reviewPause(receiver);
}

/** A frame may be in the middle of leaving this port, so the pause frame goes by an event. */
function requestPauseFrame(port: Port): void {
  port.pauseDue = true;
  schedule(max(clock.nowPs, port.busyUntilPs), EventKind.PauseRefresh, changetype<usize>(port), 0);
}

/** Pauses the peer above one threshold, and resumes it below another. */
export function reviewPause(port: Port): void {
  const bytes = port.peer!.laneAt(FCOE_LANE).bufferedBytes;
  const crowded = bytes > (port.pausing ? port.resumeBytes : port.pauseBytes);
  const pausing = port.up && port.lossless && (crowded || port.storming);
  if (pausing === port.pausing) return;
  port.pausing = pausing;
  requestPauseFrame(port);
}

/** With stamp 0, sends the frame that is due; otherwise renews a pause before it runs out. */
export function onPauseRefresh(port: Port, stamp: u32): void {
  if (stamp !== 0 && stamp === port.pauseStamp && port.pausing) port.pauseDue = true;
  pump(port);
}

/** A pause frame goes ahead of everything but the frame already on the wire. */
export function sendPauseFrame(port: Port): void {
  port.pauseDue = false;
  port.pausesSent++;
  port.pauseStamp++;
  port.txPausePs += port.occupy(SMALLEST_ETHERNET_BYTES);
  if (port.tapped) tapPause(port);
  const peer = port.peer!;
  const stamp = (peer.epoch << 1) | <u32>port.pausing;
  port.lastPausePs = max(port.lastPausePs, port.busyUntilPs + port.propagationPs);
  schedule(port.lastPausePs, EventKind.PauseArrives, changetype<usize>(peer), stamp);
  const renewPs = clock.nowPs + (wirePs(PAUSE_BYTES, port.rate) >> 1);
  if (port.pausing) schedule(renewPs, EventKind.PauseRefresh, changetype<usize>(port), port.pauseStamp);
}

export function onPauseArrives(port: Port, stamp: u32): void {
  if (stamp >> 1 !== port.epoch) return;
  port.pausesReceived++;
  port.laneAt(FCOE_LANE).pausedUntilPs = stamp & 1 ? clock.nowPs + wirePs(PAUSE_BYTES, port.rate) : 0;
  pump(port);
}
