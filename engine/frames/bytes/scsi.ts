// SCSI as both FCP and iSCSI carry it, and FCP's own information units.

import type { IoStatus, IoStep } from '../types.ts';
import { BLOCK_BYTES, type Layout } from './layout.ts';

export type Sense = [key: number, code: number, text: string];

const SENSES: Partial<Record<IoStatus, Sense>> = {
  'path-unavailable': [0x02, 0x040a, 'not ready: path in transition'],
  'transport-error': [0x0b, 0x4b00, 'aborted command: data phase error'],
  'not-mapped': [0x05, 0x2500, 'illegal request: LUN not supported'],
  'no-space': [0x07, 0x2707, 'data protect: no space left'],
};
export const LUNS_CHANGED: Sense = [0x06, 0x3f0e, 'unit attention: the LUNs have changed'];
export const REPORT_LUNS_BYTES = 4096;

export function blocksOf({ bytes }: IoStep): number {
  return Math.ceil(bytes / BLOCK_BYTES);
}

function isLong(step: IoStep): boolean {
  return step.lba + blocksOf(step) > 2 ** 32 || blocksOf(step) > 0xffff;
}

export function scsiCommandName(step: IoStep): string {
  return `${step.write ? 'WRITE' : 'READ'}(${isLong(step) ? 16 : 10})`;
}

export function scsiStatus(status: IoStatus): [code: number, name: string] {
  if (status === 'good') return [0x00, 'GOOD'];
  return status === 'queue-full' ? [0x28, 'TASK SET FULL'] : [0x02, 'CHECK CONDITION'];
}

export function writeLun(out: Layout, lun: number): void {
  const address = lun < 256 ? lun : 0x4000 | (lun & 0x3fff);
  out.uint(
    'LUN',
    8,
    address * 2 ** 48,
    'The logical unit: which of the target’s volumes is meant.',
    String(lun),
  );
}

/** Without a step, it is REPORT LUNS. */
export function writeCdb(out: Layout, step?: IoStep): void {
  out.group('CDB', 'The command descriptor block: the SCSI command itself.', () => {
    const start = out.at;
    if (step) {
      const long = isLong(step);
      const opcode = (step.write ? 0x2a : 0x28) + (long ? 0x60 : 0);
      out.code('Operation', 1, opcode, scsiCommandName(step), 'What the target is asked to do.');
      out.zeros(1, 'Flags', 'No cache hint or protection is asked for.');
      out.uint('LBA', long ? 8 : 4, step.lba, 'The first 512-byte block to move.');
      if (!long) out.zeros(1);
      out.uint('Blocks', long ? 4 : 2, blocksOf(step), 'How many 512-byte blocks to move.');
    } else {
      out.code('Operation', 1, 0xa0, 'REPORT LUNS', 'Asks which LUNs this initiator may use.');
      out.zeros(5);
      out.uint('Allocation length', 4, REPORT_LUNS_BYTES, 'The longest answer that the initiator can take.');
    }
    out.fill(start, 16);
  });
}

export function writeLunList(out: Layout, luns: number[]): void {
  out.group('LUN list', 'The volumes that masking lets this initiator see.', () => {
    out.uint('Length', 4, 8 * luns.length, 'Eight bytes for each LUN.');
    out.zeros(4);
    for (const lun of luns) writeLun(out, lun);
  });
}

export function writeSense(out: Layout, [key, code, text]: Sense): void {
  out.group('Sense data', 'Why the command did not succeed.', () => {
    out.code('Format', 1, 0x70, 'fixed', 'Sense data of the fixed form, about the present command.');
    out.zeros(1);
    out.code('Sense key', 1, key, text.split(':')[0] ?? '', 'The class of the trouble.');
    out.zeros(4);
    out.uint('Additional length', 1, 10, 'The bytes that follow.');
    out.zeros(4);
    out.code('ASC and ASCQ', 2, code, text.split(': ')[1] ?? '', 'The exact cause.');
    out.zeros(4);
  });
}

export function writeFcpCommand(out: Layout, step?: IoStep): void {
  out.group('FCP_CMND', 'A SCSI command, wrapped for Fibre Channel.', () => {
    writeLun(out, step?.lun ?? 0);
    out.zeros(1);
    out.code('Task attribute', 1, 0, 'simple', 'The target may reorder this command among others.');
    out.zeros(1, 'Task management', 'Zero, since this is an ordinary command and not a reset.');
    out.code(
      'Direction',
      1,
      step?.write ? 1 : 2,
      step?.write ? 'write' : 'read',
      'Which way the data will go.',
    );
    writeCdb(out, step);
    out.uint(
      'Data length',
      4,
      step?.bytes ?? REPORT_LUNS_BYTES,
      'The most bytes that the command will move.',
    );
  });
}

export function writeTransferReady(out: Layout, { offsetBytes, dataBytes }: IoStep): void {
  out.group('XFER_RDY', 'The target has room for write data, and asks for it.', () => {
    out.uint('Offset', 4, offsetBytes, 'Where in the write the wanted data starts.');
    out.uint('Burst length', 4, dataBytes, 'How many bytes the initiator may now send.');
    out.zeros(4);
  });
}

export function writeFcpResponse(out: Layout, status: IoStatus | Sense, residualBytes = 0): void {
  const sense = typeof status === 'string' ? SENSES[status] : status;
  const [code, name] = scsiStatus(typeof status === 'string' ? status : 'not-mapped');
  out.group('FCP_RSP', 'How the command ended; it closes the exchange.', () => {
    out.zeros(10);
    const notes = [sense && 'sense data', residualBytes > 0 && 'underrun'].filter(Boolean).join(', ');
    out.code(
      'Flags',
      1,
      (sense ? 2 : 0) | (residualBytes > 0 ? 8 : 0),
      notes,
      'Which of the later fields count.',
    );
    out.code('Status', 1, code, name, 'The SCSI status of the command.');
    out.uint('Residual', 4, residualBytes, 'How many of the bytes allowed for were not moved.');
    out.uint('Sense length', 4, sense ? 18 : 0, 'The size of the sense data that follows.');
    out.uint('Response length', 4, 0, 'Zero, since only task management has response data.');
    if (sense) writeSense(out, sense);
  });
}
