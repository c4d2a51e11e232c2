// Reno's window, with selective acknowledgement, a tail-loss probe and a retransmission timer.
import { dropUnsent } from '../fc/device-port';
import { Frame, FrameKind, FrameQueue, newFrame } from '../fc/frame';
import { Port } from '../fc/port';
import { clock, schedule } from '../kernel/clock';
import { EventKind, NEVER_PS } from '../kernel/event';
import { topUp } from './lan';
import { letGo, newSegment, Segment } from './segment';
import { offerTurn, Stream } from './stream';

// Linux's figures.
const PROBE_MARGIN_PS: i64 = 2_000_000_000;
const LEAST_RTO_PS: i64 = 200_000_000_000;
const MOST_BACKOFFS = 9;

function cutSegment(stream: Stream): Segment {
  const segment = newSegment(stream.sentBytes);
  const limit = stream.sentBytes + stream.flow.payloadBytes;
  while (stream.cutting && stream.sentBytes < limit) {
    const message = stream.cutting!;
    const end = min(limit, message.sequence);
    segment.dataBytes += <i32>(
      max<i64>(0, end - max(stream.sentBytes, message.sequence - message.unsentBytes))
    );
    stream.sentBytes = end;
    if (end === message.sequence) stream.cutting = message.next;
  }
  segment.bytes = <i32>(stream.sentBytes - segment.sequence);
  if (stream.oldest) stream.newest!.nextInOrder = segment;
  else stream.oldest = segment;
  stream.newest = segment;
  return segment;
}

function restartTimer(stream: Stream): void {
  const rttPs = stream.smoothedRttPs;
  const backoffs = <i64>min(MOST_BACKOFFS, max(0, stream.expiries - 1));
  const probing = stream.expiries === 0 && rttPs > 0;
  stream.deadlinePs =
    clock.nowPs + (probing ? 2 * rttPs + PROBE_MARGIN_PS : (rttPs + LEAST_RTO_PS) << backoffs);
  armTimer(stream);
}

/** The deadline moves with every acknowledgement, so the timer is left to fire early and set again. */
function armTimer(stream: Stream): void {
  if (stream.deadlinePs >= stream.timerPs) return;
  stream.timerPs = stream.deadlinePs;
  schedule(stream.timerPs, EventKind.TcpTimer, changetype<usize>(stream), 0);
}

function loadData(stream: Stream, frame: Frame, port: Port): void {
  if (stream.sentBytes === stream.ackedBytes) stream.progressPs = clock.nowPs;
  const again = stream.lost.head !== null;
  const segment = again ? stream.lost.shift() : cutSegment(stream);
  if (again) {
    stream.retransmissions++;
    port.retransmissions++;
  }
  segment.transmission = frame.transmission = ++stream.transmissions;
  segment.sentPs = clock.nowPs;
  stream.inFlight.push(segment);
  stream.inFlightBytes += segment.bytes;
  frame.segment = segment;
  frame.sequence = segment.sequence;
  frame.payloadBytes = segment.bytes;
  frame.dataBytes = segment.dataBytes;
  if (stream.deadlinePs === NEVER_PS) restartTimer(stream);
  const source = stream.source;
  if (source) topUp(source);
  // The last of a burst is acknowledged at once, so that nothing waits for a delayed ACK.
  frame.endsSequence = !stream.canSendData();
}

/** The next frame of the stream at the front of the queue: data, a probe or a bare acknowledgement. */
export function takeTurn(port: Port, queue: FrameQueue): Frame | null {
  const turn = queue.shift();
  const stream = turn.flow!.stream!;
  if (!stream.wantsTurn()) {
    dropUnsent(turn);
    return null;
  }
  const frame = newFrame(FrameKind.Segment, stream.flow, 0);
  frame.traffic = stream.traffic;
  frame.exchange = stream.connection;
  frame.stamp = stream.epoch;
  frame.segment = null;
  frame.transmission = 0;
  frame.sequence = stream.sentBytes;
  frame.controlBytes = stream.controlBytes;
  frame.acknowledged = stream.reverse.receivedBytes;
  frame.echo = stream.reverse.highestTransmission;
  stream.reverse.unackedSegments = 0;
  if (stream.canSendData()) loadData(stream, frame, port);
  else if (stream.probeDue) frame.transmission = ++stream.transmissions;
  stream.ackDue = stream.probeDue = false;
  // Its port channel or its class may have changed. It then leaves the queue, and the acknowledgement of
  // this frame brings it back to the right one.
  const lane = port.laneAt(port.laneOf(stream.traffic));
  const stays = stream.flow.source.portFor(stream.connection) === port && lane.sequences === queue;
  if (!stays) frame.endsSequence = true;
  if (stays && stream.wantsTurn()) queue.push(turn);
  else dropUnsent(turn);
  return frame;
}

function halveThreshold(stream: Stream, flightBytes: i32): void {
  stream.slowStartBytes = max(<f64>flightBytes / 2, <f64>(2 * stream.flow.payloadBytes));
  stream.recovery = stream.transmissions;
}

function grow(stream: Stream, ackedBytes: i32): void {
  const window = stream.congestionWindowBytes;
  const gain = window < stream.slowStartBytes ? 1.0 : <f64>stream.flow.payloadBytes / window;
  stream.congestionWindowBytes = min(window + gain * ackedBytes, <f64>stream.windowBytes);
}

/** A connection's frames keep their order, so whatever was sent before the echoed one has arrived or is lost. */
export function onAcknowledgement(stream: Stream, acknowledged: i64, echo: i64): void {
  const flightBytes = stream.inFlightBytes;
  // A window that is not being used has not been tested, and so does not grow.
  const tested = <f64>(2 * flightBytes) >= stream.congestionWindowBytes;
  while (stream.inFlight.head && stream.inFlight.head!.transmission <= echo) {
    const segment = stream.inFlight.shift();
    stream.inFlightBytes -= segment.bytes;
    if (!segment.received) {
      stream.lost.push(segment);
      if (segment.transmission <= stream.recovery) continue;
      halveThreshold(stream, flightBytes);
      stream.congestionWindowBytes = min(stream.congestionWindowBytes, stream.slowStartBytes);
      continue;
    }
    const rttPs = clock.nowPs - segment.sentPs;
    if (segment.transmission === echo) {
      stream.smoothedRttPs = stream.smoothedRttPs === 0 ? rttPs : (7 * stream.smoothedRttPs + rttPs) >> 3;
    }
    if (tested && segment.transmission > stream.recovery) grow(stream, segment.bytes);
    letGo(segment);
  }
  if (acknowledged <= stream.ackedBytes) return;
  stream.ackedBytes = acknowledged;
  stream.progressPs = clock.nowPs;
  stream.expiries = 0;
  if (acknowledged < stream.sentBytes) restartTimer(stream);
  else stream.deadlinePs = NEVER_PS;
}

export function onTcpTimer(stream: Stream): void {
  if (stream.timerPs !== clock.nowPs) return;
  stream.timerPs = NEVER_PS;
  if (stream.deadlinePs > clock.nowPs) {
    armTimer(stream);
    return;
  }
  if (stream.expiries++ === 0 && stream.smoothedRttPs > 0) {
    stream.probeDue = true;
  } else {
    halveThreshold(stream, stream.inFlightBytes);
    stream.congestionWindowBytes = <f64>stream.flow.payloadBytes;
    while (stream.inFlight.head) stream.lost.push(stream.inFlight.shift());
    stream.inFlightBytes = 0;
    stream.probeDue = true;
  }
  restartTimer(stream);
  offerTurn(stream);
}
