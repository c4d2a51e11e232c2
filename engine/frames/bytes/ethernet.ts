import type { CapturedFrame } from '../types.ts';
import { endsSequence, type FcFrame, writeFcFrame } from './fibre-channel.ts';
import { type Layout, PRIORITIES } from './layout.ts';

export const ETHER_TYPES = {
  IPv4: 0x0800,
  'MAC control': 0x8808,
  LLDP: 0x88cc,
  FCoE: 0x8906,
  FIP: 0x8914,
  QCN: 0x22e7,
};

interface Tag {
  vlan: number;
  priority: number;
}

export function writeEthernet(
  out: Layout,
  { ethernet }: CapturedFrame,
  type: keyof typeof ETHER_TYPES,
  tag?: Tag,
  group?: string,
): void {
  out.group('Ethernet', 'The header of every frame on an Ethernet link.', () => {
    out.address(
      'Destination',
      group ?? ethernet?.destinationMac ?? '',
      'The MAC address that it is for; an FCoE login’s is 0e:fc:00 and its FCID.',
    );
    out.address('Source', ethernet?.sourceMac ?? '', 'The MAC address that it is from.');
    if (tag) {
      out.code('Tag type', 2, 0x8100, '802.1Q', 'A VLAN tag follows.');
      const shown = `priority ${tag.priority}, VLAN ${tag.vlan}`;
      out.uint(
        'Tag',
        2,
        tag.priority * 0x2000 + (tag.vlan & 0xfff),
        'The priority picks its queue, and the VLAN its network.',
        shown,
      );
    }
    out.code('EtherType', 2, ETHER_TYPES[type], type, 'What the frame carries.');
  });
}

export function fcoeTag({ ethernet }: CapturedFrame): Tag {
  return { vlan: ethernet?.fcoeVlan ?? 0, priority: PRIORITIES.fcoe };
}

export function writeFcoe(out: Layout, frame: CapturedFrame, fc: FcFrame): void {
  writeEthernet(out, frame, 'FCoE', fcoeTag(frame));
  const [first, last] = [fc.sequenceCount === 0, endsSequence(fc)];
  out.group('FCoE header', 'Wraps a whole Fibre Channel frame, unchanged.', () => {
    out.zeros(13, 'Version', 'Version 0, and filler that keeps the shortest frame legal on Ethernet.');
    out.code(
      'SOF',
      1,
      first ? 0x2e : 0x36,
      first ? 'SOFi3' : 'SOFn3',
      'Starts a class 3 frame: the first of a sequence, or a later one.',
    );
  });
  writeFcFrame(out, frame, fc);
  out.code(
    'EOF',
    1,
    last ? 0x42 : 0x41,
    last ? 'EOFt' : 'EOFn',
    'Ends the frame, and says whether it ends its sequence.',
  );
  out.zeros(3);
}

export function writePause(out: Layout, frame: CapturedFrame, paused: boolean): void {
  writeEthernet(out, frame, 'MAC control', undefined, '01:80:c2:00:00:01');
  out.group('PFC', 'Priority flow control: stops or restarts one class of the neighbour’s traffic.', () => {
    out.code('Opcode', 2, 0x0101, 'priority pause', 'A pause for chosen priorities, not the whole link.');
    out.code('Priorities', 2, 1 << PRIORITIES.fcoe, '3', 'A bit for each priority whose timer counts.');
    out.zeros(2 * PRIORITIES.fcoe, 'Timers 0 to 2', 'These priorities are never paused.');
    out.uint(
      'Timer 3',
      2,
      paused ? 0xffff : 0,
      'How long to wait, in units of 512 bit times; zero resumes at once.',
    );
    out.zeros(8, 'Timers 4 to 7', 'These priorities are never paused.');
  });
}

export function writeQcn(out: Layout, frame: CapturedFrame, feedback: number): void {
  writeEthernet(out, frame, 'QCN', fcoeTag(frame));
  out.group('Congestion notification', 'A switch whose queue is long tells a source to slow down.', () => {
    const start = out.at;
    out.uint('Feedback', 2, feedback, 'From 1 to 63: the source cuts its rate by this many 128ths.');
    out.address('Congestion point', `${frame.source.mac}:00:03`, 'The port and priority that it comes by.');
    out.fill(
      start,
      out.bytes.length - start,
      'Sample',
      'The queue’s depth and the head of the sampled frame, which are not kept.',
    );
  });
}
