import { deliverToExchange } from '../fc/device-port';
import { Frame, freeFrame } from '../fc/frame';
import { letGo } from './segment';
import { onAcknowledgement } from './sender';
import { offerTurn, Stream } from './stream';

/** Passes on the messages that are now whole. They take the last segment's account of the journey. */
function deliverMessages(stream: Stream, last: Frame): void {
  while (stream.messages.head && stream.messages.head!.sequence <= stream.receivedBytes) {
    const message = stream.messages.shift();
    message.flightPs = last.flightPs;
    message.slowestRate = last.slowestRate;
    message.wireBytes = message.payloadBytes + (message.unsentBytes === 0 ? stream.flow.overheadBytes : 0);
    message.endsSequence = true;
    const io = message.io;
    if (io) deliverToExchange(io, message, message.unsentBytes);
    freeFrame(message);
  }
}

function receiveData(stream: Stream, frame: Frame): void {
  const expectedBytes = stream.receivedBytes + frame.payloadBytes;
  // Anything earlier is a duplicate, whose record may be gone.
  if (frame.sequence >= stream.receivedBytes) frame.segment!.received = true;
  while (stream.oldest && stream.oldest!.received) {
    const segment = stream.oldest!;
    stream.oldest = segment.nextInOrder;
    stream.receivedBytes += segment.bytes;
    stream.deliveredDataBytes += segment.dataBytes;
    letGo(segment);
  }
  const inOrder = stream.receivedBytes === expectedBytes;
  if (!inOrder || frame.endsSequence || ++stream.unackedSegments >= 2) stream.reverse.ackDue = true;
}

export function onSegment(frame: Frame): void {
  const stream = frame.flow!.stream!;
  if (frame.stamp !== stream.epoch) return;
  stream.highestTransmission = max(stream.highestTransmission, frame.transmission);
  if (frame.segment) receiveData(stream, frame);
  else if (frame.transmission > 0) stream.reverse.ackDue = true;
  onAcknowledgement(stream.reverse, frame.acknowledged, frame.echo);
  deliverMessages(stream, frame);
  offerTurn(stream.reverse);
}
