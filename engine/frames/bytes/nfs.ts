// NFS version 3 over RPC.

import type { Pdu } from '../stream.ts';
import type { CapturedFrame, Control, IoStatus } from '../types.ts';
import { BLOCK_BYTES, type Layout } from './layout.ts';

const HANDLE_BYTES = 32;
const STATUSES: Record<IoStatus, [number, string]> = {
  good: [0, 'OK'],
  'queue-full': [10_008, 'try later'],
  'path-unavailable': [10_008, 'try later'],
  'transport-error': [5, 'I/O error'],
  'not-mapped': [70, 'stale handle'],
  'no-space': [28, 'no space'],
};

function writeStart(out: Layout, totalBytes: number, xid: number, reply: boolean): void {
  out.uint(
    'Record mark',
    4,
    0x80000000 + totalBytes - 4,
    'The size of this message, since TCP keeps no boundaries.',
    String(totalBytes - 4),
  );
  out.code('XID', 4, xid >>> 0, '', 'Pairs a call with its reply.');
  out.code('Type', 4, Number(reply), reply ? 'reply' : 'call', 'Whether it asks or answers.');
}

interface Call {
  program: [number, string];
  procedure: [number, string];
  xid: number;
  totalBytes: number;
  credentialBytes: number;
}

function writeCall(
  out: Layout,
  host: string,
  { program, procedure, xid, totalBytes, credentialBytes }: Call,
): void {
  out.group('RPC call', 'A remote procedure call, which carries each NFS request.', () => {
    writeStart(out, totalBytes, xid, false);
    out.uint('RPC version', 4, 2, 'The version of RPC.');
    out.uint('Program', 4, program[0], 'The service that is called.', program.join(' '));
    out.uint('Version', 4, 3, 'The version of that service.');
    out.uint('Procedure', 4, procedure[0], 'What it is asked to do.', procedure.join(' '));
    out.code('Credential', 4, 1, 'UNIX', 'The client says who its user is, and is believed.');
    out.uint('Credential length', 4, credentialBytes, 'The bytes that it takes.');
    out.zeros(4);
    const name = host.slice(0, 24);
    const nameBytes = (name.length + 3) & ~3;
    const groups = (credentialBytes - 20 - nameBytes) / 4;
    out.uint('Name length', 4, name.length, 'The characters in the client’s name.');
    out.text('Client', nameBytes, name, 'The client’s name.');
    out.zeros(8, 'User and group', 'Zero is root.');
    out.uint('Group count', 4, groups, 'How many other groups the user is in.');
    out.zeros(4 * groups, 'Groups', 'Their numbers.');
    out.zeros(8, 'Verifier', 'None is used.');
  });
}

function writeReply(out: Layout, totalBytes: number, xid: number): void {
  out.group('RPC reply', 'The answer to a remote procedure call.', () => {
    writeStart(out, totalBytes, xid, true);
    out.zeros(16, 'Accepted', 'Zeros mean that the call was accepted and run.');
  });
}

function writeHandle(out: Layout, name: string): void {
  out.uint('Handle length', 4, HANDLE_BYTES, 'The size of the file handle.');
  out.text('File handle', HANDLE_BYTES, name, 'The server’s token for the file; here, the volume’s name.');
}

function writeAttributes(out: Layout): void {
  out.uint('Attributes follow', 4, 1, 'The file’s attributes come with the answer.');
  out.code('File type', 4, 1, 'regular', 'What kind of file it is.');
  out.zeros(80, 'Attributes', 'Its owner, size and times, which are not simulated.');
}

function writeResult(out: Layout, { step, spanBytes, dataBytes }: Pdu): void {
  const [code, name] = STATUSES[step.status];
  out.uint('Status', 4, code, 'How the request ended.', `${code} (${name})`);
  if (step.write) {
    out.uint('Earlier attributes follow', 4, 1, 'Lets the client see whether another has changed the file.');
    out.zeros(24, 'Earlier attributes', 'Its size and times before the write, which are not simulated.');
  }
  writeAttributes(out);
  if (code !== 0) return;
  out.uint('Count', 4, spanBytes, 'The bytes that were moved.');
  if (step.write) out.code('Committed', 4, 2, 'file sync', 'The data is safe on the array.');
  else {
    out.zeros(4, 'End of file', 'Zero: the file goes on.');
    out.uint('Data length', 4, dataBytes, 'The bytes that follow.');
  }
}

export function writeNfsPdu(out: Layout, { source }: CapturedFrame, pdu: Pdu): void {
  const { step, phase, headerBytes, dataBytes, spanBytes } = pdu;
  const xid = step.exchange * 256 + pdu.index;
  const totalBytes = headerBytes + dataBytes;
  const name = step.write ? 'WRITE' : 'READ';
  if (phase === 'response') {
    writeReply(out, totalBytes, xid);
    out.group(`NFS ${name} reply`, 'The outcome of the request.', () => writeResult(out, pdu));
  } else if (phase === 'command') {
    const procedure: Call['procedure'] = [step.write ? 7 : 6, name];
    writeCall(out, source.device, {
      program: [100_003, 'NFS'],
      procedure,
      xid,
      totalBytes,
      credentialBytes: step.write ? 60 : 68,
    });
    out.group(`NFS ${name}`, 'A request to move part of a file.', () => {
      writeHandle(out, step.volume);
      out.uint('Offset', 8, step.lba * BLOCK_BYTES + pdu.offsetBytes, 'Where in the file to start.');
      out.uint('Count', 4, spanBytes, 'How many bytes to move.');
      if (!step.write) return;
      out.code('Stable', 4, 2, 'file sync', 'The server must make the data safe before it answers.');
      out.uint('Data length', 4, dataBytes, 'The bytes that follow.');
    });
  } else if (phase === 'abort') {
    // NFS has no abort. What the engine sends in its place is shown as a ping.
    writeStart(out, totalBytes, ~xid, false);
    for (const word of [2, 100_003, 3])
      out.uint('NULL call', 4, word, 'A ping, which stands for giving up on a request.');
  } else writeReply(out, totalBytes, ~xid);
}

export function writeNfsControl(
  out: Layout,
  { source }: CapturedFrame,
  { name, reply, bytes, exchange }: Control,
): void {
  const xid = exchange | 0x40000000;
  if (name === 'MOUNT' && !reply) {
    writeCall(out, source.device, {
      program: [100_005, 'MOUNT'],
      procedure: [1, 'MNT'],
      xid,
      totalBytes: bytes,
      credentialBytes: 84,
    });
    out.uint('Path length', 4, 5, 'The characters in the path.');
    out.text('Path', 8, '/vol/', 'The export to mount.');
    return;
  }
  writeReply(out, bytes, xid);
  if (name !== 'MOUNT') return;
  out.zeros(4, 'Status', 'Zero: the mount is allowed.');
  writeHandle(out, '/vol/');
  out.uint('Flavour count', 4, 2, 'How many kinds of credential the server takes.');
  out.code('Flavour', 4, 1, 'UNIX', 'One that it takes.');
  out.code('Flavour', 4, 0, 'none', 'One that it takes.');
}
