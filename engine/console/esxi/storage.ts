// esxcli storage: devices, paths and datastores.

import type { Disk, NPort } from '../../runtime/state.ts';
import { BYTES_PER_GIB } from '../../runtime/units.ts';
import type { PathState } from '../../runtime/view.ts';
import type { World } from '../../runtime/world.ts';
import { isUsable } from '../../storage/multipath.ts';
import type { Args, Command, Shell } from '../dialect.ts';
import { inquiryOf, ontapPath, volumeUuid } from '../disk-identity.ts';
import { addressOf } from '../host/echo.ts';
import { inventoryOf } from '../host/inventory.ts';
import { isWorking, queuesOf } from '../host/io-counters.ts';
import { row } from '../layout.ts';
import { blocks, chosenDevices, deviceStatus, devicesOf, endUid, esxTable, fields } from './names.ts';

export const DEVICE = '{-d|--device} <device>';
const PATH_STATES: Record<PathState, string> = {
  optimized: 'active',
  'non-optimized': 'active',
  inaccessible: 'standby',
  transitioning: 'standby',
  dead: 'dead',
};

export function gibOf({ state }: World, { volume }: Disk): number {
  return state.lab.volumes[volume.name]?.gib ?? 0;
}

function listDevices(shell: Shell, args: Args): void {
  const { world } = shell;
  const all = chosenDevices(shell, args).map((device) => {
    const { vendor, product, nvmeModel } = inquiryOf(device.disk.volume.array);
    const { depth } = queuesOf(world, device.disk);
    return [
      device.name,
      ...fields({
        'Display Name': device.displayName,
        Size: Math.round(gibOf(world, device.disk) * 1024),
        'Device Type': 'Direct-Access',
        'Multipath Plugin': device.plugin,
        'Devfs Path': `/vmfs/devices/disks/${device.name}`,
        Vendor: device.plugin === 'HPP' ? 'NVMe' : vendor,
        Model: device.plugin === 'HPP' ? nvmeModel : product,
        Status: deviceStatus(world, device),
        'Is Local': false,
        'Is Offline': false,
        'Device Max Queue Depth': depth,
        'No of outstanding IOs with competing worlds': depth,
      }),
    ];
  });
  shell.print(blocks(all));
}

function setDevice(shell: Shell, args: Args): void {
  const depths = [...args.all('depth'), ...args.all('requests')].map(Number);
  if (depths.length === 0) shell.fail('Error: Give --max-queue-depth or --sched-num-req-outstanding.');
  for (const { disk } of chosenDevices(shell, args))
    shell.act({ do: 'set-volume', volume: disk.volume.name, queueDepth: Math.min(...depths) });
}

function transportDetails(world: World, end: NPort): string {
  return end.ip
    ? `IQN=${endUid(world, end)} Address=${addressOf(world, end)}`
    : `WWNN: ${end.wwnn} WWPN: ${end.wwpn}`;
}

function listPaths(shell: Shell, args: Args): void {
  const { world } = shell;
  const wanted = args.find('path');
  const all = chosenDevices(shell, args).flatMap((device) =>
    device.paths
      .filter(({ name, uid }) => wanted === undefined || wanted === name || wanted === uid)
      .map(({ path, uid, name, adapter, channel, target }) => [
        uid,
        ...fields({
          UID: uid,
          'Runtime Name': name,
          Device: device.name,
          'Device Display Name': device.displayName,
          Adapter: adapter,
          Channel: channel,
          Target: target,
          LUN: device.lun,
          Plugin: device.plugin,
          State: PATH_STATES[path.state],
          Transport: path.session.initiator.ip ? 'iscsi' : 'fc',
          'Adapter Identifier': endUid(world, path.session.initiator),
          'Target Identifier': endUid(world, path.session.target),
          'Adapter Transport Details': transportDetails(world, path.session.initiator),
          'Target Transport Details': transportDetails(world, path.session.target),
          'Maximum IO Size': 33_553_920,
        }),
      ]),
  );
  if (wanted !== undefined && all.length === 0) shell.fail(`Unknown path ${wanted}`);
  shell.print(blocks(all));
}

function datastores(shell: Shell): { disk: Disk; type: string; usable: boolean }[] {
  const { luns, namespaces, mounts } = inventoryOf(shell);
  return [...luns, ...namespaces, ...mounts].map(({ disk }) => ({
    disk,
    type: disk.volume.protocol === 'nfs' ? 'NFS' : disk.volume.protocol === 'smb' ? 'SMB' : 'VMFS-6',
    usable: disk.paths.some((id) => isUsable(shell.world.state.paths.get(id)?.state ?? 'dead')),
  }));
}

function listFilesystems(shell: Shell): void {
  const { world } = shell;
  const rows = datastores(shell).map(({ disk, type, usable }) => {
    const uuid = volumeUuid(world, disk.volume).replace(/-(.{4})-/, '-$1');
    const vms = Object.values(world.state.lab.vms).filter(({ datastore }) => datastore === disk.volume.name);
    const gib = gibOf(world, disk);
    const sizes = [gib, gib - vms.reduce((sum, { diskGib }) => sum + diskGib, 0)];
    const bytes = sizes.map((each) => (usable ? Math.round(each * BYTES_PER_GIB) : 0));
    return [`/vmfs/volumes/${uuid}`, disk.volume.name, uuid, String(usable), type, ...bytes];
  });
  shell.print(esxTable(['Mount Point', 'Volume Name', 'UUID', 'Mounted', 'Type', 'Size', 'Free'], rows));
}

function listExtents(shell: Shell): void {
  const rows = devicesOf(shell).map(({ disk, name }) => [disk.volume.name, 0, name, 1]);
  shell.print(esxTable(['Volume Name', 'Extent Number', 'Device Name', 'Partition'], rows));
}

function listNfs(shell: Shell): void {
  const { world } = shell;
  const mounts = inventoryOf(shell).mounts.filter(({ disk }) => disk.volume.protocol === 'nfs');
  const rows = mounts.map(({ disk, paths }) => {
    const working = paths.find((path) => isWorking(world, path));
    const server = (working ?? paths[0])?.session.target;
    return [
      disk.volume.name,
      server ? addressOf(world, server) : '',
      ontapPath(world, disk.volume),
      String(working !== undefined),
      'true',
      'false',
    ];
  });
  shell.print(esxTable(['Volume Name', 'Host', 'Share', 'Accessible', 'Mounted', 'Read-Only'], rows));
}

export function vmsOf({
  world,
  device,
}: Pick<Shell, 'world' | 'device'>): { id: number; name: string; datastore: string }[] {
  return Object.entries(world.state.lab.vms).flatMap(([name, { host, datastore }], index) =>
    host === device.name ? { id: index + 1, name, datastore } : [],
  );
}

function listVms(shell: Shell): void {
  const rows = vmsOf(shell).map(({ id, name, datastore }) => [
    id,
    name,
    `[${datastore}] ${name}/${name}.vmx`,
    'otherGuest64',
    'vmx-19',
  ]);
  shell.print(
    [['Vmid', 'Name', 'File', 'Guest OS', 'Version'], ...rows].map((cells) =>
      row([-6, -14, -44, -14], cells),
    ),
  );
}

export const storageCommands: Command[] = [
  {
    syntax: `esxcli storage core device list [${DEVICE}]`,
    help: 'Shows each device’s status and queue depth.',
    run: listDevices,
  },
  {
    syntax: `esxcli storage core device set ${DEVICE} [{-m|--max-queue-depth} <depth:count>] [{-O|--sched-num-req-outstanding} <requests:count>]`,
    help: 'Sets a device’s queue depth.',
    run: setDevice,
  },
  {
    syntax: `esxcli storage core path list [${DEVICE}] [{-p|--path} <path>]`,
    help: 'Shows each path, with its state and both its ends.',
    run: listPaths,
  },
  { syntax: 'esxcli storage filesystem list', help: 'Lists the datastores.', run: listFilesystems },
  { syntax: 'esxcli storage vmfs extent list', help: 'Gives each datastore’s device.', run: listExtents },
  { syntax: 'esxcli storage nfs list', help: 'Lists the NFS datastores.', run: listNfs },
  { syntax: 'vim-cmd vmsvc/getallvms', help: 'Lists the VMs and their datastores.', run: listVms },
];
