// SMB 2, over TCP directly.

import type { Pdu } from '../stream.ts';
import type { CapturedFrame, Control, IoStatus } from '../types.ts';
import { BLOCK_BYTES, hex, type Layout } from './layout.ts';

const COMMANDS = { NEGOTIATE: 0, SESSION_SETUP: 1, TREE_CONNECT: 3, READ: 8, WRITE: 9, ECHO: 13 };
const STATUSES: Record<IoStatus, [number, string]> = {
  good: [0, 'success'],
  'queue-full': [0xc000009a, 'insufficient resources'],
  'path-unavailable': [0xc0000467, 'file not available'],
  'transport-error': [0xc0000185, 'I/O error'],
  'not-mapped': [0xc00000c9, 'share deleted'],
  'no-space': [0xc000007f, 'disk full'],
};

function writeHeader(
  out: Layout,
  command: keyof typeof COMMANDS,
  reply: boolean,
  id: number,
  totalBytes: number,
  status: IoStatus = 'good',
): void {
  out.uint('Message length', 4, totalBytes - 4, 'The size of this message, since TCP keeps no boundaries.');
  out.group('SMB2 header', 'The 64 bytes that start every SMB 2 message.', () => {
    const [code, name] = STATUSES[status];
    out.code('Protocol', 4, 0xfe534d42, 'SMB2', 'Marks an SMB 2 message.');
    out.little('Header size', 2, 64, 'Always 64.');
    out.little('Credit charge', 2, 1, 'What the request takes of the client’s allowance.');
    out.little('Status', 4, code, 'In a reply, how the request ended.', `${hex(code, 8)} (${name})`);
    out.little('Command', 2, COMMANDS[command], 'What the server is asked to do.', command);
    out.little('Credits', 2, 1, 'The allowance asked for, or granted.');
    out.little('Flags', 4, Number(reply), 'Whether it asks or answers.', reply ? 'reply' : 'request');
    out.zeros(4);
    out.little('Message ID', 8, id, 'Pairs a request with its reply.');
    out.zeros(4);
    out.little(
      'Tree ID',
      4,
      Number(COMMANDS[command] > 3 || (reply && command === 'TREE_CONNECT')),
      'The share that is meant.',
    );
    out.little(
      'Session ID',
      8,
      Number(COMMANDS[command] > 1 || (reply && command === 'SESSION_SETUP')),
      'The login that it belongs to.',
    );
    out.zeros(16, 'Signature', 'Zero, since messages are not signed.');
  });
}

function writeSize(out: Layout, size: number): void {
  out.little('Structure size', 2, size, 'Fixed for each kind of message.');
}

export function writeSmbPdu(
  out: Layout,
  { step, phase, headerBytes, dataBytes, spanBytes, offsetBytes, index }: Pdu,
): void {
  if (phase !== 'command' && phase !== 'response') {
    out.uint(
      'Keep-alive',
      4,
      0x85000000 + headerBytes - 4,
      'A keep-alive, which stands for giving up on a request.',
    );
    return;
  }
  const reply = phase === 'response';
  const name = step.write ? 'WRITE' : 'READ';
  writeHeader(out, name, reply, 2 ** 32 + step.exchange * 256 + index, headerBytes + dataBytes, step.status);
  out.group(`SMB2 ${name}${reply ? ' reply' : ''}`, 'Moves part of a file.', () => {
    const failed = step.status !== 'good';
    writeSize(out, failed ? 9 : reply ? 17 : 49);
    if (failed) return;
    out.little(
      'Data offset',
      2,
      dataBytes > 0 ? headerBytes - 4 : 0,
      'Where any data starts, from the header.',
    );
    out.little('Length', 4, spanBytes, 'How many bytes are moved.');
    if (reply) return;
    out.little('Offset', 8, step.lba * BLOCK_BYTES + offsetBytes, 'Where in the file to start.');
    out.text('File ID', 16, step.volume, 'The server’s token for the open file; here, the volume’s name.');
  });
}

export function writeSmbControl(
  out: Layout,
  { destination }: CapturedFrame,
  { name, reply, bytes, exchange }: Control,
): void {
  const command = name === 'NEGOTIATE' || name === 'SESSION_SETUP' || name === 'TREE_CONNECT' ? name : 'ECHO';
  writeHeader(out, command, reply || command === 'ECHO', exchange, bytes);
  const dialect = (): void => out.little('Dialect', 2, 0x0302, 'The version of SMB.', '3.0.2');
  if (command === 'ECHO') writeSize(out, 4);
  else if (command === 'SESSION_SETUP') writeSize(out, reply ? 9 : 25);
  else if (command === 'NEGOTIATE') {
    writeSize(out, reply ? 65 : 36);
    out.little(
      reply ? 'Security mode' : 'Dialect count',
      2,
      1,
      reply ? 'Signing is possible but not required.' : 'How many versions are offered.',
    );
    if (!reply) out.zeros(32);
    dialect();
  } else if (reply) {
    writeSize(out, 16);
    out.code('Share type', 1, 1, 'disk', 'The share holds files.');
  } else {
    const path = `\\\\${destination.device.slice(0, 15)}\\data`;
    writeSize(out, 9);
    out.zeros(2);
    out.little('Path offset', 2, 72, 'Where the path starts, from the header.');
    out.little('Path length', 2, 2 * path.length, 'Its size, at two bytes a character.');
    out.text('Path', 2 * path.length, [...path].join('\0'), 'The share to connect to.');
  }
}
