import { onFrameAtArray } from '../array/target';
import { onFrameAtHost } from '../host/initiator';
import { clock, schedule } from '../kernel/clock';
import { EventKind } from '../kernel/event';
import { NoticeKind, notify } from '../kernel/notices';
import { returnCredit } from './credits';
import { Frame, FrameKind, freeFrame, newFrame } from './frame';
import { Port, transmit, wakeAt, wirePs } from './port';
import { admit, discard } from './receive';

/** Queues a frame, or a data sequence, at a host's or array's port. */
export function sendFromDevice(port: Port, frame: Frame): void {
  if (!port.up) {
    freeFrame(frame);
    return;
  }
  if (
    !port.sequences.head &&
    frame.unsentBytes === 0 &&
    clock.nowPs >= port.busyUntilPs &&
    port.lane.hasCredit()
  ) {
    transmit(port, port.lane, frame);
    return;
  }
  port.sequences.push(frame);
  pumpDevicePort(port);
}

/** Cuts the next frame from the sequence whose turn it is, so that open exchanges interleave. */
function nextFrame(port: Port): Frame {
  const sequence = port.sequences.shift();
  if (sequence.unsentBytes === 0) return sequence;
  const flow = sequence.flow!;
  const frame = newFrame(FrameKind.Data, flow, min(sequence.unsentBytes, flow.payloadBytes));
  frame.io = sequence.io;
  frame.stamp = sequence.stamp;
  frame.exchange = sequence.exchange;
  frame.nvme = sequence.nvme;
  sequence.unsentBytes -= frame.payloadBytes;
  frame.endsSequence = sequence.unsentBytes === 0;
  // Read data rides in front of its response, which goes last; write data has nothing behind it.
  if (frame.endsSequence && sequence.kind === FrameKind.Data) freeFrame(sequence);
  else port.sequences.push(sequence);
  return frame;
}

function dropAborted(port: Port): void {
  for (let head = port.sequences.head; head; head = port.sequences.head) {
    const io = head.io;
    if (!io || io.stamp === head.stamp) return;
    freeFrame(port.sequences.shift());
  }
}

export function pumpDevicePort(port: Port): void {
  const lane = port.lane;
  if (clock.nowPs >= port.busyUntilPs) {
    dropAborted(port);
    const waiting = port.sequences.head !== null;
    lane.starved = waiting && !lane.hasCredit();
    port.setStalled(lane.starved);
    if (lane.starved) {
      wakeAt(port, lane.nextReturnPs());
      return;
    }
    if (waiting) transmit(port, lane, nextFrame(port));
  }
  if (port.sequences.head) wakeAt(port, port.busyUntilPs);
}

function deliver(frame: Frame): void {
  returnCredit(frame, clock.nowPs);
  const io = frame.io;
  if (!io) {
    if (frame.stamp !== 0) notify(NoticeKind.Message, frame.stamp, 0);
  } else if (io.stamp === frame.stamp) {
    if (frame.flow === io.path!.toArray) onFrameAtArray(io, frame);
    else onFrameAtHost(io, frame);
  }
  freeFrame(frame);
}

export function onFrameAtDevice(frame: Frame): void {
  const port = admit(frame);
  if (!port) return;
  if (port.drainRate === 0) {
    deliver(frame);
    return;
  }
  const idle = !port.undrained.head;
  port.undrained.push(frame);
  if (idle) drainNext(port);
}

function drainNext(port: Port): void {
  const frame = port.undrained.head;
  if (!frame || port.drainRate < 0) return;
  const donePs = clock.nowPs + wirePs(frame.payloadBytes, port.drainRate);
  schedule(donePs, EventKind.FrameDrained, changetype<usize>(port), port.drainStamp);
}

export function onFrameDrained(port: Port, stamp: u32): void {
  if (stamp !== port.drainStamp) return;
  const frame = port.undrained.shift();
  drainNext(port);
  deliver(frame);
}

export function setDrainRate(port: Port, rate: i64): void {
  if (rate === port.drainRate) return;
  port.drainRate = rate;
  port.drainStamp++;
  if (rate !== 0) drainNext(port);
  else while (port.undrained.head) deliver(port.undrained.shift());
}

export function flushReceived(port: Port): void {
  port.drainStamp++;
  while (port.undrained.head) discard(port.undrained.shift(), port);
}
