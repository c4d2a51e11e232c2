// A Fibre Channel frame's header, payload and CRC, which are the same natively and inside FCoE.

import type { CapturedFrame, Control, FrameContent } from '../types.ts';
import { crc32 } from './checksums.ts';
import { fcidText, hex, type Layout } from './layout.ts';
import { ELS_CODES, NAME_SERVER_CODES, writeEls, writeNameServer } from './link-services.ts';
import { writeNamespaceList, writeNvmeCommand, writeNvmeLinkService, writeNvmeResponse } from './nvme.ts';
import {
  LUNS_CHANGED,
  REPORT_LUNS_BYTES,
  writeFcpCommand,
  writeFcpResponse,
  writeLunList,
  writeTransferReady,
} from './scsi.ts';

const ROUTING = {
  data: 0x01,
  'service request': 0x02,
  'service reply': 0x03,
  'transfer ready': 0x05,
  command: 0x06,
  response: 0x07,
  'extended response': 0x08,
  'ELS request': 0x22,
  'ELS reply': 0x23,
  'NVMe LS request': 0x32,
  'NVMe LS reply': 0x33,
  ABTS: 0x81,
  BA_ACC: 0x84,
};
const TYPES = {
  'basic link service': 0x00,
  'extended link service': 0x01,
  'FCP or NVMe I/O': 0x08,
  'common transport': 0x20,
  NVMe: 0x28,
};
const FLAGS = {
  responder: 0x800000,
  'first sequence': 0x200000,
  'last sequence': 0x100000,
  'end of sequence': 0x080000,
  'pass initiative': 0x010000,
  'offset valid': 0x000008,
};
const REQUEST = FLAGS['first sequence'] | FLAGS['end of sequence'] | FLAGS['pass initiative'];
const FINAL_REPLY =
  FLAGS.responder | FLAGS['last sequence'] | FLAGS['end of sequence'] | FLAGS['pass initiative'];
const HANDING_OVER = FLAGS['end of sequence'] | FLAGS['pass initiative'];
const UNASSIGNED = 0xffff;

export interface FcFrame {
  routing: keyof typeof ROUTING;
  type: keyof typeof TYPES;
  flags: number;
  sequenceId: number;
  sequenceCount: number;
  exchange: number;
  offsetBytes: number;
  writePayload: (out: Layout) => void;
}

export function oxId(exchange: number): number {
  return exchange % UNASSIGNED;
}

/** The responder's own name for the exchange. Nothing depends on it, so it is derived from the originator's. */
function rxId(exchange: number): number {
  return (oxId(exchange) * 7 + 0x400) % UNASSIGNED;
}

export function endsSequence({ flags }: FcFrame): boolean {
  return (flags & FLAGS['end of sequence']) !== 0;
}

function writeAbortAccept(out: Layout, exchange: number): void {
  out.group('BA_ACC', 'The target has dropped the exchange, so the command can be sent again.', () => {
    out.zeros(4);
    out.code('OX_ID', 2, oxId(exchange), '', 'The exchange that was aborted.');
    out.code('RX_ID', 2, rxId(exchange), '', 'The target’s name for it.');
    out.code('Sequence counts', 4, 0xffff, 'all', 'The range of frames that are to be thrown away.');
  });
}

function ioFrame(frame: CapturedFrame, content: Extract<FrameContent, { type: 'io' }>): FcFrame {
  const { step, sequenceCount } = content;
  const { exchange, phase } = step;
  const nvme = step.protocol === 'nvme-fc';
  const make = (
    routing: FcFrame['routing'],
    flags: number,
    sequenceId: number,
    writePayload: FcFrame['writePayload'],
  ): FcFrame => ({
    routing,
    type: phase.startsWith('abort') ? 'basic link service' : 'FCP or NVMe I/O',
    flags,
    sequenceId,
    sequenceCount,
    exchange,
    offsetBytes: phase === 'data' ? step.offsetBytes : 0,
    writePayload,
  });
  if (phase === 'command')
    return make('command', REQUEST, 0, (out) =>
      nvme ? writeNvmeCommand(out, frame, exchange, step) : writeFcpCommand(out, step),
    );
  if (phase === 'ready')
    return make('transfer ready', FLAGS.responder | HANDING_OVER, 1, (out) => writeTransferReady(out, step));
  if (phase === 'abort') return make('ABTS', HANDING_OVER, 4, () => {});
  if (phase === 'abort-accept')
    return make('BA_ACC', FINAL_REPLY, 5, (out) => writeAbortAccept(out, exchange));
  if (phase === 'response')
    return make(nvme && frame.payloadBytes > 12 ? 'extended response' : 'response', FINAL_REPLY, 3, (out) =>
      nvme ? writeNvmeResponse(out, frame.payloadBytes, exchange, step) : writeFcpResponse(out, step.status),
    );
  const outbound = frame.source.role === 'initiator';
  const ending = outbound ? HANDING_OVER : FLAGS['end of sequence'];
  const flags =
    FLAGS['offset valid'] | (outbound ? 0 : FLAGS.responder) | (content.endsSequence ? ending : 0);
  // Each burst is a sequence of its own, and so is each later use of the same OX_ID.
  const sequenceId =
    6 + ((Math.floor(content.burstStartBytes / 512) + Math.floor(exchange / UNASSIGNED)) % 241);
  return make('data', flags, sequenceId, (out) => out.data(frame.payloadBytes));
}

type Kind = Pick<FcFrame, 'routing' | 'type' | 'writePayload'>;

/** REPORT LUNS, Identify, and the notice that their answer has changed. */
function storageQuery(frame: CapturedFrame, control: Control): Kind {
  const { name, reply, closing, exchange, bytes } = control;
  const nvme = control.protocol === 'nvme-fc';
  const kind = (routing: Kind['routing'], writePayload: Kind['writePayload']): Kind => ({
    routing,
    type: 'FCP or NVMe I/O',
    writePayload,
  });
  if (name === 'Volumes changed')
    return nvme
      ? kind('extended response', (out) => writeNvmeResponse(out, bytes, exchange))
      : kind('response', (out) => writeFcpResponse(out, LUNS_CHANGED));
  if (!reply)
    return kind('command', (out) => (nvme ? writeNvmeCommand(out, frame, exchange) : writeFcpCommand(out)));
  if (!closing)
    return kind('data', (out) =>
      nvme ? writeNamespaceList(out, control) : writeLunList(out, control.listed),
    );
  return kind('response', (out) =>
    nvme
      ? writeNvmeResponse(out, 12, exchange)
      : writeFcpResponse(out, 'good', Math.max(0, REPORT_LUNS_BYTES - bytes)),
  );
}

function controlKind(frame: CapturedFrame, control: Control): Kind {
  const { name } = control;
  const way = control.reply ? 'reply' : 'request';
  if (name in ELS_CODES)
    return {
      routing: `ELS ${way}`,
      type: 'extended link service',
      writePayload: (out) => writeEls(out, frame, control),
    };
  if (name in NAME_SERVER_CODES)
    return {
      routing: `service ${way}`,
      type: 'common transport',
      writePayload: (out) => writeNameServer(out, frame, control),
    };
  if (name.startsWith('Create'))
    return {
      routing: `NVMe LS ${way}`,
      type: 'NVMe',
      writePayload: (out) => writeNvmeLinkService(out, frame, control),
    };
  return storageQuery(frame, control);
}

function controlFrame(frame: CapturedFrame, control: Control): FcFrame {
  const { name, reply, closing, bytes, exchange } = control;
  const kind = controlKind(frame, control);
  const offsetBytes = closing ? 0 : control.offsetBytes;
  let flags = reply || name === 'Volumes changed' ? FINAL_REPLY : REQUEST;
  if (name === 'FPIN') flags = FLAGS['first sequence'] | FLAGS['last sequence'] | FLAGS['end of sequence'];
  if (kind.routing === 'data') flags = FLAGS.responder | FLAGS['end of sequence'] | FLAGS['offset valid'];
  if (!closing && offsetBytes + frame.payloadBytes < bytes) flags &= ~HANDING_OVER;
  return {
    ...kind,
    flags,
    sequenceId: closing ? 2 : Number(reply),
    sequenceCount: Math.floor(offsetBytes / 2048),
    exchange,
    offsetBytes,
    writePayload: (out) => out.window(offsetBytes, frame.payloadBytes, () => kind.writePayload(out)),
  };
}

export function fcFrameOf(frame: CapturedFrame): FcFrame | undefined {
  const { content } = frame;
  if (content.type === 'io') return ioFrame(frame, content);
  return content.type === 'control' ? controlFrame(frame, content.control) : undefined;
}

export function writeFcHeader(
  out: Layout,
  { source, destination, payloadBytes }: CapturedFrame,
  fc: FcFrame,
): void {
  out.group('FC header', 'Where the frame is going, and which exchange it belongs to.', () => {
    const { flags, exchange } = fc;
    const set = Object.entries(FLAGS).flatMap(([name, bit]) => (flags & bit ? name : []));
    const address = (fcid: number, id: string): string => `${fcidText(fcid)} (${id})`;
    out.code('R_CTL', 1, ROUTING[fc.routing], fc.routing, 'What kind of frame this is.');
    out.uint(
      'D_ID',
      3,
      destination.fcid,
      'The destination’s FCID: domain, area and port, by which switches route.',
      address(destination.fcid, destination.id),
    );
    out.zeros(1, 'CS_CTL', 'A priority, which is not used here.');
    out.uint(
      'S_ID',
      3,
      source.fcid,
      'The sender’s FCID, which is zero until the fabric has given it one.',
      address(source.fcid, source.id),
    );
    out.code(
      'TYPE',
      1,
      TYPES[fc.type],
      fc.type,
      'The protocol of the payload; NVMe I/O shares SCSI’s value.',
    );
    out.code(
      'F_CTL',
      3,
      flags | (-payloadBytes & 3),
      set.join(', '),
      'Where the frame stands in its exchange, and whose turn is next.',
    );
    out.uint('SEQ_ID', 1, fc.sequenceId, 'The sequence: a run of frames in one direction.');
    out.zeros(1, 'DF_CTL', 'Zero, since there are no optional headers.');
    out.uint('SEQ_CNT', 2, fc.sequenceCount, 'The frame’s place in its sequence, which shows up a lost one.');
    out.code(
      'OX_ID',
      2,
      oxId(exchange),
      '',
      'The originator’s number for the exchange, the same in all its frames.',
    );
    const assigned = !(flags & FLAGS['first sequence']);
    out.code(
      'RX_ID',
      2,
      assigned ? rxId(exchange) : UNASSIGNED,
      assigned ? '' : 'unassigned',
      'The responder’s number for the exchange.',
    );
    out.uint('Offset', 4, fc.offsetBytes, 'For data, where this payload lies in the whole transfer.');
  });
}

export function writeFcFrame(out: Layout, frame: CapturedFrame, fc: FcFrame): void {
  const start = out.at;
  writeFcHeader(out, frame, fc);
  fc.writePayload(out);
  out.zeros(-frame.payloadBytes & 3, 'Fill', 'Brings the payload to a whole number of words.');
  const crc = (crc32(out.bytes.subarray(start, out.at)) ^ (frame.corrupt ? 1 : 0)) >>> 0;
  const verdict = `${hex(crc, 8)} (${frame.corrupt ? 'bad' : 'good'})`;
  out.little(
    'CRC',
    4,
    crc,
    'Covers the header and payload; the receiver discards a frame whose CRC is wrong.',
    verdict,
  );
}
