// NVMe over Fibre Channel: its information units and link services.

import type { CapturedFrame, Control, IoStatus, IoStep } from '../types.ts';
import { descriptor, hex, type Layout } from './layout.ts';
import { blocksOf } from './scsi.ts';

const QUEUE_ENTRIES = 128;
const ADMIN_ENTRIES = 32;

export const NVME_STATUSES: Record<IoStatus, [code: number, name: string]> = {
  good: [0, 'success'],
  'queue-full': [0x082, 'namespace not ready'],
  'path-unavailable': [0x302, 'ANA inaccessible'],
  'transport-error': [0x004, 'data transfer error'],
  'not-mapped': [0x00b, 'invalid namespace'],
  'no-space': [0x081, 'capacity exceeded'],
};

/** The target chooses these. Here they are small, so that Wireshark's misreading as SCSI stays harmless. */
function connectionId({ source, destination }: CapturedFrame, queue: number): number {
  const [host, target] = source.role === 'initiator' ? [source, destination] : [destination, source];
  return ((host.fcid * 251 + target.fcid) % 0xfff1) * 0x100 + queue;
}

function writeId(out: Layout, name: string, id: number, explanation: string): void {
  out.uint(name, 8, id, explanation, hex(id, 16));
}

function writeEntry(out: Layout, exchange: number, step?: IoStep): void {
  const start = out.at;
  const [opcode, name] = step ? (step.write ? [1, 'Write'] : [2, 'Read']) : [6, 'Identify'];
  out.code('Opcode', 1, opcode, name, 'What the controller is asked to do.');
  out.code('Flags', 1, 0x40, 'SGL', 'The data is described by a scatter-gather list.');
  out.little('Command ID', 2, exchange % 0xffff, 'Names this command in its completion.');
  out.little('Namespace ID', 4, step?.lun ?? 0, 'Which volume is meant: NVMe’s LUN.');
  out.zeros(24);
  out.little('SGL length', 4, step?.bytes ?? 4096, 'The size of the data buffer.');
  out.zeros(3);
  out.code('SGL type', 1, 0x5a, 'transport', 'The transport moves the data, so there is no address.');
  if (step) {
    out.little('LBA', 8, step.lba, 'The first 512-byte block to move.');
    out.little(
      'Blocks',
      2,
      blocksOf(step) - 1,
      'How many blocks to move, stored as one less.',
      String(blocksOf(step)),
    );
  } else {
    out.code('CNS', 1, 2, 'active namespaces', 'Asks which namespaces this host may use.');
  }
  out.fill(start, 64);
}

/** Without a step, it is Identify. */
export function writeNvmeCommand(out: Layout, frame: CapturedFrame, exchange: number, step?: IoStep): void {
  out.group('NVMe CMD', 'An NVMe submission queue entry, wrapped for Fibre Channel.', () => {
    out.code('Format', 2, 0xfd28, 'NVMe', 'Tells this from a SCSI command, which has the same frame type.');
    out.uint('Length', 2, 24, 'The size of this unit, in 4-byte words.');
    out.zeros(2);
    out.code('Category', 1, step ? 8 : 1, step ? 'I/O' : 'admin', 'The kind of queue that it is for.');
    out.code(
      'Direction',
      1,
      step?.write ? 1 : 2,
      step?.write ? 'write' : 'read',
      'Which way the data will go.',
    );
    writeId(
      out,
      'Connection ID',
      connectionId(frame, step ? 1 : 0),
      'The queue that the command is placed in.',
    );
    out.uint(
      'Sequence number',
      4,
      exchange + 1,
      'Rises with each command, so that the target can tell their order.',
    );
    out.uint('Data length', 4, step?.bytes ?? 4096, 'The bytes that the command will move.');
    out.group('SQE', 'The same 64 bytes that a PCIe drive would read, little-endian.', () =>
      writeEntry(out, exchange, step),
    );
    out.zeros(8);
  });
}

/** Without a step, an extended response completes an asynchronous event request. */
export function writeNvmeResponse(out: Layout, bytes: number, exchange: number, step?: IoStep): void {
  if (bytes < 32) {
    out.zeros(12, 'NVMe RSP', 'Twelve zeros mean success, and the host makes up the completion itself.');
    return;
  }
  const [code, name] = NVME_STATUSES[step?.status ?? 'good'];
  out.group(
    'NVMe ERSP',
    'A full completion: sent on an error, and now and then to free queue entries.',
    () => {
      out.zeros(2, 'Transport result', 'Zero: the transport itself had no trouble.');
      out.uint('Length', 2, 8, 'The size of this unit, in 4-byte words.');
      out.uint('Sequence number', 4, exchange + 1, 'Lets the host put completions in order.');
      out.uint('Bytes moved', 4, step && code === 0 ? step.bytes : 0, 'How much data the command moved.');
      out.zeros(4);
      out.little(
        'Result',
        8,
        step ? 0 : 0x040002,
        'Zero for an I/O; for an event, that the namespaces have changed.',
      );
      out.little('SQ head', 2, (exchange + 1) % QUEUE_ENTRIES, 'How far the controller has read its queue.');
      out.little('SQ ID', 2, step ? 1 : 0, 'The queue that the command came from.');
      out.little('Command ID', 2, exchange % 0xffff, 'The command that has finished.');
      out.little('Status', 2, code * 2, 'How the command ended.', `${hex(code, 3)} (${name})`);
    },
  );
}

export function writeNamespaceList(out: Layout, { listed, bytes }: Control): void {
  out.group('Namespace list', 'The namespaces that this host may use.', () => {
    const start = out.at;
    for (const id of listed.toSorted((a, b) => a - b).slice(0, bytes / 4))
      out.little('Namespace ID', 4, id, 'A volume that the subsystem offers.');
    out.fill(start, bytes, 'Unused', 'The list is always 4,096 bytes, and a zero ends it.');
  });
}

function writeQueue(out: Layout, association: boolean): void {
  const entries = association ? ADMIN_ENTRIES : QUEUE_ENTRIES;
  out.uint(
    'ERSP ratio',
    2,
    Math.floor(entries / 5),
    'At least one response in this many is to be a full one.',
  );
  out.zeros(38);
  if (association) out.code('Controller ID', 2, 0xffff, 'any', 'The target may choose the controller.');
  else out.uint('Queue ID', 2, 1, 'The I/O queue to make.');
  out.uint('Queue size', 2, entries - 1, 'Its entries, stored as one less.', String(entries));
}

export function writeNvmeLinkService(out: Layout, frame: CapturedFrame, control: Control): void {
  const { name, reply, bytes, nqns: [hostNqn, subsystemNqn] = ['', ''] } = control;
  const association = name === 'Create Association';
  const request = association ? 3 : 4;
  const id = (title: string, tag: number, queue: number, help: string): void =>
    descriptor(out, title, tag, 16, help, () =>
      writeId(out, 'ID', connectionId(frame, queue), 'Chosen by the target.'),
    );
  const associationId = (): void =>
    id('Association', 7, 0, 'Names the tie between this host and one controller.');
  out.code('Command', 1, reply ? 2 : request, reply ? 'accept' : name, 'The NVMe link service.');
  out.zeros(3);
  out.uint('List length', 4, bytes - 8, 'The size of the descriptors that follow.');
  if (reply) {
    descriptor(out, 'Request', 1, 16, 'What is being accepted.', () =>
      out.code('Command', 1, request, name, 'The request’s code.'),
    );
    if (association) associationId();
    id('Connection', 6, association ? 0 : 1, 'Names the new queue in every command sent to it.');
  } else if (association) {
    descriptor(out, 'Association wanted', 3, 1016, 'Asks for a controller and its admin queue.', () => {
      writeQueue(out, true);
      out.zeros(4);
      const uuid = hostNqn.slice(-36).replaceAll('-', '').padStart(32, '0');
      out.address('Host ID', uuid.replace(/(..)(?!$)/g, '$1:'), 'The host’s UUID.');
      out.text('Host NQN', 256, hostNqn, 'The host’s name, by which the array masks namespaces.');
      out.text('Subsystem NQN', 256, subsystemNqn, 'The subsystem that the host wants.');
    });
  } else {
    associationId();
    descriptor(out, 'Connection wanted', 4, 56, 'Asks for an I/O queue.', () => writeQueue(out, false));
  }
}
