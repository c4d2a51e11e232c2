// The addresses that log in: each host or array port, and its virtual ports.
import type { Protocol } from '../lab/fields.ts';
import type { PortSettings } from '../lab/schema.ts';
import { hash64 } from '../runtime/hash.ts';
import type { NPort, Port } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';

const BOTH_PROTOCOLS: Protocol[] = ['fcp', 'nvme-fc'];
const LIFS: NonNullable<PortSettings['virtualPorts']> = {
  fcp: { protocol: 'fcp' },
  nvme: { protocol: 'nvme-fc' },
};

/** The prefix, the vendor's OUI, and as many digits of the name's hash as make sixteen. */
function derivedWwn(prefix: string, oui: string, name: string): string {
  const digits = (prefix + oui + hash64(name).toString(16).padStart(16, '0')).slice(0, 16);
  return digits.replace(/(..)(?!$)/g, '$1:');
}

function createNPort(world: World, port: Port, id: string, protocols: Protocol[], wwpn: string): void {
  const { device } = port;
  const nPort: NPort = {
    id,
    port,
    ref: world.core.call.newNPort(),
    role: device.kind === 'host' ? 'initiator' : 'target',
    protocols,
    virtual: id !== port.id,
    wwpn,
    wwnn: derivedWwn('2000', device.model.oui, device.name),
    epoch: 0,
    dialogue: { steps: [] },
    told: new Map(),
    sessions: [],
  };
  world.state.nPorts.set(id, nPort);
  port.nPorts.push(id);
}

export function createNPorts(world: World): void {
  const given = Object.values(world.state.lab.ports).flatMap((port) => [
    port,
    ...Object.values(port.virtualPorts ?? {}),
  ]);
  const taken = new Set(given.flatMap(({ wwpn }) => wwpn?.toLowerCase() ?? []));
  for (const port of world.state.ports.values()) {
    const { device } = port;
    if (device.kind === 'switch') continue;
    const wwpnFor = (id: string, prefix: string, wanted: string | undefined): string => {
      let wwpn = wanted?.toLowerCase() ?? derivedWwn(prefix, device.model.oui, id);
      for (let attempt = 1; !wanted && taken.has(wwpn); attempt++)
        wwpn = derivedWwn(prefix, device.model.oui, `${id} ${attempt}`);
      taken.add(wwpn);
      return wwpn;
    };
    const settings = world.settings(port);
    const virtual = Object.entries(
      settings.virtualPorts ?? (device.kind === 'array' && device.model.lifs ? LIFS : {}),
    );
    const physicalWwpn = wwpnFor(port.id, device.kind === 'host' ? '1000' : '5', settings.wwpn);
    createNPort(world, port, port.id, virtual.length > 0 ? [] : BOTH_PROTOCOLS, physicalWwpn);
    for (const [name, { protocol, wwpn }] of virtual) {
      const id = `${port.id}/${name}`;
      createNPort(world, port, id, protocol ? [protocol] : BOTH_PROTOCOLS, wwpnFor(id, '2001', wwpn));
    }
  }
}
