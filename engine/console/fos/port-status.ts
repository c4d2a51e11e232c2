// The state of the switch's ports, and who is logged in at them.

import { nodeWwn, switchPortWwn } from '../../fabric/identity.ts';
import type { Outage } from '../../fabric/outage.ts';
import type { NPort } from '../../runtime/state.ts';
import type { Command, Shell } from '../dialect.ts';
import { hex, row } from '../layout.ts';
import { portCounters } from '../port-counters.ts';
import {
  type CabledSocket,
  fcidOf,
  isOnline,
  isPersistentlyDisabled,
  loginsByPort,
  oneSocket,
  physicalState,
  portKey,
  portType,
  type Socket,
  sockets,
  speedText,
  trunkOf,
} from './ports.ts';
import {
  hardware,
  isPrincipal,
  isSwitchDisabled,
  ownDomain,
  setting,
  switchId,
  switchName,
} from './switch.ts';

export function portName(shell: Shell, { index }: Socket): string {
  return setting(shell, portKey(index, 'name')) ?? `port${index}`;
}

function portAddress(shell: Shell, { index }: Socket): string {
  return `${hex(ownDomain(shell)?.id ?? 0, 2)}${hex(index, 2)}00`;
}

export function segmentationCause(outage: Outage | undefined): string {
  if (outage?.kind === 'domain-conflict') return 'domain overlap';
  return outage?.kind === 'zone-conflict' ? 'zone conflict' : 'incompatible';
}

function islComment(shell: Shell, socket: CabledSocket): string {
  const { world } = shell;
  const { peer, link } = socket.cable;
  const master = trunkOf(shell, socket)[0] ?? socket;
  if (master.index !== socket.index)
    return `E-Port  (Trunk port, master is Port ${String(master.index).padStart(2)} )`;
  const neighbour = `${nodeWwn(world, peer.device)} "${switchName(world, peer.device)}"`;
  return `E-Port  ${neighbour}${link.bundle ? ' (Trunk master)' : ''}`;
}

function onlineComment(shell: Shell, socket: CabledSocket, logins: NPort[]): string {
  const { world, device } = shell;
  const { peer } = socket.cable;
  const type = portType(shell, socket.cable);
  if (type === 'E') return islComment(shell, socket);
  if (type === 'N') return `N-Port  ${switchPortWwn(world, peer)}`;
  const [first] = logins;
  // An NPV switch's uplink holds the port's first address itself.
  const virtual = logins.length - (peer.device.kind === 'switch' ? 0 : 1);
  const who = first?.wwpn ?? (peer.device.kind === 'switch' ? switchPortWwn(world, peer) : undefined);
  if (who === undefined) return 'G-Port';
  const address = first && world.isNpv(device) ? ` 0x${fcidOf(first)}` : '';
  const quarantine = socket.settings.quarantined ? ' (Slow Drain Quarantined)' : '';
  return `F-Port  ${virtual > 0 ? `1 N Port + ${virtual} NPIV public` : who}${address}${quarantine}`;
}

function comment(shell: Shell, socket: Socket, logins: NPort[]): string {
  const { settings, cable } = socket;
  if (settings.unlicensed) return '(No POD License) Disabled';
  if (settings.disabled) return isPersistentlyDisabled(shell, socket) ? 'Disabled (Persistent)' : 'Disabled';
  const outage = cable?.port.outage;
  if (cable?.port.state === 'segmented') return `E-Port  segmented,(${segmentationCause(outage)})`;
  if (isOnline(socket)) return onlineComment(shell, socket, logins);
  if (physicalState(socket) !== 'In_Sync') return '';
  const gateway = shell.world.isNpv(shell.device);
  if (outage?.kind === 'npiv-off')
    return gateway ? 'Disabled (Fabric does not support NPIV)' : 'Disabled (NPIV is off)';
  return gateway && outage?.kind === 'no-uplink' ? 'Disabled (N-Port Offline for F-Port)' : '';
}

function switchHeader(shell: Shell): string[] {
  const { world, device } = shell;
  const domain = ownDomain(shell);
  const disabled = isSwitchDisabled(shell);
  const wwn = `switchWwn:\t${nodeWwn(world, device)}`;
  const common = [
    `switchName:\t${switchName(world, device)}`,
    `switchType:\t${hardware(shell).switchType}`,
    `switchState:\t${disabled ? 'Offline' : 'Online'}`,
  ];
  if (!domain) return [...common, 'switchMode:\tAccess Gateway Mode', wwn];
  const { effective } = domain.zoning;
  return [
    ...common,
    'switchMode:\tNative',
    `switchRole:\t${disabled ? 'Disabled' : isPrincipal(domain) ? 'Principal' : 'Subordinate'}`,
    `switchDomain:\t${domain.id}${disabled ? ' (unconfirmed)' : ''}`,
    `switchId:\t${switchId(domain)}`,
    wwn,
    `zoning:\t\t${effective ? `ON (${effective.config})` : 'OFF'}`,
  ];
}

function portTable(shell: Shell): string[] {
  const logins = loginsByPort(shell);
  const line = (socket: Socket): string => {
    const { index, id, cable } = socket;
    const cells = [
      index,
      index,
      '',
      portAddress(shell, socket),
      cable ? 'id' : '--',
      speedText(shell, socket),
    ];
    const rest = [physicalState(socket), 'FC', comment(shell, socket, logins.get(id) ?? [])];
    return row([4, 3, 1, -8, -5, -8, -11, -3], [...cells, ...rest]);
  };
  return ['Index Port Address Media Speed       State   Proto', '='.repeat(50), ...sockets(shell).map(line)];
}

function showPort(shell: Shell, socket: Socket): string[] {
  const { index, cable, settings } = socket;
  const logins = loginsByPort(shell).get(socket.id) ?? [];
  const counters = portCounters(shell, cable?.port);
  const online = isOnline(socket);
  const flags = online
    ? `PRESENT ACTIVE ${portType(shell, socket.cable)}_PORT G_PORT U_PORT${logins.length > 1 ? ' NPIV' : ''} LOGICAL_ONLINE LOGIN`
    : `PRESENT U_PORT${settings.disabled || settings.unlicensed ? ' DISABLED' : ''}${cable?.port.state === 'segmented' ? ' SEGMENTED' : ''}`;
  const pair = (...cells: (string | number)[]): string => row([-18, -10, -13, -10], cells);
  return [
    `portIndex: ${String(index).padStart(3)}`,
    `portName: ${portName(shell, socket)}`,
    `portDisableReason: ${online ? 'None' : comment(shell, socket, logins) || 'None'}`,
    `portFlags: ${flags}`,
    `POD Port: ${settings.unlicensed ? 'Need license to enable the port' : 'Port is licensed'}`,
    `portState: ${online ? '1\tOnline' : '2\tOffline'}`,
    'Protocol: FC',
    `portPhys:  ${physicalState(socket)}`,
    `portId:    ${portAddress(shell, socket)}`,
    ...(cable ? [`portWwn:   ${switchPortWwn(shell.world, cable.port)}`] : []),
    'portWwn of device(s) connected:',
    ...logins.map(({ wwpn }) => `\t${wwpn}`),
    `portSpeed: ${speedText(shell, socket).replace(/G?$/, 'Gbps')}`,
    '',
    pair('Frames_tx:', counters.txFrames, 'Link_failure:', counters.linkFailures),
    pair('Frames_rx:', counters.rxFrames, 'Invalid_crc:', counters.crcErrors),
    pair('Discards:', counters.discards, 'Link_reset:', counters.linkResets),
  ];
}

function showLogins(shell: Shell, socket: Socket): string[] {
  const line = (nPort: NPort): string => {
    const { device } = nPort.port;
    const payloadBytes = device.kind === 'switch' ? '' : device.values.payloadBytes;
    const credits = socket.cable?.port.txCredits ?? 0;
    const cells = [nPort.virtual ? 'fd' : 'fe', fcidOf(nPort), nPort.wwpn, credits, payloadBytes, 8];
    return `${row([4, 7, 23, 5, 5, 3], cells)}  scr=0x${nPort.login?.registered ? 3 : 0}`;
  };
  const logins = loginsByPort(shell).get(socket.id) ?? [];
  return ['Type  PID     World Wide Name        credit df_sz cos', '='.repeat(53), ...logins.map(line)];
}

function showOptic(shell: Shell, socket: Socket): string[] {
  const { index, cable } = socket;
  if (!cable) return [`Port ${index}: No SFP installed in port.`];
  const far = portCounters(shell, cable.peer).crcErrors;
  return [
    'Identifier:  3    SFP',
    'Connector:   7    LC',
    `Transceiver: ${cable.port.spec.speedsGbps.fc.join(',')}_Gbps`,
    `RX Signal:   ${physicalState(socket) === 'No_Light' ? 'loss of signal' : 'present'}`,
    'RX Power:    not simulated',
    'TX Power:    not simulated',
    `Invalid CRC, this port:     ${portCounters(shell, cable.port).crcErrors}`,
    `Invalid CRC, attached port: ${far}`,
  ];
}

export const portStatusCommands: Command[] = [
  {
    syntax: 'switchshow',
    help: 'Shows the switch, and the state and neighbour of every port.',
    run: (shell) => shell.print([...switchHeader(shell), '', ...portTable(shell)]),
  },
  {
    syntax: 'portshow [-i] [-f] <port>',
    help: 'Shows one port in detail, with the WWPNs logged in at it.',
    run: (shell, args) => shell.print(showPort(shell, oneSocket(shell, args))),
  },
  {
    syntax: 'portloginshow <port>',
    help: 'Lists the fabric logins at a port: fe for FLOGI, fd for FDISC.',
    run: (shell, args) => shell.print(showLogins(shell, oneSocket(shell, args))),
  },
  {
    syntax: 'sfpshow [<port>] [-all] [-link] [-f]',
    help: 'Shows the optics, and for one port the CRC errors at both ends of its cable.',
    run(shell, args) {
      if (args.find('port') !== undefined) return shell.print(showOptic(shell, oneSocket(shell, args)));
      for (const socket of sockets(shell)) {
        const title = `Port ${String(socket.index).padStart(2)}:`;
        const speeds = socket.cable?.port.spec.speedsGbps.fc.join(',');
        if (!args.has('-all')) shell.print(`${title} ${speeds ? `id (sw) Speed: ${speeds}_Gbps` : '--'}`);
        else if (speeds)
          shell.print(['='.repeat(13), title, '='.repeat(13), ...showOptic(shell, socket), '']);
      }
    },
  },
];
