// The addresses that log in: each host or array port, and its virtual ports.

import { LIFS } from '../catalog/arrays.ts';
import { createInterfaces } from '../ethernet/interfaces.ts';
import type { Protocol } from '../lab/fields.ts';

import type { NPort, Port } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { linkSettings } from './cabling.ts';
import { derivedWwn, nodeWwn, serialOf } from './identity.ts';

const BOTH_PROTOCOLS: Protocol[] = ['fcp', 'nvme-fc'];

export function createNPort(
  world: World,
  members: Port[],
  id: string,
  protocols: Protocol[],
  wwpn: string,
): NPort {
  const port = need(members[0]);
  const { device } = port;
  const nPort: NPort = {
    id,
    port,
    members,
    ref: world.core.call.newNPort(port.ref),
    role: device.kind === 'host' ? 'initiator' : 'target',
    protocols,
    virtual: id !== port.id,
    wwpn,
    wwnn: nodeWwn(world, device),
    // Never one that an earlier port of this name has had.
    epoch: world.state.revision,
    uplinks: [],
    ip: undefined,
    login: undefined,
    addressByte: undefined,
    lastFcid: undefined,
    dialogue: { steps: [], timer: undefined },
    told: new Map(),
    sessions: [],
  };
  world.state.nPorts.set(id, nPort);
  return nPort;
}

/** The ports of a host's or array's port channel, or the port alone. Their first holds its addresses. */
export function channelMembers(world: World, port: Port): Port[] {
  const { bundle } = linkSettings(world, world.link(port));
  if (bundle === undefined) return [port];
  return port.device.ports
    .map((id) => world.port(id))
    .filter((each) => linkSettings(world, world.link(each)).bundle === bundle);
}

export function createNPorts(world: World, ports: Port[]): void {
  if (ports.length === 0) return;
  const given = Object.values(world.state.lab.ports).flatMap((port) => [
    port,
    ...Object.values(port.virtualPorts ?? {}),
  ]);
  const taken = new Set(given.flatMap(({ wwpn }) => wwpn?.toLowerCase() ?? []));
  for (const { wwpn } of world.state.nPorts.values()) taken.add(wwpn);
  for (const port of ports) {
    const { device } = port;
    if (device.kind === 'switch') continue;
    createInterfaces(world, port);
    // FCoE cannot span the two switches of a vPC, so there each side has its own login.
    const members = channelMembers(world, port).filter(
      (each) => world.peer(each).device === world.peer(port).device,
    );
    if (members[0] !== port || !world.link(port).carriesFc) continue;
    const add = (id: string, protocols: Protocol[], wwpn: string): void => {
      const spoken = protocols.filter(
        (each) => each !== 'nvme-fc' || world.state.lab.devices[device.name]?.nvme !== false,
      );
      createNPort(world, members, id, spoken, wwpn);
      for (const member of members) member.nPorts.push(id);
    };
    const wwpnFor = (id: string, prefix: string, wanted: string | undefined): string => {
      const text = serialOf(world, device) + id.slice(device.name.length);
      let wwpn = wanted?.toLowerCase() ?? derivedWwn(prefix, device.model.oui, text);
      for (let attempt = 1; !wanted && taken.has(wwpn); attempt++)
        wwpn = derivedWwn(prefix, device.model.oui, `${text} ${attempt}`);
      taken.add(wwpn);
      return wwpn;
    };
    const settings = world.settings(port);
    const virtual = Object.entries(
      settings.virtualPorts ?? (device.kind === 'array' && device.model.lifs ? LIFS : {}),
    );
    const physicalWwpn = wwpnFor(port.id, device.kind === 'host' ? '1000' : '5', settings.wwpn);
    add(port.id, virtual.length > 0 ? [] : BOTH_PROTOCOLS, physicalWwpn);
    for (const [name, { protocol, wwpn }] of virtual) {
      const id = `${port.id}/${name}`;
      add(id, protocol ? [protocol] : BOTH_PROTOCOLS, wwpnFor(id, '2001', wwpn));
    }
  }
}
