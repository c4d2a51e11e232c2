import type { Pdu } from '../stream.ts';
import type { CapturedFrame, Control, IoStep } from '../types.ts';
import type { Layout } from './layout.ts';
import {
  LUNS_CHANGED,
  REPORT_LUNS_BYTES,
  scsiStatus,
  writeCdb,
  writeLun,
  writeLunList,
  writeSense,
} from './scsi.ts';

const OPCODES = {
  Command: 0x01,
  'Task management': 0x02,
  // With the bit for immediate delivery.
  Login: 0x43,
  'Data-Out': 0x05,
  Response: 0x21,
  'Task management response': 0x22,
  'Login response': 0x23,
  'Data-In': 0x25,
  R2T: 0x31,
  'Async message': 0x32,
};
const FINAL = 0x80;
const NO_TAG = 0xffffffff;

export function iscsiName({ phase, step }: Pdu): keyof typeof OPCODES {
  if (phase === 'data') return step.write ? 'Data-Out' : 'Data-In';
  return (
    {
      command: 'Command',
      ready: 'R2T',
      response: 'Response',
      abort: 'Task management',
      'abort-accept': 'Task management response',
    } as const
  )[phase];
}

interface Header {
  name: keyof typeof OPCODES;
  flags: number;
  status?: [number, string];
  dataBytes: number;
  lun: number;
  tag: number;
}

/** `writeRest` gets the 28 bytes that differ from one kind to another. */
function writeHeader(
  out: Layout,
  { name, flags, status, dataBytes, lun, tag }: Header,
  writeRest: () => void,
): void {
  out.group(`iSCSI ${name}`, 'The 48-byte header of an iSCSI protocol data unit.', () => {
    const start = out.at;
    out.code('Opcode', 1, OPCODES[name], name, 'The kind of unit.');
    out.code(
      'Flags',
      1,
      flags,
      flags & FINAL ? 'final' : '',
      'Whether it ends its sequence, and which way data goes.',
    );
    out.zeros(1);
    if (status) out.code('Status', 1, status[0], status[1], 'The SCSI status of the command.');
    else out.zeros(1);
    out.uint('Data length', 4, dataBytes, 'The bytes that follow this header.');
    writeLun(out, lun);
    out.code('Task tag', 4, tag, '', 'Names the command, as OX_ID does on Fibre Channel.');
    writeRest();
    out.fill(start, 48);
  });
}

function writeCounters(out: Layout, fromTarget: boolean, exchange: number): void {
  out.uint(fromTarget ? 'StatSN' : 'CmdSN', 4, exchange, 'The sender’s count of commands or of responses.');
  out.uint(
    fromTarget ? 'ExpCmdSN' : 'ExpStatSN',
    4,
    exchange + Number(fromTarget),
    'The next that it expects from the other end.',
  );
  if (fromTarget)
    out.uint('MaxCmdSN', 4, exchange + 128, 'The last command that the initiator may send for now.');
}

function writeCommand(out: Layout, tag: number, dataBytes: number, step?: IoStep): void {
  const flags = FINAL | (step?.write ? 0x21 : 0x41);
  writeHeader(out, { name: 'Command', flags, dataBytes, lun: step?.lun ?? 0, tag }, () => {
    out.uint(
      'Expected length',
      4,
      step?.bytes ?? REPORT_LUNS_BYTES,
      'The most bytes that the command will move.',
    );
    writeCounters(out, false, tag);
    writeCdb(out, step);
  });
}

export function writeIscsiPdu(out: Layout, pdu: Pdu): void {
  const { step, phase, dataBytes } = pdu;
  const { exchange, lun } = step;
  if (phase === 'command') {
    writeCommand(out, exchange, dataBytes, step);
    return;
  }
  const name = iscsiName(pdu);
  const flags = phase === 'abort' ? FINAL | 1 : pdu.last ? FINAL : 0;
  const status = phase === 'response' ? scsiStatus(step.status) : undefined;
  const tag = phase.startsWith('abort') ? (exchange ^ 0x80000000) >>> 0 : exchange;
  writeHeader(out, { name, flags, status, dataBytes, lun, tag }, () => {
    if (phase === 'abort') out.code('Task to abort', 4, exchange, '', 'The command that has timed out.');
    else if (name === 'R2T' || name === 'Data-Out')
      out.code('Transfer tag', 4, exchange, '', 'Ties write data to the R2T that asked for it.');
    else if (name === 'Data-In')
      out.code('Transfer tag', 4, NO_TAG, 'none', 'Read data needs no acknowledgement of its own.');
    else out.zeros(4);
    writeCounters(out, OPCODES[name] >= 0x20, exchange);
    if (name === 'Data-Out') out.zeros(4);
    if (phase !== 'data' && phase !== 'ready') return;
    out.uint('DataSN', 4, pdu.index, 'The unit’s place in its burst.');
    out.uint('Offset', 4, pdu.offsetBytes, 'Where the data lies in the whole transfer.');
    if (phase === 'ready')
      out.uint('Wanted length', 4, pdu.spanBytes, 'How many bytes the initiator may now send.');
  });
}

function writeLogin(
  out: Layout,
  { source, destination }: CapturedFrame,
  { reply, bytes, exchange }: Control,
): void {
  const dataBytes = bytes - 48;
  writeHeader(
    out,
    { name: reply ? 'Login response' : 'Login', flags: 0x87, dataBytes, lun: 0, tag: exchange },
    () => {
      out.zeros(4);
      writeCounters(out, reply, 0);
    },
  );
  const names = reply
    ? ['TargetPortalGroupTag=1']
    : [`InitiatorName=${source.ip?.iqn}`, `TargetName=${destination.ip?.iqn}`, 'SessionType=Normal'];
  const terms = [
    'HeaderDigest=None',
    'DataDigest=None',
    'ImmediateData=Yes',
    'FirstBurstLength=65536',
    'MaxBurstLength=262144',
    'MaxRecvDataSegmentLength=65536',
  ];
  const alias = `${reply ? 'Target' : 'Initiator'}Alias=`;
  let left = dataBytes;
  for (const pair of [...names, ...terms]) {
    if (pair.length + alias.length + 2 > left) continue;
    out.text(
      pair.split('=')[0] ?? '',
      pair.length + 1,
      pair,
      'A name, or a term of the session that is offered or agreed.',
    );
    left -= pair.length + 1;
  }
  out.text('Alias', left, (alias + source.device).padEnd(left - 1).slice(0, left - 1), 'A name for people.');
}

export function writeIscsiControl(out: Layout, frame: CapturedFrame, control: Control): void {
  const { name, reply, bytes, exchange } = control;
  const tag = (exchange | 0x40000000) >>> 0;
  if (name === 'iSCSI Login') writeLogin(out, frame, control);
  else if (name === 'Volumes changed') {
    writeHeader(
      out,
      { name: 'Async message', flags: FINAL, dataBytes: bytes - 48, lun: 0, tag: NO_TAG },
      () => {},
    );
    out.uint('Sense length', 2, 18, 'The size of the sense data that follows.');
    writeSense(out, LUNS_CHANGED);
  } else if (reply) {
    const header: Header = {
      name: 'Data-In',
      flags: FINAL | 3,
      status: scsiStatus('good'),
      dataBytes: bytes - 48,
      lun: 0,
      tag,
    };
    writeHeader(out, header, () => {
      out.code('Transfer tag', 4, NO_TAG, 'none', 'Read data needs no acknowledgement of its own.');
      writeCounters(out, true, tag);
      out.zeros(8);
      out.uint(
        'Residual',
        4,
        Math.max(0, REPORT_LUNS_BYTES + 48 - bytes),
        'How many of the bytes allowed for were not moved.',
      );
    });
    writeLunList(out, control.listed);
  } else writeCommand(out, tag, 0);
}
