// Notes what crosses a tapped link. It only reads the simulation, so a tap changes no result.
import { Io, Status } from '../host/io';
import { clock } from '../kernel/clock';
import { List } from '../kernel/list';
import { create } from '../kernel/memory';
import { NoticeKind, notify } from '../kernel/notices';
import { Lane } from './credits';
import { Frame, FrameKind, Traffic } from './frame';
import { allPorts, reviewLanes } from './link';
import { Port } from './port';
import { Flow } from './routing';

/** With this many records waiting, the run stops after the present event for them to be taken. */
const BATCH_RECORDS = 256;

export const enum RecordKind {
  Frame,
  /** A message that the next record, a TCP segment, carries some of. */
  Part,
  Credit,
  Pause,
}

@unmanaged
export class TapRecord {
  atPs: i64;
  arrivesPs: i64;
  /** The I/O's place in its volume. See `Io.offsetBytes`. */
  ioOffsetBytes: i64;
  record: RecordKind;
  /** The port that sends; for a credit, the one that gets it back. */
  port: Port;
  epoch: u32;
  lane: i32;
  credits: i32;
  granted: i32;
  kind: FrameKind;
  traffic: Traffic;
  flow: Flow | null;
  path: usize;
  exchange: u32;
  /** A control frame's message, QCN's feedback, a segment's connection epoch, or 1 for a pause. */
  stamp: u32;
  payloadBytes: i32;
  wireBytes: i32;
  /** Within the I/O or the control message. */
  offsetBytes: i32;
  dataBytes: i32;
  ioBytes: i32;
  burstStartBytes: i32;
  /** For a part: where its message starts, from the segment's first byte. */
  startBytes: i32;
  sequence: u32;
  acknowledged: u32;
  status: Status;
  write: bool;
  endsSequence: bool;
  corrupt: bool;
}

const records = changetype<List>(memory.data(offsetof<List>(), 8));
const waiting = memory.data(4, 8);

function newRecord(kind: RecordKind, port: Port, atPs: i64): TapRecord {
  const index = load<i32>(waiting);
  store<i32>(waiting, index + 1);
  if (index === records.length) records.push<TapRecord>(create<TapRecord>());
  if (index === BATCH_RECORDS) notify(NoticeKind.TapFull, 0, 0);
  const record = records.at<TapRecord>(index);
  memory.fill(changetype<usize>(record), 0, offsetof<TapRecord>());
  record.record = kind;
  record.port = port;
  record.epoch = port.epoch;
  record.atPs = record.arrivesPs = atPs;
  return record;
}

/** An aborted exchange's I/O may have been used again, so its frames are told by their own fields where they can be. */
function noteIo(record: TapRecord, frame: Frame, io: Io): void {
  const current = io.stamp === frame.stamp;
  record.path = current ? changetype<usize>(io.path) : 0;
  record.ioOffsetBytes = io.offsetBytes;
  record.ioBytes = io.bytes;
  record.write = io.write;
  record.status = io.status;
  const asked = frame.kind === FrameKind.TransferReady;
  if (io.write && (asked || frame.kind === FrameKind.Data))
    record.burstStartBytes = record.offsetBytes = io.askedBytes - io.burstBytes;
  if (asked) record.dataBytes = io.burstBytes;
  if (frame.kind === FrameKind.Data && !frame.ip) {
    const endBytes = io.write ? io.askedBytes : io.bytes;
    record.offsetBytes = max(0, endBytes - frame.behindBytes - frame.payloadBytes);
  }
}

function noteContent(record: TapRecord, frame: Frame, dataBytes: i32): void {
  record.kind = frame.kind;
  record.traffic = frame.traffic;
  record.flow = frame.flow;
  record.exchange = frame.exchange;
  record.stamp = frame.stamp;
  record.payloadBytes = frame.payloadBytes;
  record.dataBytes = dataBytes;
  const io = frame.io;
  if (io) noteIo(record, frame, io);
}

function noteParts(port: Port, segment: Frame): void {
  const endBytes = segment.sequence + segment.payloadBytes;
  let next: Frame | null = segment.flow!.stream!.messages.head;
  while (next) {
    const message: Frame = next;
    next = message.next;
    const startBytes = message.sequence - message.payloadBytes - message.unsentBytes;
    if (startBytes >= endBytes) return;
    if (message.sequence <= segment.sequence || !message.io) continue;
    const record = newRecord(RecordKind.Part, port, clock.nowPs);
    noteContent(record, message, message.unsentBytes);
    record.startBytes = <i32>(startBytes - segment.sequence);
  }
}

/** Call once the frame is on the wire. */
export function tapFrame(port: Port, lane: Lane, frame: Frame): void {
  if (frame.kind === FrameKind.Segment && frame.payloadBytes > 0) noteParts(port, frame);
  const record = newRecord(RecordKind.Frame, port, clock.nowPs);
  noteContent(record, frame, frame.dataBytes);
  record.arrivesPs = port.busyUntilPs + port.propagationPs;
  record.lane = lane.index;
  record.credits = lane.inHand();
  record.granted = lane.granted;
  record.wireBytes = frame.wireBytes;
  record.endsSequence = frame.endsSequence;
  record.corrupt = frame.corrupt;
  if (frame.kind === FrameKind.Control) {
    record.stamp = frame.message;
    record.offsetBytes = frame.behindBytes;
  }
  if (!frame.ip) return;
  const stream = frame.flow!.stream!;
  record.epoch = stream.epoch;
  record.sequence = <u32>frame.sequence + frame.controlBytes;
  record.acknowledged = <u32>frame.acknowledged + stream.reverse.controlBytes;
}

export function tapCredit(lane: Lane, backPs: i64): void {
  const record = newRecord(RecordKind.Credit, lane.port, backPs);
  record.lane = lane.index;
  record.credits = lane.inHand();
  record.granted = lane.granted;
}

export function tapPause(port: Port): void {
  const record = newRecord(RecordKind.Pause, port, clock.nowPs);
  record.arrivesPs = port.busyUntilPs + port.propagationPs;
  record.stamp = <u32>port.pausing;
}

/** Taps what the port sends. Credits already on their way back are noted at once. */
export function tapPort(port: Port): void {
  if (port.tapped) return;
  port.tapped = true;
  reviewLanes(port);
  for (let index = 0; index < port.lanes.length; index++) {
    const lane = port.laneAt(index);
    for (let at = 0; at < lane.returning; at++)
      if (lane.returnPs(at) > clock.nowPs) tapCredit(lane, lane.returnPs(at));
  }
}

export function removeTaps(): void {
  for (let index = 0; index < allPorts.length; index++) {
    const port = allPorts.at<Port>(index);
    port.tapped = false;
    reviewLanes(port);
  }
  store<i32>(waiting, 0);
}

/** How many records wait. They stay readable until the next call into the engine that sends a frame. */
export function takeTapRecords(): i32 {
  const count = load<i32>(waiting);
  store<i32>(waiting, 0);
  return count;
}

export function tapRecordAt(index: i32): TapRecord {
  return records.at<TapRecord>(index);
}
