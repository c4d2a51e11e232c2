// IP interfaces: one for each Ethernet port or port channel of a host or array, or its vNICs in its place.

import { iqnOf } from '../fabric/identity.ts';
import { channelMembers, createNPort } from '../fabric/n-ports.ts';
import { ipProtocol } from '../lab/fields.ts';
import { DEFAULT_VLAN } from '../lab/schema.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import type { Device, NPort, Port } from '../runtime/state.ts';
import type { InterfaceView } from '../runtime/view.ts';
import { need, type World } from '../runtime/world.ts';
import { allowsVlan } from './fcoe.ts';

export function createInterfaces(world: World, port: Port): void {
  if (world.link(port).medium !== 'ethernet') return;
  const members = channelMembers(world, port);
  if (members[0] !== port) return;
  const { vnics } = world.settings(port);
  for (const vnic of vnics ? Object.keys(vnics) : [undefined]) {
    const protocol = vnics?.[vnic ?? '']?.protocol;
    const nPort = createNPort(
      world,
      members,
      `${port.id}/${vnic ?? 'ip'}`,
      protocol ? [protocol] : [...ipProtocol.options],
      '',
    );
    port.interfaces.push(nPort.id);
    const routeIndex = world.state.routeIndexes++;
    nPort.ip = { vnic, routeIndex, up: false, reachableFrom: new Set() };
    world.core.at(wasm.NPort, nPort.ref).routeIndex = routeIndex;
  }
}

export function interfacesOf(world: World, device?: Device): NPort[] {
  const { nPorts } = world.state;
  if (!device) return [...nPorts.values()].filter(({ ip }) => ip);
  const own = device.ports.flatMap((port) => world.port(port).interfaces.map((id) => need(nPorts.get(id))));
  return own.sort(byAge);
}

/** The order in which interfaces were made. */
export function byAge(a: NPort, b: NPort): number {
  return need(a.ip).routeIndex - need(b.ip).routeIndex;
}

export function vlanOf(world: World, { port, ip }: NPort): number {
  const { vnics, vlan } = world.settings(port);
  return vnics?.[ip?.vnic ?? '']?.vlan ?? vlan ?? DEFAULT_VLAN;
}

export function workingPorts(world: World, end: NPort): Port[] {
  return end.members.filter(
    (port) => port.state === 'online' && allowsVlan(world, world.link(port), vlanOf(world, end)),
  );
}

export function interfaceView(world: World, end: NPort): InterfaceView {
  const { id, port, members, protocols } = end;
  const { routeIndex, up } = need(end.ip);
  const vlan = vlanOf(world, end);
  const device = port.device.name;
  return {
    id,
    device,
    port: port.id,
    members: members.map((member) => member.id),
    vlan,
    address: `10.${vlan % 256}.${Math.floor(routeIndex / 240)}.${(routeIndex % 240) + 10}`,
    iqn: iqnOf(world, port.device),
    protocols,
    up,
  };
}
