// A captured frame's bytes and fields.

import { writeDcbx } from './bytes/dcbx.ts';
import { writeFcoe, writePause, writeQcn } from './bytes/ethernet.ts';
import { endsSequence, type FcFrame, fcFrameOf, writeFcFrame } from './bytes/fibre-channel.ts';
import { writeFip } from './bytes/fip.ts';
import { Layout } from './bytes/layout.ts';
import { writeTcp } from './bytes/tcp.ts';
import { precedesFcoe } from './endpoints.ts';
import { explain } from './explain.ts';
import type { CapturedFrame, DecodedFrame } from './types.ts';

/** What the wire carries and a capture does not: the gap between FC frames, or Ethernet's preamble, FCS and gap. */
const UNCAPTURED_BYTES = 24;
/** FIP, DCBX and PFC frames are filled out to their simulated size; every other layout must come to it by itself. */
const SMALLEST_ETHERNET_BYTES = 60;

function writeNative(out: Layout, frame: CapturedFrame, fc: FcFrame): void {
  const [first, last] = [fc.sequenceCount === 0, endsSequence(fc)];
  out.code(
    'SOF',
    4,
    first ? 0xbcb55656 : 0xbcb53636,
    first ? 'SOFi3' : 'SOFn3',
    'Starts a class 3 frame: the first of a sequence, or a later one.',
  );
  writeFcFrame(out, frame, fc);
  out.code(
    'EOF',
    4,
    last ? 0xbc957575 : 0xbc95d5d5,
    last ? 'EOFt' : 'EOFn',
    'Ends the frame, and says whether it ends its sequence.',
  );
}

/** True if what is left of the frame is padding. */
function writeFrame(out: Layout, frame: CapturedFrame): boolean {
  const { content, medium } = frame;
  const control = content.type === 'control' ? content.control : undefined;
  const tcp = 'tcp' in content ? content.tcp : undefined;
  const fc = tcp ? undefined : fcFrameOf(frame);
  if (content.type === 'credit')
    out.code('R_RDY', 4, 0xbc954a4a, '', 'One word between frames, which returns one buffer credit.');
  else if (content.type === 'pause') writePause(out, frame, content.paused);
  else if (content.type === 'qcn') writeQcn(out, frame, content.feedback);
  else if (tcp) writeTcp(out, frame, tcp);
  else if (fc && medium === 'fc') writeNative(out, frame, fc);
  else if (control?.name === 'DCBX') writeDcbx(out, frame, control);
  else if (fc && control && precedesFcoe(content)) writeFip(out, frame, control, fc);
  else if (fc) writeFcoe(out, frame, fc);
  return out.bytes.length === SMALLEST_ETHERNET_BYTES || /^(FIP|DCBX)/.test(control?.name ?? '');
}

function layOut(frame: CapturedFrame, describing: boolean): Layout {
  const out = new Layout(
    frame.wireBytes - (frame.content.type === 'credit' ? 0 : UNCAPTURED_BYTES),
    describing,
  );
  if (writeFrame(out, frame) && frame.medium === 'ethernet')
    out.fill(0, out.bytes.length, 'Padding', 'Brings the frame up to the size that it must have.');
  return out;
}

export function frameBytes(frame: CapturedFrame): Uint8Array {
  return layOut(frame, false).bytes;
}

/** The payload, without headers or padding. The engine counts FIP and DCBX as FCoE, so theirs is measured here. */
export function payloadSize(frame: CapturedFrame): number {
  const { content, medium } = frame;

  if (medium !== 'ethernet' || !precedesFcoe(content)) return frame.payloadBytes;
  const [, ...body] = layOut(frame, true).fields.filter(({ name }) => name !== 'Padding');
  return body.reduce((sum, { start, end }) => sum + end - start, 0);
}

export function decodeFrame(frame: CapturedFrame): DecodedFrame {
  const { bytes, fields } = layOut(frame, true);
  return { bytes, fields, explanation: explain(frame) };
}
