import { CATALOG } from '../catalog/catalog.ts';
import type { DeviceKind, DeviceModel, SwitchModel } from '../catalog/model.ts';
import type { Lab } from '../lab/schema.ts';

export const deviceOf = (port: string): string => port.slice(0, port.indexOf(':'));
export const portNameOf = (port: string): string => port.slice(port.indexOf(':') + 1);

export function modelOf(lab: Lab, device: string): DeviceModel | undefined {
  const entry = lab.devices[device];
  return entry && CATALOG[entry.model];
}

export function devicesOfKind(lab: Lab, kind: DeviceKind): string[] {
  return Object.keys(lab.devices).filter((name) => modelOf(lab, name)?.kind === kind);
}

export function namesWhere<Item>(table: Record<string, Item>, test: (item: Item) => boolean): string[] {
  return Object.entries(table).flatMap(([name, item]) => (test(item) ? [name] : []));
}

export function roleOf(lab: Lab, device: string): SwitchModel['role'] {
  const model = modelOf(lab, device);
  return model?.kind === 'switch' ? model.role : undefined;
}

const vpcPeers = new WeakMap<Lab['devices'], Map<string, string>>();

/** Either switch of a pair may name the other. */
export function vpcPeerOf({ devices }: Lab, device: string): string | undefined {
  const namedBy =
    vpcPeers.get(devices) ??
    new Map(
      Object.entries(devices).flatMap(([name, { vpcPeer }]) => (vpcPeer ? [[vpcPeer, name] as const] : [])),
    );
  vpcPeers.set(devices, namedBy);
  return devices[device]?.vpcPeer ?? namedBy.get(device);
}
