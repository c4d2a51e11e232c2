import { takeIntoBuffer } from '../ethernet/pfc';
import { clock } from '../kernel/clock';
import { returnCredit } from './credits';
import { Frame, freeFrame } from './frame';
import { Port } from './port';

export function discard(frame: Frame, countedAt: Port): void {
  countedAt.discards++;
  retire(frame);
}

/** Frees a frame, and the buffer that it holds. */
export function retire(frame: Frame): void {
  returnCredit(frame, clock.nowPs);
  freeFrame(frame);
}

function passesChecks(receiver: Port, frame: Frame): bool {
  if (frame.corrupt) receiver.crcErrors++;
  else if (takeIntoBuffer(receiver, frame)) return true;
  discard(frame, receiver);
  return false;
}

/** The port that a frame has reached whole, or null when it has not and is gone. */
export function admit(frame: Frame): Port | null {
  const sender = frame.lane!.port;
  const receiver = sender.peer!;
  if (frame.epoch !== sender.epoch) {
    discard(frame, sender);
    return null;
  }
  receiver.rxFrames++;
  receiver.rxWireBytes += frame.wireBytes;
  if ((<i32>frame.corrupt | <i32>receiver.ethernet) !== 0) {
    if (!passesChecks(receiver, frame)) return null;
  }
  receiver.rxDataBytes += frame.dataBytes;
  return receiver;
}
