// LIFs and the ports under them. The lab turns off a port as a whole, and has one MTU for a device.

import { portSpec } from '../../catalog/catalog.ts';
import { interfaceView } from '../../ethernet/interfaces.ts';
import { DEFAULT_MTU } from '../../lab/schema.ts';
import type { NPort } from '../../runtime/state.ts';
import { nPortsOf } from '../arrays/activity.ts';
import { arrayOf, setPortEnabled } from '../arrays/edits.ts';
import type { Args, Place, Shell } from '../dialect.ts';
import { VSERVER } from '../disk-identity.ts';
import { choice, command, confirmed, failed, invalid, type OntapCommand, vserverCommand } from './command.ts';
import { lifName, nodeName, nodeNamed, splitPort } from './names.ts';
import { fitsQuery, type Row, showCommand } from './show.ts';

const vserver = VSERVER;
const DATA_PROTOCOLS = { fcp: 'fcp', 'nvme-fc': 'fc-nvme', iscsi: 'iscsi', nfs: 'nfs', smb: 'cifs' };

export function lifsOf({ world, device }: Place): NPort[] {
  return nPortsOf(world, device)
    .filter(({ protocols }) => protocols.length > 0)
    .sort((a, b) => (lifName(a) < lifName(b) ? -1 : 1));
}

function lifRows(place: Place): Row[] {
  const { world, device } = place;
  return lifsOf(place).map((lif) => {
    const { node, slot } = splitPort(lif.port.name);
    const admin = lif.members.every((port) => world.settings(port).disabled) ? 'down' : 'up';
    const oper = (lif.ip ? lif.ip.up : lif.login) ? 'up' : 'down';
    const address = lif.ip && interfaceView(world, lif).address;
    return {
      vserver,
      lif: lifName(lif),
      'data-protocol': lif.protocols.map((protocol) => DATA_PROTOCOLS[protocol]),
      'curr-node': nodeName(device, node),
      'curr-port': slot,
      'status-oper': oper,
      'status-admin': admin,
      'is-home': true,
      address,
      wwpn: lif.wwpn || undefined,
      wwnn: lif.ip ? undefined : lif.wwnn,
      status: `${admin}/${oper}`,
      network: address ? `${address}/16` : lif.wwpn,
    };
  });
}

function portsIn({ world, device }: Place, medium: 'fc' | 'ethernet'): string[] {
  return device.model.ports.filter((name) => {
    const { speedsGbps, fcoe } = portSpec(device.model, name);
    const port = world.state.ports.get(`${device.name}:${name}`);
    return speedsGbps[medium].length > 0 || (medium === 'fc' && fcoe && port !== undefined);
  });
}

function portRows(place: Place, medium: 'fc' | 'ethernet'): Row[] {
  const { world, device } = place;
  const { lab, ports, nPorts } = world.state;
  return portsIn(place, medium).map((name) => {
    const id = `${device.name}:${name}`;
    const { node, slot } = splitPort(name);
    const [port, own, disabled] = [ports.get(id), nPorts.get(id), lab.ports[id]?.disabled];
    const gbps = port?.state === 'online' ? world.link(port).gbps : undefined;
    const common = { node: nodeName(device, node), 'status-admin': disabled ? 'down' : 'up' };
    if (medium === 'ethernet') {
      const mtu = lab.devices[device.name]?.mtu ?? DEFAULT_MTU;
      const speed = `auto/${gbps ? gbps * 1000 : '-'}`;
      const link = gbps ? 'up' : 'down';
      return {
        ...common,
        port: slot,
        ipspace: 'Default',
        'broadcast-domain': 'Default',
        link,
        mtu,
        speed,
        'up-admin': !disabled,
      };
    }
    const down = disabled ? 'offlined by user' : port ? 'link disconnected' : 'link not connected';
    return {
      ...common,
      adapter: slot,
      'status-oper': gbps ? 'online' : down,
      'connection-established': own?.login !== undefined,
      portaddr: own?.login?.fcid ?? 0,
      'data-link-rate': gbps ?? 0,
      'fc-wwnn': own?.wwnn,
      'fc-wwpn': own?.wwpn,
      'switch-port': gbps && port?.peer,
    };
  });
}

function portIn(shell: Shell, args: Args, medium: 'fc' | 'ethernet'): string {
  const node = nodeNamed(shell, arrayOf(shell), args.get('node'));
  const name = portsIn(shell, medium).find(
    (each) => splitPort(each).node === node && splitPort(each).slot === args.get('port'),
  );
  return name
    ? `${shell.device.name}:${name}`
    : failed(shell, `Node "${args.get('node')}" has no such port "${args.get('port')}".`);
}

function modifyLifs(shell: Shell, args: Args): void {
  const up = choice(shell, args, 'status-admin', ['up', 'down']) === 'up';
  const all = lifsOf(shell);
  const lifs = all.filter((lif) => fitsQuery(args.get('lif'), [lifName(lif)]));
  if (lifs.length === 0) failed(shell, "entry doesn't exist");
  const ports = new Set(lifs.flatMap(({ members }) => members));
  for (const { id } of ports) setPortEnabled(shell, id, up);
  const others = all.filter((lif) => ports.has(lif.port) && !lifs.includes(lif)).map(lifName);
  if (others.length > 0)
    shell.print(`Fabric Lab: a LIF goes with its port, so this applies to ${others.join(', ')} too.`);
  if (lifs.length > 1) shell.print(`${lifs.length} entries were modified.`);
}

/** False if the user thinks better of it. */
function setMtu(shell: Shell, typed: string): boolean {
  const mtu = Number(typed);
  if (!Number.isInteger(mtu) || mtu < 576 || mtu > 9216) invalid(shell, typed, 'mtu', '576..9216');
  if (!confirmed(shell, 'This changes the MTU of every Ethernet port in the broadcast domain "Default".'))
    return false;

  shell.act({ do: 'set-device', device: shell.device.name, mtu: mtu === DEFAULT_MTU ? null : mtu });
  return true;
}

const hasEthernet: OntapCommand['offered'] = ({ model }) => model.ethernet !== undefined;

export const networkCommands: OntapCommand[] = [
  showCommand('network interface show', {
    help: 'Lists the LIFs, whose WWPNs are the ones to zone.',
    fields: {
      vserver: 'Vserver Name',
      lif: 'Logical Interface Name',
      'data-protocol': 'Data Protocol',
      'curr-node': 'Current Node',
      'curr-port': 'Current Port',
      'status-oper': 'Operational Status',
      'status-admin': 'Administrative Status',
      'is-home': 'Is Home',
      address: 'Network Address',
      wwpn: 'FCP WWPN',
      wwnn: 'FCP WWNN',
    },
    keys: ['vserver', 'lif'],
    positional: ['lif'],
    columns: {
      vserver: 'Vserver',
      lif: 'Logical\nInterface',
      status: 'Status\nAdmin/Oper',
      network: 'Network\nAddress/Mask',
      'curr-node': 'Current\nNode',
      'curr-port': 'Current\nPort',
      'is-home': 'Is\nHome',
    },
    grouped: true,
    rows: lifRows,
  }),
  vserverCommand('network interface modify', {
    help: 'Takes a LIF down or up, and its port with it.',
    parameters: '-lif <lif> -status-admin <status-admin:up>',
    positional: ['lif'],
    run: modifyLifs,
  }),
  showCommand('network fcp adapter show', {
    help: 'Lists the physical Fibre Channel ports. Their WWPNs serve no LUNs where there are LIFs.',
    fields: {
      node: 'Node',
      adapter: 'Adapter',
      'status-admin': 'Administrative Status',
      'status-oper': 'Operational Status',
      portaddr: 'Host Port Address',
      'data-link-rate': 'Data Link Rate (Gbit)',
      'connection-established': 'Connection Established',
      'fc-wwnn': 'Adapter WWNN',
      'fc-wwpn': 'Adapter WWPN',
      'switch-port': 'Switch Port',
    },
    keys: ['node', 'adapter'],
    positional: ['node', 'adapter'],
    columns: {
      node: 'Node',
      adapter: 'Adapter',
      'connection-established': 'Connection\nEstablished',
      portaddr: 'Port\nAddress',
      'status-admin': 'Admin\nStatus',
      'status-oper': 'Operational\nStatus',
    },
    rows: (place) => portRows(place, 'fc'),
  }),
  command('network fcp adapter modify', {
    help: 'Turns a Fibre Channel port off or on.',
    parameters: '-node <node> -adapter <port> -status-admin <status-admin:up>',
    positional: ['node', 'adapter'],
    run: (shell, args) =>
      setPortEnabled(
        shell,
        portIn(shell, args, 'fc'),
        choice(shell, args, 'status-admin', ['up', 'down']) === 'up',
      ),
  }),
  showCommand('network port show', {
    help: 'Lists the Ethernet data ports and their MTU.',
    fields: {
      node: 'Node',
      port: 'Port',
      link: 'Link',
      mtu: 'MTU',
      speed: 'Speed Admin/Operational',
      'up-admin': 'Up Administrative',
      ipspace: 'IPspace Name',
      'broadcast-domain': 'Broadcast Domain',
    },
    keys: ['node', 'port'],
    positional: ['node', 'port'],
    columns: {
      node: 'Node',
      port: 'Port',
      ipspace: 'IPspace',
      'broadcast-domain': 'Broadcast Domain',
      link: 'Link',
      mtu: '>MTU',
      speed: 'Speed(Mbps)\nAdmin/Oper',
    },
    grouped: true,
    rows: (place) => portRows(place, 'ethernet'),
  }),
  command('network port modify', {
    help: 'Turns an Ethernet port off or on, or sets the MTU of all of them.',
    parameters: '-node <node> -port <port> [-mtu <mtu:number>] [-up-admin <up:boolean>]',
    positional: ['node', 'port'],
    offered: hasEthernet,
    run(shell, args) {
      const port = portIn(shell, args, 'ethernet');
      if (args.has('-mtu') && !setMtu(shell, args.get('mtu'))) return;
      if (args.has('-up-admin')) setPortEnabled(shell, port, args.get('up') === 'true');
    },
  }),
  command('network port broadcast-domain modify', {
    help: 'Sets the MTU of all Ethernet ports.',
    parameters: '-broadcast-domain Default [-ipspace Default] -mtu <mtu:number>',
    positional: ['broadcast-domain'],
    offered: hasEthernet,
    run: (shell, args) => setMtu(shell, args.get('mtu')),
  }),
];
