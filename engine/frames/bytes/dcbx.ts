// DCBX, the LLDP frame in which a switch gives an adapter its settings.

import type { CapturedFrame, Control } from '../types.ts';
import { ETHER_TYPES, writeEthernet } from './ethernet.ts';
import { type Layout, PRIORITIES } from './layout.ts';

function writeItem(
  out: Layout,
  name: string,
  type: number,
  bytes: number,
  help: string,
  write: () => void,
): void {
  out.group(name, help, () => {
    const start = out.at;
    out.uint(
      'Type and length',
      2,
      type * 512 + bytes,
      'The kind of item, and its size.',
      `${type}, ${bytes} bytes`,
    );
    write();
    out.fill(start, bytes + 2);
  });
}

function writeDcbItem(
  out: Layout,
  name: string,
  subtype: number,
  bytes: number,
  help: string,
  write: () => void,
): void {
  writeItem(out, name, 127, bytes, help, () => {
    out.code('Subtype', 4, 0x0080c200 + subtype, name, 'An item defined by IEEE 802.1.');
    write();
  });
}

export function writeDcbx(out: Layout, frame: CapturedFrame, { dcb }: Control): void {
  const { percents = [], pfc = false } = dcb ?? {};
  writeEthernet(out, frame, 'LLDP', undefined, '01:80:c2:00:00:0e');
  const identity = (subtype: number) => (): void => {
    out.code('Subtype', 1, subtype, 'MAC address', 'The form of the name.');
    out.address('Address', frame.ethernet?.sourceMac ?? '', 'The sender’s own address.');
  };
  const willing = frame.source.role === 'fabric' ? 0 : 0x80;
  const writeWilling = (rest: number): void =>
    out.code(
      'Willing',
      1,
      willing | rest,
      willing ? 'yes' : 'no',
      'An adapter takes its settings from the switch.',
    );
  writeItem(out, 'Chassis', 1, 7, 'Names the device.', identity(4));
  writeItem(out, 'Port', 2, 7, 'Names the port.', identity(3));
  writeItem(out, 'Time to live', 3, 2, 'How long this holds.', () =>
    out.uint('Seconds', 2, 120, 'Its neighbour forgets it after this.'),
  );
  writeDcbItem(out, 'ETS', 9, 25, 'How the link is shared when it is full.', () => {
    writeWilling(0);
    out.code('Classes', 4, 0x01234567, '', 'Each priority has a traffic class of its own.');
    for (const [priority, percent] of percents.entries())
      out.uint(
        `Share of class ${priority}`,
        1,
        Math.round(percent),
        'The percentage that the class is sure of.',
      );
    out.address('Algorithms', '02:02:02:02:02:02:02:02', 'Each class is served by its share.');
  });
  writeDcbItem(out, 'PFC', 11, 6, 'Which priorities are paused and not dropped.', () => {
    writeWilling(8);
    out.code(
      'Enabled',
      1,
      pfc ? 1 << PRIORITIES.fcoe : 0,
      pfc ? 'priority 3' : 'none',
      'A bit for each lossless priority.',
    );
  });
  writeDcbItem(out, 'Application', 12, 8, 'Which priority each protocol is to use.', () => {
    out.zeros(1);
    out.code(
      'Priority',
      1,
      PRIORITIES.fcoe * 32 + 1,
      '3, by EtherType',
      'The priority, and how the protocol is named.',
    );
    out.code('Protocol', 2, ETHER_TYPES.FCoE, 'FCoE', 'The protocol that gets it.');
  });
  out.zeros(2, 'End', 'There are no more items.');
}
