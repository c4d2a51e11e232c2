// A frame in one line.
import { oxId } from './bytes/fibre-channel.ts';
import { iscsiName } from './bytes/iscsi.ts';
import { fcidText, hex } from './bytes/layout.ts';
import { ELS_CODES, isRejected, NAME_SERVER_CODES } from './bytes/link-services.ts';
import { NVME_STATUSES } from './bytes/nvme.ts';
import { scsiCommandName, scsiStatus } from './bytes/scsi.ts';
import { type Pdu, pdusIn } from './stream.ts';
import type { CapturedFrame, Control, FrameSummary, IoStep, TcpHeader } from './types.ts';

const PROTOCOLS: Record<TcpHeader['protocol'], string> = {
  fcp: 'FCP',
  'nvme-fc': 'NVMe',
  iscsi: 'iSCSI',
  nfs: 'NFS',
  smb: 'SMB',
  lan: 'TCP',
};
const MOST_LISTED = 6;

type Words = [protocol: string, name: string, detail: string];

export function sizeText(bytes: number): string {
  if (bytes < 1024 || bytes % 1024 !== 0) return `${bytes} B`;
  return bytes % 2 ** 20 === 0 ? `${bytes / 2 ** 20} MiB` : `${bytes / 1024} KiB`;
}

/** The unit that a segment is named for: the first that starts in it, or else the one that it continues. */
function leadingPdu({ content, payloadBytes }: CapturedFrame): Pdu | undefined {
  const pdus = content.type === 'segment' ? pdusIn(content.parts, payloadBytes) : [];
  return pdus.find(({ startBytes }) => startBytes >= 0) ?? pdus[0];
}

export function leadingStep(frame: CapturedFrame): IoStep | undefined {
  if (frame.content.type === 'io') return frame.content.step;
  const pdu = leadingPdu(frame);
  return pdu && { ...pdu.step, phase: pdu.startBytes < 0 ? 'data' : pdu.phase };
}

export function commandName(step: IoStep): string {
  if (step.protocol === 'fcp' || step.protocol === 'iscsi') return scsiCommandName(step);
  if (step.protocol === 'nvme-fc') return step.write ? 'Write' : 'Read';
  return step.write ? 'WRITE' : 'READ';
}

function commandDetail({ protocol, lun, lba, bytes, volume }: IoStep): string {
  if (protocol === 'nfs' || protocol === 'smb') return `${sizeText(bytes)} of ${volume}`;
  return `${sizeText(bytes)} at LBA ${lba}, ${protocol === 'nvme-fc' ? 'namespace' : 'LUN'} ${lun}${volume && ` (${volume})`}`;
}

function ioWords({ payloadBytes }: CapturedFrame, step: IoStep): Words {
  const { phase, protocol, status, offsetBytes, dataBytes } = step;
  const label = PROTOCOLS[protocol];
  const exchange = `OX_ID ${hex(oxId(step.exchange), 4)}`;
  if (phase === 'command') return [label, commandName(step), `${commandDetail(step)}, ${exchange}`];
  if (phase === 'abort' || phase === 'abort-accept')
    return ['BLS', phase === 'abort' ? 'ABTS' : 'BA_ACC', exchange];
  if (phase !== 'response')
    return [
      label,
      phase === 'data' ? 'Data' : 'XFER_RDY',
      `${sizeText(dataBytes)} at offset ${offsetBytes}, ${exchange}`,
    ];
  if (protocol === 'fcp') return [label, 'FCP_RSP', `${scsiStatus(status)[1]}, ${exchange}`];
  return [label, payloadBytes > 12 ? 'ERSP' : 'RSP', `${NVME_STATUSES[status][1]}, ${exchange}`];
}

function segmentWords(frame: CapturedFrame, tcp: TcpHeader): Words {
  const pdu = leadingPdu(frame);
  const place = `seq ${(tcp.sequence + 1) >>> 0}, ${frame.payloadBytes} B`;
  if (frame.payloadBytes === 0) return ['TCP', 'ACK', `up to ${(tcp.acknowledged + 1) >>> 0}`];
  const label = PROTOCOLS[tcp.protocol];
  if (!pdu || pdu.startBytes < 0) return [label, 'Data', place];
  const { step, phase } = pdu;
  if (phase === 'command') return [label, commandName(step), `${commandDetail(step)}, ${place}`];
  const detail = phase === 'response' ? `${step.status}, ${place}` : place;
  if (step.protocol === 'iscsi') return [label, iscsiName(pdu), detail];
  return [label, phase === 'response' ? `${commandName(step)} reply` : 'Keep-alive', detail];
}

function listText(items: string[]): string {
  const more = items.length - MOST_LISTED;
  return items.length === 0
    ? 'none'
    : items.slice(0, MOST_LISTED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function controlDetail({ source, destination, medium }: CapturedFrame, control: Control): string {
  const { name, reply, listed, fpin, protocol, credits } = control;
  if (fpin) return `${fpin.kind}: ${fpin.cause}, about ${fpin.about}`;
  if (name === 'FLOGI' || name === 'FDISC')
    return `${reply ? `FCID ${fcidText(destination.fcid)}` : source.wwpn}${medium === 'fc' ? `, ${credits} credits` : ''}`;
  if (name === 'PLOGI') return source.wwpn;
  if (name === 'RSCN' || (name === 'GID_FT' && reply)) return listText(listed.map(fcidText));
  if (reply && !control.closing && (name === 'REPORT LUNS' || name === 'Identify'))
    return `${name === 'Identify' ? 'namespaces' : 'LUNs'}: ${listText(listed.map(String))}`;
  return protocol && (name === 'PRLI' || name in NAME_SERVER_CODES || name === 'SYN')
    ? `for ${PROTOCOLS[protocol]}`
    : '';
}

function controlWords(frame: CapturedFrame, control: Control): Words {
  const { name, reply, protocol, closing } = control;
  const detail = controlDetail(frame, control);
  const answered = (word: string): string => (reply ? `${name} ${word}` : name);
  const overFip = frame.medium === 'ethernet' && (name === 'FLOGI' || name === 'FDISC');
  if (name in ELS_CODES) return [overFip ? 'FIP' : 'ELS', answered('accept'), detail];
  if (name in NAME_SERVER_CODES) return ['NS', answered(isRejected(control) ? 'reject' : 'accept'), detail];
  if (name === 'DCBX') return [name, name, reply ? 'from the switch' : 'from the adapter'];
  if (name === 'FIP VLAN')
    return [
      'FIP',
      reply ? 'VLAN notification' : 'VLAN request',
      reply ? String(frame.ethernet?.fcoeVlan) : '',
    ];
  if (name === 'FIP solicitation') return ['FIP', reply ? 'Advertisement' : 'Solicitation', ''];
  if (name === 'iSCSI Login') return ['iSCSI', reply ? 'Login response' : 'Login', ''];
  if (name === 'SYN') return ['TCP', reply ? 'SYN, ACK' : 'SYN', detail];
  const query = frame.source.ip === undefined && (name === 'REPORT LUNS' || name === 'Identify');
  return [
    PROTOCOLS[protocol ?? 'fcp'],
    answered(closing ? 'status' : query ? 'data' : name.startsWith('Create') ? 'accept' : 'reply'),
    detail,
  ];
}

function wordsOf(frame: CapturedFrame): Words {
  const { content, credits } = frame;
  if (content.type === 'io') return ioWords(frame, content.step);
  if (content.type === 'segment') return segmentWords(frame, content.tcp);
  if (content.type === 'control') return controlWords(frame, content.control);
  if (content.type === 'pause') return ['PFC', content.paused ? 'Pause' : 'Resume', 'priority 3'];
  if (content.type === 'qcn') return ['QCN', 'Congestion notification', `feedback ${content.feedback}`];
  return ['Link', 'R_RDY', `${frame.to} has ${credits?.left} of ${credits?.granted} credits`];
}

export function summarize(frame: CapturedFrame): FrameSummary {
  const [protocol, name, detail] = wordsOf(frame);
  return { protocol, name, text: `${name}${detail && ` ${detail}`}${frame.corrupt ? ' [bad CRC]' : ''}` };
}
