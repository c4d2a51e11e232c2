// The kernel's log, in the words of the drivers concerned.
import { dateParts } from '../clock.ts';
import type { Place } from '../dialect.ts';
import { inquiryOf } from '../disk-identity.ts';
import { type Inventory, inventoryOf } from '../host/inventory.ts';
import { type Incident, type KernelEvent, kernelEvents } from '../host/kernel-events.ts';
import {
  dmName,
  hostNumber,
  interfaceName,
  mapName,
  namespaceName,
  scsiAddress,
  sdName,
  sdNumbers,
} from './names.ts';

type EventOf<Kind extends KernelEvent['kind']> = Extract<KernelEvent, { kind: Kind }>;

const INCIDENTS: Record<Incident, string> = {
  queueFulls: 'Result: hostbyte=DID_OK status=TASK_SET_FULL',
  timeouts: 'command timed out, aborting',
  missingData: 'FAILED Result: hostbyte=DID_ERROR: data frames missing',
  noSpace: 'Sense Key : Data Protect [current] Add. Sense: Space allocation failed write protect',
};

function portLines({ adapters, interfaces }: Inventory, event: EventOf<'link' | 'fpin'>): string[] {
  const adapter = adapters.find(({ nPort }) => nPort.members.includes(event.port));
  const nic = interfaces.find(({ nPort }) => nPort.members.includes(event.port));
  const driver = `lpfc host${hostNumber(adapter?.number ?? 0)}:`;
  if (event.kind === 'fpin') return [`${driver} ${event.text}`];
  const { gbps } = event;
  if (nic) return [`${interfaceName(nic)}: NIC Link is ${gbps ? `Up, ${gbps} Gbps Full Duplex` : 'Down'}`];
  return [
    `${driver} ${gbps ? `1303 Link Up Event received, ${gbps} Gbit` : '1305 Link Down Event received'}`,
  ];
}

function scsiLines({ luns }: Inventory, event: EventOf<'path' | 'incident'>): string[] {
  const lun = luns.find(({ disk }) => disk === event.path.disk);
  const each = lun?.paths.find(({ path }) => path === event.path);
  if (!lun || !each) return [];
  const sd = `sd ${scsiAddress(each, lun)}:`;
  if (event.kind === 'incident') return [`${sd} [${sdName(each)}] ${INCIDENTS[event.incident]}`];
  const mapper = `device-mapper: multipath: 253:${lun.number}:`;
  const { vendor, product } = inquiryOf(lun.disk.volume.array);
  if (event.state === 'dead') return [`${mapper} Failing path ${sdNumbers(each)}.`];
  if (event.before === 'dead') return [`${mapper} Reinstating path ${sdNumbers(each)}.`];
  if (event.before) return [`${sd} alua: port group state ${event.state}`];
  return [
    `scsi ${scsiAddress(each, lun)}: Direct-Access     ${vendor} ${product}`,
    `${sd} [${sdName(each)}] Attached SCSI disk`,
  ];
}

function otherLines({ controllers }: Inventory, event: EventOf<'path' | 'incident'>): string[] {
  const { session, disk } = event.path;
  const { protocol, array } = disk.volume;
  const controller = controllers.find((each) => each.session === session);
  const who =
    protocol === 'nvme-fc' ? `nvme nvme${controller?.number ?? ''}:` : `${protocol}: server ${array.name}`;
  if (event.kind === 'incident')
    return [
      `${who} ${event.incident === 'noSpace' ? 'write failed: capacity exceeded' : INCIDENTS[event.incident]}`,
    ];
  if (protocol !== 'nvme-fc')
    return event.before ? [`${who} ${event.state === 'dead' ? 'not responding' : 'OK'}`] : [];
  if (event.state === 'dead') return [`${who} NVME-FC: path to ${disk.volume.name} lost`];
  const fresh = event.before === undefined || event.before === 'dead';
  return [`${who} ${fresh ? 'NVME-FC: controller connect complete' : `ANA state is now ${event.state}`}`];
}

function diskLines({ luns, namespaces }: Inventory, { disk, news }: EventOf<'disk'>): string[] {
  const lun = luns.find((each) => each.disk === disk);
  const namespace = namespaces.find((each) => each.disk === disk);
  const name = lun
    ? `${dmName(lun)} (${mapName(lun)})`
    : namespace
      ? namespaceName(namespace)
      : disk.volume.name;
  const text = {
    'device-loss': 'Sense Key : Illegal Request [current] Add. Sense: Logical unit not supported',
    'all-paths-down': 'no usable path - requeuing I/O',
    'given-up': 'no available path - failing I/O',
    reachable: 'a path is usable again',
  }[news];
  return [`block ${name}: ${text}`];
}

function linesOf(inventory: Inventory, event: KernelEvent): string[] {
  if (event.kind === 'link' || event.kind === 'fpin') return portLines(inventory, event);
  if (event.kind === 'disk') return diskLines(inventory, event);
  const scsi = ['fcp', 'iscsi'].includes(event.path.disk.volume.protocol);
  const lines = scsi ? scsiLines(inventory, event) : otherLines(inventory, event);
  const repeats = event.kind === 'incident' ? event.repeats : 0;
  return repeats > 0 ? lines.map((line) => `${line} (repeated ${repeats} times)`) : lines;
}

export function dmesgLines(place: Place, stamp: 'uptime' | 'date' | 'syslog'): string[] {
  const inventory = inventoryOf(place);
  const stampOf = (atUs: number): string => {
    if (stamp === 'uptime') return `[${(atUs / 1e6).toFixed(6).padStart(12)}]`;
    const { weekday, day, month, year, time } = dateParts(atUs);
    const date = `${month} ${day} ${time}`;
    return stamp === 'date' ? `[${weekday} ${date} ${year}]` : `${date} ${place.device.name} kernel:`;
  };
  return kernelEvents(place.world, inventory.host).flatMap((event) =>
    linesOf(inventory, event).map((line) => `${stampOf(event.atUs)} ${line}`),
  );
}
