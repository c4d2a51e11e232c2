// The payloads of extended link services and of name server requests.

import type { CapturedFrame, Control } from '../types.ts';
import { descriptor, fcidText, type Layout } from './layout.ts';

export const ELS_CODES: Partial<Record<Control['name'], number>> = {
  PLOGI: 0x03,
  FLOGI: 0x04,
  FPIN: 0x16,
  EDC: 0x17,
  RDF: 0x19,
  PRLI: 0x20,
  FDISC: 0x51,
  RSCN: 0x61,
  SCR: 0x62,
};

export const NAME_SERVER_CODES: Partial<Record<Control['name'], number>> = {
  GID_FT: 0x171,
  RNN_ID: 0x213,
  RFT_ID: 0x217,
  RSPN_ID: 0x218,
  RFF_ID: 0x21f,
  RSNN_NN: 0x239,
};

const FPIN_TAGS = {
  'link-integrity': 0x20001,
  delivery: 0x20002,
  'peer-congestion': 0x20003,
  congestion: 0x20004,
};
const FPIN_EVENTS = {
  clear: 0,
  'lost-credit': 1,
  'credit-stall': 2,
  oversubscription: 3,
  'link-integrity': 6,
};

function writeType(out: Layout, { protocol }: Control): void {
  const nvme = protocol === 'nvme-fc';
  out.code('FC-4 type', 1, nvme ? 0x28 : 0x08, nvme ? 'NVMe' : 'FCP', 'The storage protocol that is meant.');
}

function writeFcid(out: Layout, fcid: number, explanation: string): void {
  out.uint('Port ID', 3, fcid, explanation, fcidText(fcid));
}

function writeLogin(out: Layout, { source }: CapturedFrame, { name, reply, credits }: Control): void {
  const fabric = name !== 'PLOGI';
  out.zeros(3);
  out.code('Versions', 2, 0x2020, '', 'The highest and lowest version of the standard that it speaks.');
  out.uint(
    'BB credit',
    2,
    fabric ? Math.min(credits, 0xffff) : 0,
    'The frames that may be sent to it before an R_RDY must come back; only a fabric login sets it.',
  );
  const [features, meaning] = !fabric
    ? [0x8000, 'rising offsets']
    : reply
      ? [0x3000, 'F_Port, NPIV']
      : [0x8000, 'NPIV'];
  out.code('Features', 2, features, meaning, 'What kind of port it is, and what it can do.');
  out.uint('Receive size', 2, 2048, 'The largest payload that it takes in one frame.');
  if (fabric)
    out.uint(
      'R_A_TOV',
      4,
      reply ? 10_000 : 0,
      'The longest that a frame can live in the fabric, in milliseconds; the switch sets it.',
    );
  else
    out.code(
      'Sequences',
      4,
      0x00ff001f,
      '',
      'How many sequences it can have open, and which kinds carry offsets.',
    );
  out.uint('E_D_TOV', 4, 2000, 'How long to wait for a reply before calling it an error, in milliseconds.');
  out.address('Port name', source.wwpn, 'The sender’s WWPN, by which zones know it.');
  out.address('Node name', source.wwnn, 'The WWNN of the device that the port belongs to.');
  out.zeros(32, 'Classes 1 and 2', 'Zero, since these classes of service are not offered.');
  out.code(
    'Class 3',
    2,
    0x8800,
    'valid, in order',
    'Frames are not acknowledged, and arrive in the order sent.',
  );
  out.zeros(4);
  out.uint('Class 3 receive size', 2, 2048, 'The largest class 3 payload that it takes.');
}

function writeProcessLogin(out: Layout, control: Control): void {
  const { reply, bytes } = control;
  out.uint('Page length', 1, bytes - 4, 'The size of the one page of parameters.');
  out.uint('Payload length', 2, bytes, 'The size of the whole request.');
  writeType(out, control);
  out.zeros(1);
  const pair = control.protocol === 'nvme-fc' ? 0 : 0x20;
  out.code(
    'Flags',
    1,
    pair | (reply ? 1 : 0),
    reply ? 'accepted' : '',
    'Asks for the two ends to be paired, or grants it.',
  );
  out.zeros(9);
  const roles = (reply ? 0x10 : 0x20) | (pair ? 2 : 0);
  out.code('Service parameters', 4, roles, reply ? 'target' : 'initiator', 'The part that the sender plays.');
}

function writeFpin(out: Layout, { fpin, bytes }: Control): void {
  if (!fpin) return;
  const { kind, cause, detectingWwpn, attachedWwpn, periodMs } = fpin;
  descriptor(out, `${kind} descriptor`, FPIN_TAGS[kind], bytes - 8, 'What the fabric has noticed.', () => {
    if (kind !== 'congestion') {
      out.address('Detecting port', detectingWwpn, 'The port that saw the trouble.');
      out.address('Attached port', attachedWwpn, 'The port at the other end of that link.');
    }
    out.code(
      'Event',
      2,
      FPIN_EVENTS[cause],
      cause === 'link-integrity' ? 'invalid CRC' : cause,
      'The cause, or that it has cleared.',
    );
    out.zeros(2);
    out.uint('Period', 4, periodMs, 'The span over which it was measured, in milliseconds.');
    if (kind === 'congestion') {
      out.code('Severity', 1, 0xf1, 'warning', 'How urgently the port should slow down.');
      return;
    }
    if (kind === 'link-integrity')
      out.uint('Event count', 4, 1, 'That the threshold was crossed in the period.');
    out.uint('Port count', 4, 1, 'How many ports are listed.');
    out.address(
      'Affected port',
      attachedWwpn,
      'A port whose traffic suffers, so that its peers can choose other paths.',
    );
  });
}

function writeDescriptors(out: Layout, control: Control): void {
  const { name, reply, bytes } = control;
  out.zeros(3);
  out.uint('List length', 4, bytes - 8, 'The size of the descriptors that follow.');
  if (reply)
    descriptor(out, 'Request', 1, 12, 'What is being accepted.', () =>
      out.code('Command', 1, ELS_CODES[name] ?? 0, name, 'The request’s code.'),
    );
  if (name === 'FPIN') writeFpin(out, control);
  else if (name === 'EDC')
    descriptor(
      out,
      'Congestion signals',
      0x1000f,
      24,
      'Which congestion signals the port can send and receive.',
      () => out.zeros(16, 'Capabilities', 'None: in this simulation congestion is told by FPIN alone.'),
    );
  else
    descriptor(out, 'FPIN registration', 0x30001, 28, 'The notifications that the port is to get.', () => {
      out.uint('Count', 4, 4, 'How many kinds are listed.');
      for (const [kind, tag] of Object.entries(FPIN_TAGS)) out.code('Kind', 4, tag, kind, 'A kind of FPIN.');
    });
}

export function writeEls(out: Layout, frame: CapturedFrame, control: Control): void {
  const { name, reply, bytes, listed } = control;
  out.group(
    reply ? `${name} accept` : name,
    'An extended link service: the fabric’s own housekeeping.',
    () => {
      const start = out.at;
      out.code(
        'Command',
        1,
        reply ? 2 : (ELS_CODES[name] ?? 0),
        reply ? 'LS_ACC' : name,
        'The service asked for, or that it is granted.',
      );
      if (name === 'PRLI') writeProcessLogin(out, control);
      else if (name === 'FLOGI' || name === 'FDISC' || name === 'PLOGI') writeLogin(out, frame, control);
      else if (name === 'RSCN') {
        out.uint('Page length', 1, 4, 'The size of each entry.');
        out.uint('Payload length', 2, bytes, 'The size of the whole notification.');
        for (const fcid of listed) {
          out.code('Address format', 1, 0, 'port', 'The entry is about one port, not an area or a domain.');
          writeFcid(out, fcid, 'A port that has come, gone or changed.');
        }
      } else if (name !== 'SCR') writeDescriptors(out, control);
      else if (!reply) {
        out.zeros(6);
        out.code('Function', 1, 3, 'full', 'Asks to be told of every change that zoning lets it see.');
      }
      out.fill(start, bytes);
    },
  );
}

function writeRegistration(out: Layout, { source }: CapturedFrame, control: Control): void {
  const { name, bytes } = control;
  if (name === 'GID_FT') {
    out.zeros(3, 'Scope', 'Zero asks about every domain and area.');
    writeType(out, control);
    return;
  }
  if (name !== 'RSNN_NN') {
    out.zeros(1);
    writeFcid(out, source.fcid, 'The port that this is about.');
  }
  if (name === 'RNN_ID' || name === 'RSNN_NN')
    out.address('Node name', source.wwnn, 'The WWNN of the port’s device.');
  if (name === 'RSNN_NN' || name === 'RSPN_ID') {
    const size = bytes - (name === 'RSNN_NN' ? 25 : 21);
    const text = (name === 'RSNN_NN' ? source.device : source.id).slice(0, size);
    out.uint('Name length', 1, text.length, 'The characters in the name.');
    out.text('Symbolic name', size, text, 'A name for people, which the switch shows in its lists.');
  } else if (name === 'RFT_ID') {
    const has = (type: number): number => (control.listed.includes(type) ? 0x100 : 0);
    out.code(
      'Types 0 to 31',
      4,
      has(0x08),
      has(0x08) ? 'FCP' : '',
      'A bit for each protocol that the port speaks.',
    );
    out.code('Types 32 to 63', 4, has(0x28), has(0x28) ? 'NVMe' : '', 'More such bits.');
  } else if (name === 'RFF_ID') {
    out.zeros(2);
    out.code(
      'Features',
      1,
      source.role === 'target' ? 1 : 2,
      source.role,
      'The part that the port plays in this protocol.',
    );
    writeType(out, control);
  }
}

export function isRejected({ name, reply, listed }: Control): boolean {
  return name === 'GID_FT' && reply && listed.length === 0;
}

export function writeNameServer(out: Layout, frame: CapturedFrame, control: Control): void {
  const { name, reply, bytes, listed } = control;
  const start = out.at;
  const rejected = isRejected(control);
  out.group('CT header', 'Common transport: how a port talks to the fabric’s services.', () => {
    out.uint('Revision', 1, 1, 'The version of this header.');
    out.zeros(3);
    out.code('Service', 2, 0xfc02, 'name server', 'The service that is addressed.');
    out.zeros(2);
    const [code, meaning] = rejected
      ? [0x8001, 'reject']
      : reply
        ? [0x8002, 'accept']
        : [NAME_SERVER_CODES[name] ?? 0, name];
    out.code('Command', 2, code, meaning, 'The request, or how it was answered.');
    out.zeros(3);
    out.code(
      'Reason',
      2,
      rejected ? 0x0907 : 0,
      rejected ? 'none registered' : '',
      'Why a request was rejected; zero otherwise.',
    );
    out.zeros(1);
  });
  if (!reply) writeRegistration(out, frame, control);
  else
    for (const [at, fcid] of listed.entries()) {
      const last = at === listed.length - 1;
      out.code('Control', 1, last ? 0x80 : 0, last ? 'last' : '', 'Marks the end of the list.');
      writeFcid(out, fcid, 'A target that zoning lets this port see.');
    }
  out.fill(start, bytes);
}
