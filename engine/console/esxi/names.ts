// What ESXi calls the things that a host has found.
import { iqnOf } from '../../fabric/identity.ts';
import * as wasm from '../../runtime/generated/bindings.ts';
import type { Disk, NPort, Path } from '../../runtime/state.ts';
import type { World } from '../../runtime/world.ts';
import type { Args, Place, Shell } from '../dialect.ts';
import { inquiryOf, volumeNaa, volumeUuid } from '../disk-identity.ts';
import { type Adapter, inventoryOf, type Login } from '../host/inventory.ts';
import { bare } from '../host/targets.ts';
import { type Cell, table } from '../layout.ts';

export const ISCSI_ADAPTER = 'vmhba33';
const FIRST_NVME_ADAPTER = 64;

export const fcAdapterName = (number: number): string => `vmhba${number + (number < 31 ? 2 : 1000)}`;
export const nvmeAdapterName = (number: number): string => `vmhba${number + FIRST_NVME_ADAPTER}`;
/** vmk0 would be the management interface. */
export const vmkName = ({ number }: Adapter): string => `vmk${number + 1}`;
export const fcUid = ({ wwnn, wwpn }: NPort): string => `fc.${bare(wwnn)}:${bare(wwpn)}`;

export interface DevicePath {
  path: Path;
  adapter: string;
  channel: number;
  target: number;
  /** Such as vmhba2:C0:T0:L1. */
  name: string;
  uid: string;
}

export interface StorageDevice {
  disk: Disk;
  name: string;
  displayName: string;
  plugin: 'NMP' | 'HPP';
  lun: number;
  paths: DevicePath[];
}

export function endUid(world: World, end: NPort): string {
  return end.ip ? iqnOf(world, end.port.device) : fcUid(end);
}

export function devicesOf(place: Place): StorageDevice[] {
  const { world } = place;
  const { luns, namespaces, iscsiLogins } = inventoryOf(place);
  const device = (disk: Disk, lun: number, paths: (Login & { path: Path })[]): StorageDevice => {
    const { volume } = disk;
    const nvme = volume.protocol === 'nvme-fc';
    const name = nvme
      ? `uuid.${volumeUuid(world, volume).replaceAll('-', '')}`
      : `naa.${volumeNaa(world, volume)}`;
    const maker = nvme ? 'NVMe' : inquiryOf(volume.array).vendor;
    const pathOf = ({ path, session, target, adapter: number }: (typeof paths)[number]): DevicePath => {
      const { initiator } = session;
      const adapter = initiator.ip ? ISCSI_ADAPTER : nvme ? nvmeAdapterName(number) : fcAdapterName(number);
      const channel = initiator.ip
        ? iscsiLogins.filter((each) => each.target === target).findIndex((each) => each.session === session)
        : 0;
      const uid = `${endUid(world, initiator)}${initiator.ip ? `-${channel}` : ''}-${endUid(world, session.target)}-${name}`;
      return { path, adapter, channel, target, name: `${adapter}:C${channel}:T${target}:L${lun}`, uid };
    };
    const displayName = `${maker} ${volume.protocol === 'iscsi' ? 'iSCSI' : 'Fibre Channel'} Disk (${name})`;
    return { disk, name, displayName, plugin: nvme ? 'HPP' : 'NMP', lun, paths: paths.map(pathOf) };
  };
  return [
    ...luns.map(({ disk, id, paths }) => device(disk, id, paths)),
    ...namespaces.map(({ disk, id, paths }) =>
      device(
        disk,
        id - 1,
        paths.map(({ path, controller }) => ({ ...controller, path })),
      ),
    ),
  ];
}

/** The device that -d names, or all of them. */
export function chosenDevices(shell: Shell, args: Args, plugin?: StorageDevice['plugin']): StorageDevice[] {
  const name = args.find('device');
  const found = devicesOf(shell).filter(
    (each) => (plugin ?? each.plugin) === each.plugin && (name ?? each.name) === each.name,
  );
  if (name !== undefined && found.length === 0) shell.fail(`Unknown device ${name}`);
  return found;
}

export function deviceStatus({ core }: World, { disk, paths }: StorageDevice): string {
  const { state } = core.at(wasm.Disk, disk.ref);
  if (state === wasm.DiskState.Lost) return 'not connected';
  if (state === wasm.DiskState.TimedOut) return 'dead timeout';
  const live = paths.filter(({ path }) => path.state !== 'dead').length;
  return live === 0 ? 'dead' : live === 1 ? 'degraded' : 'on';
}

export function esxTable(headings: string[], rows: Cell[][]): string[] {
  const right = headings.flatMap((_, column) =>
    rows.length > 0 && rows.every((cells) => typeof cells[column] === 'number') ? column : [],
  );
  return rows.length === 0 ? [] : table(headings, rows, { gap: '  ', underline: '-', right });
}

export function fields(values: Record<string, Cell | boolean>): string[] {
  return Object.entries(values).map(([key, value]) => `   ${key}: ${value}`);
}

/** Blocks of lines, with an empty line between them. */
export function blocks(all: string[][]): string[] {
  return all.flatMap((lines, at) => (at > 0 ? ['', ...lines] : lines));
}
