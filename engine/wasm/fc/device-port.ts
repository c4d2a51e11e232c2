import { onFrameAtArray } from '../array/target';
import { onCongestionNotice } from '../ethernet/qcn';
import { onFrameAtHost } from '../host/initiator';
import { Io } from '../host/io';
import { clock, schedule } from '../kernel/clock';
import { EventKind } from '../kernel/event';
import { NoticeKind, notify } from '../kernel/notices';
import { onSegment } from '../tcp/receiver';
import { writeMessage } from '../tcp/stream';
import { returnCredit } from './credits';
import { Frame, FrameKind, FrameQueue, freeFrame, newFrame } from './frame';
import { Port, pump, transmit, wakeAt, wakeLater, wirePs } from './port';
import { admit, discard } from './receive';

/** Sends an exchange's frame, or data sequence, by whatever carries its flow. */
export function send(frame: Frame): void {
  const flow = frame.flow!;
  const stream = flow.stream;
  if (stream) writeMessage(stream, frame);
  else sendFromDevice(flow.source.portFor(frame.exchange), frame);
}

/** Queues a frame, or a data sequence, at a host's or array's port. */
export function sendFromDevice(port: Port, frame: Frame): void {
  const lane = port.ethernet ? port.laneAt(port.laneOf(frame.traffic)) : port.lane;
  const idle = !port.ethernet && !lane.sequences.head && clock.nowPs >= port.busyUntilPs;
  if (!port.up) {
    dropUnsent(frame);
  } else if (idle && frame.unsentBytes === 0 && lane.hasCredit()) {
    transmit(port, lane, frame);
  } else {
    lane.sequences.push(frame);
    pump(port);
  }
}

export function dropUnsent(frame: Frame): void {
  if (frame.kind === FrameKind.Turn) frame.flow!.stream!.hasTurn = false;
  freeFrame(frame);
}

/** Cuts the next frame from the sequence whose turn it is, so that open exchanges interleave. */
export function nextFrame(sequences: FrameQueue): Frame {
  const sequence = sequences.shift();
  const unsentBytes = sequence.unsentBytes;
  if (unsentBytes === 0) return sequence;
  const flow = sequence.flow!;
  const bytes = min(unsentBytes, flow.payloadBytes);
  const behindBytes = unsentBytes - bytes;
  const frame = newFrame(FrameKind.Data, flow, bytes);
  frame.io = sequence.io;
  frame.stamp = sequence.stamp;
  frame.exchange = sequence.exchange;
  frame.traffic = sequence.traffic;
  frame.dataBytes = bytes;
  frame.behindBytes = behindBytes;
  frame.endsSequence = behindBytes === 0;
  sequence.unsentBytes = behindBytes;
  // Read data rides in front of its response, which goes last; write data has nothing behind it.
  if (behindBytes === 0 && sequence.kind === FrameKind.Data) freeFrame(sequence);
  else sequences.push(sequence);
  return frame;
}

/** Whether anything waits, once the sequences of aborted exchanges are gone from the front. */
export function hasWork(sequences: FrameQueue): bool {
  for (let head = sequences.head; head; head = sequences.head) {
    const io = head.io;
    if (!io) return true;
    if (io.stamp === head.stamp) return true;
    freeFrame(sequences.shift());
  }
  return false;
}

export function pumpDevicePort(port: Port): void {
  const lane = port.lane;
  if (clock.nowPs >= port.busyUntilPs) {
    if (!hasWork(lane.sequences)) {
      setStarved(port, false);
      return;
    }
    if (!lane.hasCredit()) {
      setStarved(port, true);
      wakeLater(port, lane.nextReturnPs());
      return;
    }
    setStarved(port, false);
    transmit(port, lane, nextFrame(lane.sequences));
  }
  if (lane.sequences.head) wakeAt(port, port.busyUntilPs);
}

/** With one lane, a port is stalled just when that lane is starved. */
function setStarved(port: Port, starved: bool): void {
  if (starved === port.stalled) return;
  port.lane.setStarved(starved);
  port.setStalled(starved);
}

/** Hands a frame, or a whole TCP message, to its end of the exchange, unless that has been aborted. */
export function deliverToExchange(io: Io, frame: Frame, dataBytes: i32): void {
  if (io.stamp !== frame.stamp) return;
  io.movedBytes += dataBytes;
  if (frame.flow === io.path!.toArray) onFrameAtArray(io, frame);
  else if (frame.kind !== FrameKind.Data) onFrameAtHost(io, frame);
}

function deliver(frame: Frame): void {
  returnCredit(frame, clock.nowPs);
  const io = frame.io;
  if (io) deliverToExchange(io, frame, frame.dataBytes);
  else if (frame.kind === FrameKind.Segment) onSegment(frame);
  else if (frame.kind === FrameKind.CongestionNotice) onCongestionNotice(frame);
  else if (frame.stamp !== 0) notify(NoticeKind.Message, frame.stamp, 0);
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
