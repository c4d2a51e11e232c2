import { FrameKind, newFrame } from '../fc/frame';
import { wirePs } from '../fc/port';
import { clock, schedule } from '../kernel/clock';
import { EventKind } from '../kernel/event';
import { create } from '../kernel/memory';
import { appendMessage, offerTurn, Stream } from './stream';

const CHUNK_BYTES = 64 << 10;

/** Plain bulk traffic on one connection: as fast as TCP goes, or paced. */
@unmanaged
export class LanSource {
  stream: Stream;
  running: bool;
  /** 0 is no limit. */
  rate: i64;
  lastPs: i64;
  duePs: i64;
}

export function newLanSource(stream: Stream): LanSource {
  const source = create<LanSource>();
  source.stream = stream;
  stream.source = source;
  return source;
}

/** Keeps a chunk ahead of the sender. */
export function topUp(source: LanSource): void {
  const stream = source.stream;
  while (source.running && stream.writtenBytes - stream.sentBytes <= CHUNK_BYTES) {
    const duePs = source.lastPs + wirePs(CHUNK_BYTES, source.rate);
    if (duePs > clock.nowPs) {
      if (duePs !== source.duePs) schedule(duePs, EventKind.LanDue, changetype<usize>(source), 0);
      source.duePs = duePs;
      return;
    }
    source.lastPs = clock.nowPs;
    const chunk = newFrame(FrameKind.Data, stream.flow, 0);
    chunk.unsentBytes = CHUNK_BYTES;
    appendMessage(stream, chunk);
  }
}

export function pumpLan(source: LanSource): void {
  topUp(source);
  offerTurn(source.stream);
}
