// FIP, by which an FCoE adapter finds its VLAN and forwarder, and logs in.
import { fabricProvidedMac } from '../endpoints.ts';
import type { CapturedFrame, Control } from '../types.ts';
import { fcoeTag, writeEthernet } from './ethernet.ts';
import { type FcFrame, writeFcHeader } from './fibre-channel.ts';
import type { Layout } from './layout.ts';

const ALL_FORWARDERS = '01:10:18:01:00:02';

interface Descriptor {
  title: string;
  type: number;
  words: number;
  /** Bytes between its length and its value. */
  reserved?: number;
  write: (out: Layout) => void;
}

function macAddress(address: string, help: string): Descriptor {
  return { title: 'MAC address', type: 2, words: 2, write: (out) => out.address('Address', address, help) };
}

function nodeName(wwnn: string): Descriptor {
  return {
    title: 'Name',
    type: 4,
    words: 3,
    reserved: 2,
    write: (out) => out.address('Node name', wwnn, 'The sender’s WWNN.'),
  };
}

function fcoeVlan(vlan: number): Descriptor {
  return {
    title: 'VLAN',
    type: 14,
    words: 1,
    write: (out) => out.uint('VLAN', 2, vlan, 'The VLAN that carries FCoE.'),
  };
}

function fabric(wwnn: string): Descriptor {
  return {
    title: 'Fabric',
    type: 5,
    words: 4,
    reserved: 3,
    write(out) {
      out.code('FC-MAP', 3, 0x0efc00, '', 'The first half of the MAC addresses that this fabric gives out.');
      out.address('Fabric name', wwnn, 'Tells this fabric from others.');
    },
  };
}

const LARGEST_FRAME: Descriptor = {
  title: 'Largest frame',
  type: 6,
  words: 1,
  write: (out) =>
    out.uint('Size', 2, 2158, 'The answer is padded to this, to prove that the path can carry it.'),
};
const PRIORITY: Descriptor = {
  title: 'Priority',
  type: 1,
  words: 1,
  reserved: 1,
  write: (out) => out.uint('Priority', 1, 128, 'An adapter prefers the forwarder with the lowest.'),
};
const KEEP_ALIVE: Descriptor = {
  title: 'Keep-alive',
  type: 12,
  words: 2,
  reserved: 2,
  write: (out) => out.uint('Period', 4, 8000, 'Milliseconds between keep-alives, which are not simulated.'),
};

function descriptorsOf(frame: CapturedFrame, { name, reply }: Control, fc: FcFrame): Descriptor[] {
  const { source, destination, ethernet } = frame;
  const own = macAddress(ethernet?.sourceMac ?? '', 'Where to send the answer.');
  if (name === 'FIP VLAN') return reply ? [own, fcoeVlan(ethernet?.fcoeVlan ?? 0)] : [own];
  if (name === 'FIP solicitation')
    return reply
      ? [PRIORITY, own, nodeName(source.wwnn), fabric(source.wwnn), KEEP_ALIVE]
      : [own, nodeName(source.wwnn), LARGEST_FRAME];
  const login: Descriptor = {
    title: name,
    type: name === 'FLOGI' ? 7 : 8,
    words: 36,
    reserved: 2,
    write(out) {
      writeFcHeader(out, frame, fc);
      fc.writePayload(out);
    },
  };
  const granted = reply ? fabricProvidedMac(destination.fcid) : '00:00:00:00:00:00';
  return [login, macAddress(granted, 'The address that the fabric grants; zero asks for one.')];
}

export function writeFip(out: Layout, frame: CapturedFrame, control: Control, fc: FcFrame): void {
  const { name, reply } = control;
  const [opcode, operation] =
    name === 'FIP VLAN'
      ? [4, 'VLAN discovery']
      : name === 'FIP solicitation'
        ? [1, 'discovery']
        : [2, 'login'];
  writeEthernet(
    out,
    frame,
    'FIP',
    opcode === 4 ? undefined : fcoeTag(frame),
    reply || opcode === 2 ? undefined : ALL_FORWARDERS,
  );
  const descriptors = descriptorsOf(frame, control, fc);
  out.group('FIP', 'The FCoE initialization protocol: finds the VLAN and the forwarder, and logs in.', () => {
    out.code('Version', 2, 0x1000, '1', 'The version of FIP.');
    out.code('Operation', 2, opcode, operation, 'The stage of setting up.');
    out.code('Subcode', 2, reply ? 2 : 1, reply ? 'reply' : 'request', 'Whether it asks or answers.');
    out.uint(
      'List length',
      2,
      descriptors.reduce((sum, { words }) => sum + words, 0),
      'The size of the descriptors, in 4-byte words.',
    );
    const flags = opcode === 4 ? 0 : opcode === 1 && reply ? 0x8007 : 0x8000;
    out.code(
      'Flags',
      2,
      flags,
      flags ? 'FPMA' : '',
      'Whether the fabric provides MAC addresses, and is open for logins.',
    );
    for (const { title, type, words, reserved, write } of descriptors)
      out.group(title, 'A descriptor: one item of the message.', () => {
        out.uint('Type', 1, type, 'The kind of descriptor.');
        out.uint('Length', 1, words, 'Its size, in 4-byte words.');
        if (reserved) out.zeros(reserved);
        write(out);
      });
  });
}
