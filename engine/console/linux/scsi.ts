// Finding SCSI devices, and listing block devices.
import type { Args, Command, Shell } from '../dialect.ts';
import { inquiryOf, volumeWwid } from '../disk-identity.ts';
import { inventoryOf, type Lun, type LunPath, removeUnmapped } from '../host/inventory.ts';
import { bare } from '../host/targets.ts';
import { row, table } from '../layout.ts';
import {
  hostNumber,
  mapName,
  namespaceName,
  scsiAddress,
  sdName,
  sdNumbers,
  shortSize,
  sizeBytes,
} from './names.ts';

/** Long enough for REPORT LUNS to cross a slow fabric and return. */
const SCAN_MS = 50;

function scsiDevices(shell: Shell): { lun: Lun; each: LunPath }[] {
  return inventoryOf(shell)
    .luns.flatMap((lun) => lun.paths.map((each) => ({ lun, each })))
    .sort((a, b) => a.each.number - b.each.number);
}

function rescanBus(shell: Shell, args: Args): void {
  const before = shell.carry as string[] | undefined;
  if (!before) {
    const known = scsiDevices(shell).map(({ each }) => each.path.id);
    shell.print('Scanning SCSI subsystem for new devices');
    shell.act({ do: 'rescan', host: shell.device.name });
    shell.again(SCAN_MS, known);
    return;
  }
  const { adapters, iscsiLogins } = inventoryOf(shell);
  for (const number of [...adapters.map((each) => each.number), ...iscsiLogins.map((each) => each.adapter)])
    shell.print(`Scanning host ${hostNumber(number)} for  all SCSI target IDs, all LUNs`);
  const all = scsiDevices(shell);
  const found = all.filter(({ each }) => !before.includes(each.path.id));
  const removed = args.has('-r') ? removeUnmapped(shell).map(({ path }) => path) : [];
  const addresses = (list: typeof all): string[] =>
    list.map(({ lun, each }) => `        [${scsiAddress(each, lun)}]`);
  shell.print([
    `${found.length} new or changed device(s) found.`,
    ...addresses(found),
    '0 remapped or resized device(s) found.',
    `${removed.length} device(s) removed.`,
    ...addresses(all.filter(({ each }) => removed.includes(each.path))),
  ]);
}

function lsscsi(shell: Shell, args: Args): void {
  const { world } = shell;
  for (const { lun, each } of scsiDevices(shell)) {
    const { vendor, product, firmware } = inquiryOf(lun.disk.volume.array);
    const { target } = each.session;
    const transport = target.ip
      ? 'iscsi'
      : `fc:0x${bare(target.wwpn)},0x${target.login?.fcid.replace('0x', '') ?? 'ffffff'}`;
    const about = args.has('-t')
      ? transport
      : row([-8, -16, -4], [vendor, product, firmware.replaceAll('.', '').slice(0, 4)]);
    const cells = [`[${scsiAddress(each, lun)}]`, 'disk', about, `/dev/${sdName(each)}`];
    if (args.has('-i')) cells.push(volumeWwid(world, lun.disk.volume));
    if (args.has('-s')) cells.push(`${(sizeBytes(world, lun.disk) / 1e9).toFixed(1)}GB`);
    shell.print(row([-12, -7, -31, -10], cells));
  }
}

function lsblk(shell: Shell): void {
  const size = ({ disk }: Pick<Lun, 'disk'>): string => shortSize(sizeBytes(shell.world, disk));
  const scsi = scsiDevices(shell).flatMap(({ lun, each }) => [
    [sdName(each), sdNumbers(each), 0, size(lun), 0, 'disk'],
    [`└─${mapName(lun)}`, `253:${lun.number}`, 0, size(lun), 0, 'mpath'],
  ]);
  const { namespaces } = inventoryOf(shell);
  const nvme = namespaces.map((each, at) => [namespaceName(each), `259:${at}`, 0, size(each), 0, 'disk']);
  const headings = ['NAME', 'MAJ:MIN', 'RM', 'SIZE', 'RO', 'TYPE', 'MOUNTPOINTS'];
  shell.print(table(headings, [...scsi, ...nvme], { right: [1, 2, 3, 4] }));
}

export const scsiCommands: Command[] = [
  {
    syntax:
      'rescan-scsi-bus.sh [{-a|--alltargets}] [{-r|--remove}] [{-m|--multipath}] [{-l|--luns}] [{-w|--wide}]',
    help: 'Finds newly mapped LUNs; -r also removes the unmapped ones.',
    run: rescanBus,
  },
  {
    syntax: 'lsscsi [{-t|--transport}] [{-s|--size}] [{-i|--scsi_id}]',
    help: 'Lists the SCSI devices, one for each path.',
    run: lsscsi,
  },
  { syntax: 'lsblk', help: 'Lists the block devices.', run: lsblk },
];
