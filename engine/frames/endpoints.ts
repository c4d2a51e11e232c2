// Turns the engine's references into names and addresses.

import { interfaceView } from '../ethernet/interfaces.ts';
import { nodeWwn, serialOf, switchPortWwn } from '../fabric/identity.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import { hashBelow } from '../runtime/hash.ts';
import type { Ref } from '../runtime/heap.ts';
import type { NPort, Path, Port } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';
import type { Control, Endpoint, FrameContent } from './types.ts';

export const SERVICES = {
  login: { id: 'Login server', fcid: 0xfffffe },
  controller: { id: 'Fabric controller', fcid: 0xfffffd },
  names: { id: 'Name server', fcid: 0xfffffc },
} as const;

const OUTSIDE_FCOE: Control['name'][] = ['DCBX', 'FIP VLAN', 'FIP solicitation', 'FLOGI', 'FDISC'];

/** On Ethernet these come before the fabric has granted an address, and so go by LLDP or FIP. */
export function precedesFcoe(content: FrameContent): boolean {
  return content.type === 'control' && OUTSIDE_FCOE.includes(content.control.name);
}

const NO_WWN = '00:00:00:00:00:00:00:00';

/** Stands for a port that was removed while its frames were on the way. */
const GONE: Endpoint = {
  id: '(removed)',
  device: '',
  fcid: 0,
  wwpn: NO_WWN,
  wwnn: NO_WWN,
  mac: '02:00:00:00:00:00',
  role: 'fabric',
};

function macFrom(prefix: string, low: number): string {
  return (prefix + low.toString(16).padStart(6, '0')).replace(/(..)(?!$)/g, '$1:');
}

/** The address that the fabric gives an FCoE login: FC-MAP, then the FCID. */
export function fabricProvidedMac(fcid: number): string {
  return macFrom('0efc00', fcid);
}

export function fcidOf(nPort: NPort | undefined): number {
  return Number.parseInt(nPort?.lastFcid ?? '0', 16);
}

/** Each answer is kept, so that a busy link's frames share a few objects. */
export class Endpoints {
  private nPorts = new Map<number, NPort>();
  private paths = new Map<number, Path>();
  private readonly known = new Map<string, Endpoint>();
  private revision = -1;

  constructor(private readonly world: World) {}

  /** Call before each batch of records. */
  refresh(): void {
    if (this.revision === this.world.state.revision) return;
    this.revision = this.world.state.revision;
    this.known.clear();
  }

  private mac({ device, id }: Port, suffix = ''): string {
    const text = serialOf(this.world, device) + id.slice(device.name.length) + suffix;
    return macFrom(device.model.oui, hashBelow(text, 2 ** 24));
  }

  ofPort(port: Port): Endpoint {
    const key = `port ${port.id}`;
    const { world } = this;
    const own = world.state.nPorts.get(port.nPorts[0] ?? '');
    const endpoint = this.known.get(key) ?? {
      id: port.id,
      device: port.device.name,
      fcid: 0,
      wwpn: own?.wwpn ?? switchPortWwn(world, port),
      wwnn: nodeWwn(world, port.device),
      mac: this.mac(port),
      role: own?.role ?? 'fabric',
    };
    this.known.set(key, endpoint);
    return endpoint;
  }

  ofNPort(nPort: NPort | undefined): Endpoint {
    if (!nPort || !this.world.state.devices.has(nPort.port.device.name)) return GONE;
    const { id, port, wwpn, wwnn, role, lastFcid } = nPort;
    const key = `${id} ${lastFcid}`;
    let endpoint = this.known.get(key);
    if (endpoint) return endpoint;
    const mac = this.mac(port, nPort.ip ? `/${nPort.ip.vnic ?? 'ip'}` : '');
    endpoint = { id, device: port.device.name, fcid: fcidOf(nPort), wwpn, wwnn, mac, role };
    if (nPort.ip) {
      const { address, vlan, iqn } = interfaceView(this.world, nPort);
      endpoint.ip = { address, vlan, iqn };
    }
    this.known.set(key, endpoint);
    return endpoint;
  }

  ofFlow(flow: Ref<wasm.Flow>): [source: NPort | undefined, destination: NPort | undefined] {
    const { source, destination } = this.world.core.at(wasm.Flow, flow);
    if (!this.nPorts.has(source) || !this.nPorts.has(destination))
      this.nPorts = new Map([...this.world.state.nPorts.values()].map((nPort) => [nPort.ref, nPort]));
    return [this.nPorts.get(source), this.nPorts.get(destination)];
  }

  path(ref: number): Path | undefined {
    if (ref !== 0 && !this.paths.has(ref))
      this.paths = new Map([...this.world.state.paths.values()].map((path) => [path.ref, path]));
    return this.paths.get(ref);
  }
}
