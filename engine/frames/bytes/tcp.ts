// IP and TCP, and the part of the stream that one segment holds.

import { pdusIn } from '../stream.ts';
import type { CapturedFrame, Control, Endpoint, StreamPart, TcpHeader } from '../types.ts';
import { internetChecksum } from './checksums.ts';
import { writeEthernet } from './ethernet.ts';
import { writeIscsiControl, writeIscsiPdu } from './iscsi.ts';
import { hex, type Layout, PRIORITIES } from './layout.ts';
import { writeNfsControl, writeNfsPdu } from './nfs.ts';
import { writeSmbControl, writeSmbPdu } from './smb.ts';

/** Plain traffic goes to the discard service. */
const SERVER_PORTS: Partial<Record<TcpHeader['protocol'], number>> = {
  iscsi: 3260,
  nfs: 2049,
  smb: 445,
  lan: 9,
};
const NATIVE_VLAN = 1;

function addressOf({ ip }: Endpoint): number {
  return (ip?.address ?? '0').split('.').reduce((sum, part) => sum * 256 + Number(part), 0);
}

function writeControl(out: Layout, frame: CapturedFrame, control: Control): void {
  out.window(control.offsetBytes, frame.payloadBytes, () => {
    const start = out.at;
    if (control.protocol === 'iscsi') writeIscsiControl(out, frame, control);
    else if (control.protocol === 'nfs') writeNfsControl(out, frame, control);
    else writeSmbControl(out, frame, control);
    out.fill(
      start,
      control.bytes,
      'Rest',
      'Options and security data, whose size is simulated but whose content is not.',
    );
  });
}

function writeParts(out: Layout, frame: CapturedFrame, parts: StreamPart[]): void {
  const first = out.at;
  if (parts.length === 0) out.data(frame.payloadBytes);
  out.window(0, frame.payloadBytes, () => {
    for (const pdu of pdusIn(parts, frame.payloadBytes)) {
      const start = first + pdu.startBytes;
      out.at = start;
      if (pdu.step.protocol === 'iscsi') writeIscsiPdu(out, pdu);
      else if (pdu.step.protocol === 'nfs') writeNfsPdu(out, frame, pdu);
      else writeSmbPdu(out, pdu);
      out.fill(start, pdu.headerBytes);
      out.data(pdu.dataBytes);
    }
  });
  out.at = first + frame.payloadBytes;
}

/** A checksum covers bytes that follow it, so it is filled in afterwards. */
function setChecksum(out: Layout, at: number, value: number, verdict: string): void {
  out.bytes.set([value >> 8, value & 0xff], at);
  const field = out.fields.flatMap(({ children }) => children).find(({ start }) => start === at);
  if (field) field.value = `${hex(value, 4)} (${verdict})`;
}

function writeIp(out: Layout, { source, destination, payloadBytes }: CapturedFrame): void {
  const start = out.at;
  out.group('IPv4', 'Carries the segment from one interface to another.', () => {
    out.code('Version and length', 2, 0x4500, 'IPv4, 20 bytes', 'The version, and the size of this header.');
    out.uint('Total length', 2, 40 + payloadBytes, 'The size of the packet, which the MTU limits.');
    out.code(
      'Fragments',
      4,
      0x4000,
      'do not fragment',
      'A packet too large for a link is dropped, not split.',
    );
    out.uint('Time to live', 1, 64, 'The routers that it may still cross.');
    out.code('Protocol', 1, 6, 'TCP', 'What the packet carries.');
    out.uint('Checksum', 2, 0, 'Covers this header.');
    out.uint(
      'Source',
      4,
      addressOf(source),
      'The sender’s IP address.',
      `${source.ip?.address} (${source.id})`,
    );
    out.uint(
      'Destination',
      4,
      addressOf(destination),
      'The receiver’s IP address.',
      `${destination.ip?.address} (${destination.id})`,
    );
  });
  setChecksum(out, start + 10, internetChecksum(out.bytes.subarray(start, out.at)), 'good');
}

export function writeTcp(out: Layout, frame: CapturedFrame, tcp: TcpHeader): void {
  const { source, destination, content, payloadBytes } = frame;
  const vlan = source.ip?.vlan ?? NATIVE_VLAN;
  const priority = Object.values(PRIORITIES)[frame.lane] ?? 0;
  writeEthernet(out, frame, 'IPv4', vlan === NATIVE_VLAN ? undefined : { vlan, priority });
  writeIp(out, frame);
  const start = out.at;
  const syn = content.type === 'control' && content.control.name === 'SYN';
  const opening = syn && tcp.fromClient;
  const push = payloadBytes > 0 && (tcp.push || content.type === 'control');
  const ports = [tcp.clientPort, SERVER_PORTS[tcp.protocol] ?? 0];
  const [from = 0, to = 0] = tcp.fromClient ? ports : ports.toReversed();
  out.group('TCP', 'Numbers every byte, so that what the network drops can be sent again.', () => {
    out.uint('Source port', 2, from, 'The sender’s end of the connection.');
    out.uint('Destination port', 2, to, 'The receiver’s end: 3260 is iSCSI, 2049 NFS and 445 SMB.');
    // The SYN itself takes one number.
    out.uint(
      'Sequence',
      4,
      (tcp.sequence + Number(!syn)) >>> 0,
      'The place in the stream of this segment’s first byte.',
    );
    out.uint(
      'Acknowledged',
      4,
      opening ? 0 : (tcp.acknowledged + 1) >>> 0,
      'The next byte that the sender expects from the other end.',
    );
    const names = [syn && 'SYN', push && 'PSH', !opening && 'ACK'].filter(Boolean).join(', ');
    out.code(
      'Flags',
      2,
      0x5000 | (syn ? 2 : 0) | (push ? 8 : 0) | (opening ? 0 : 16),
      names,
      'SYN opens a connection, and PSH ends a burst.',
    );
    out.uint('Window', 2, 0xffff, 'Room to receive, before a scale factor that these headers leave out.');
    out.uint('Checksum', 2, 0, 'Covers the addresses, this header and the payload.');
    out.zeros(2);
  });
  if (content.type === 'segment') writeParts(out, frame, content.parts);
  else if (content.type === 'control' && !syn) writeControl(out, frame, content.control);
  const pseudoHeader = addressOf(source) + addressOf(destination) + 6 + 20 + payloadBytes;
  const checksum = internetChecksum(out.bytes.subarray(start, out.at), pseudoHeader);
  // A capture has no FCS, so this is where damage can show.
  setChecksum(out, start + 16, checksum ^ Number(frame.corrupt), frame.corrupt ? 'bad' : 'good');
}
