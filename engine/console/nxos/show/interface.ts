// `show interface` in full, and its views of counters, credits, trunks and optics.

import { ingressLimitMbPerSec } from '../../../congestion/limits.ts';
import { mtuOf } from '../../../ethernet/dcb.ts';
import { linkMeters } from '../../../fabric/cabling.ts';
import { nodeWwn, switchPortWwn } from '../../../fabric/identity.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { clearCounters, portCounters } from '../../port-counters.ts';
import { lineMbPerSec } from '../commands/interface.ts';
import { creditLines, ethernetCounterLines, fcCounterLines, vfcCounterLines } from '../counters.ts';
import { shownVsan } from '../holds.ts';
import {
  allInterfaces,
  channelNumbers,
  type Interface,
  isLan,
  keyOf,
  longName,
  physical,
  readInterfaces,
  shortName,
} from '../interfaces.ts';
import { linkValue } from '../link-settings.ts';
import { writeRanges } from '../ranges.ts';
import { only } from '../selection.ts';
import { cabled, configOf, hasFibreChannel, portSettings, type Site } from '../settings.ts';
import { adminMode, headline, livePorts, operMode, speedGbps, statusOf, trunkVsans } from '../status.ts';

/** Short-wave optics reach no further on any fibre. */
const SHORT_WAVE_METERS = 500;

/** Those that were named; else all that the command is about. */
export function chosen(
  shell: Shell,
  args: Args,
  fits: (each: Interface) => boolean = () => true,
): Interface[] {
  const words = args.all('interface');
  if (words.length === 0) return allInterfaces(shell).filter(fits);
  return only(shell, fits, readInterfaces(shell, words));
}

export function isLongWave(site: Site, port: string): boolean {
  const live = cabled(site, port);
  return live !== undefined && linkMeters(site.world, site.world.link(live)) > SHORT_WAVE_METERS;
}

export function interfaceVsan(site: Site, { name, ports: [port] }: Interface): number {
  return port === undefined ? Number(configOf(site)[keyOf(name, 'vsan')]) || 1 : shownVsan(site, port);
}

function trunkLines(site: Site, each: Interface): string[] {
  const vsans = trunkVsans(site, each);
  if (
    !livePorts(site, each).some((port) => site.world.link(port).phase === 'up') ||
    operMode(site, each) === 'F' ||
    vsans.length === 0
  )
    return [];
  const list = (some: typeof vsans): string => `(${writeRanges(some.map(({ vsan }) => vsan))})`;
  return [
    `Trunk vsans (admin allowed and active) ${list(vsans)}`,
    `Trunk vsans (up)                       ${list(vsans.filter(({ problem }) => !problem))}`,
    `Trunk vsans (isolated)                 ${list(vsans.filter(({ problem }) => problem))}`,
  ];
}

function fcPortLines(site: Site, each: Interface): string[] {
  const { world, device } = site;
  const [name = ''] = each.ports;
  const port = cabled(site, name);
  const far = port && world.link(port).phase === 'up' ? world.peer(port) : undefined;
  const limit = port && ingressLimitMbPerSec(world, port);
  const dynamic = portSettings(site, name).ingressLimitMbPerSec === 'dynamic';
  const percent =
    limit === undefined ? 100 : Number(((100 * limit) / lineMbPerSec(site, name)).toPrecision(4));
  return [
    `Hardware is Fibre Channel, SFP is ${isLongWave(site, name) ? 'long wave laser (LW)' : 'short wave laser w/o OFC (SN)'}`,
    `Port WWN is ${switchPortWwn(world, { device, index: device.model.ports.indexOf(name) })}`,
    ...(far?.device.kind === 'switch'
      ? [`Peer port WWN is ${switchPortWwn(world, far)}`, `Peer switch WWN is ${nodeWwn(world, far.device)}`]
      : []),
    ...(port && far
      ? [`Transmit B2B Credit is ${port.txCredits}`, `Receive B2B Credit is ${far.txCredits}`]
      : []),
    ...(limit !== undefined || dynamic
      ? [`Ingress rate limit is ${percent}%${dynamic ? ' (dynamic)' : ''}`]
      : []),
    ...(portSettings(site, name).quarantined ? ['Congestion isolation is on'] : []),
  ];
}

function fcLines(shell: Shell, each: Interface): string[] {
  const { kind, ports } = each;
  const mode = operMode(shell, each);
  const [port] = livePorts(shell, each);
  const far = port && shell.world.peer(port);
  const fcid = far && shell.world.state.nPorts.get(far.id)?.login?.fcid;
  const channel = kind === 'fc' ? channelNumbers(shell).get(ports[0] ?? '') : undefined;
  const fixedGbps = linkValue(shell, each, 'gbps');
  const members = ports.map(
    (name) => `${name} [${statusOf(shell, physical(shell, name)).reason ? 'down' : 'up'}]`,
  );
  const hardware = {
    vfc: [`Bound interface is ${ports.map(longName).join(', ') || 'none'}`, 'Hardware is Ethernet'],
    'port-channel': [
      'Hardware is Fibre Channel',
      ...members.map((member, at) => `Member[${at + 1}] : ${member}`),
    ],
  };
  const lines = [
    ...(kind === 'vfc' || kind === 'port-channel' ? hardware[kind] : fcPortLines(shell, each)),
    `Admin port mode is ${adminMode(shell, each)}, trunk mode is on`,
    ...(mode ? [`Port mode is ${mode}${fcid ? `, FCID is 0x${fcid}` : ''}`] : []),
    `Port vsan is ${interfaceVsan(shell, each)}`,
    ...(kind === 'vfc' ? [] : [`Admin Speed is ${fixedGbps ? `${fixedGbps} Gbps` : 'auto'}`]),
    ...(mode && kind !== 'vfc' ? [`Operating Speed is ${speedGbps(shell, each)} Gbps`] : []),
    ...(channel === undefined ? [] : [`Belongs to port-channel${channel}`]),
    ...trunkLines(shell, each),
  ];
  return lines.map((line) => `    ${line}`);
}

function lanLines(shell: Shell, each: Interface): string[] {
  const gbps = speedGbps(shell, each);
  const channel = each.kind === 'ethernet' ? channelNumbers(shell).get(each.ports[0] ?? '') : undefined;
  return [
    ...(channel === undefined ? [] : [`  Belongs to Po${channel}`]),
    `  Hardware: ${each.kind === 'ethernet' ? 'Ethernet' : 'Port-Channel'}`,
    `  MTU ${mtuOf(shell.world, shell.device)} bytes, BW ${gbps * 1e6} Kbit`,
    '  Port mode is trunk',
    `  full-duplex, ${gbps > 0 ? `${gbps} Gb/s` : 'auto-speed'}`,
    ...(each.kind === 'ethernet'
      ? []
      : [`  Members in this channel: ${each.ports.map(shortName).join(', ')}`]),
  ];
}

function counterLines(shell: Shell, each: Interface): string[] {
  if (each.kind === 'vfc') return vfcCounterLines(shell, each);
  return isLan(shell, each) ? ethernetCounterLines(shell, each) : fcCounterLines(shell, each);
}

function fullLines(shell: Shell, each: Interface): string[] {
  const lan = isLan(shell, each);
  const description = configOf(shell)[keyOf(each.name, 'description')];
  return [
    headline(shell, each),
    ...(description ? [`${lan ? '  Description:' : '    Port description is'} ${description}`] : []),
    ...(lan ? lanLines(shell, each) : fcLines(shell, each)),
    ...counterLines(shell, each),
    '',
  ];
}

function showTrunks(shell: Shell, args: Args): void {
  const wanted = args.find('vsan');
  for (const each of chosen(shell, args, (one) => !isLan(shell, one))) {
    const vsans = trunkVsans(shell, each).filter(
      ({ vsan }) => wanted === undefined || vsan === Number(wanted),
    );
    const { word } = statusOf(shell, each);
    if (vsans.length === 0 && word !== 'isolated' && word !== 'trunking') {
      if (args.find('interface')) shell.print(`${each.name} is not trunking`);
      continue;
    }
    shell.print(headline(shell, each));
    shell.print(
      vsans.map(({ vsan, problem }) => `    Vsan ${vsan} is ${problem ? `down (${problem})` : 'up (None)'}`),
    );
  }
}

function creditReport(shell: Shell, each: Interface): string[] {
  const [port] = livePorts(shell, each);
  if (!port || statusOf(shell, each).reason) return [headline(shell, each)];
  return [
    headline(shell, each),
    `    Transmit B2B Credit is ${port.txCredits}`,
    `    Receive B2B Credit is ${shell.world.peer(port).txCredits}`,
    ...creditLines(shell, port),
  ];
}

function opticReport(shell: Shell, each: Interface, details: boolean): string[] {
  const [name = ''] = each.ports;
  const port = cabled(shell, name);
  const damage = (end: typeof port): string => {
    const { crcErrors, rxFrames } = portCounters(shell, end);
    return `${crcErrors} of ${rxFrames} frames with CRC errors${crcErrors > 0 ? '  --  warning' : ''}`;
  };
  return [
    `${each.name} sfp is present`,
    `    Transmitter type is ${isLongWave(shell, name) ? 'long wave laser' : 'short wave laser'}`,
    ...(port
      ? [`    Supported speeds are ${port.spec.speedsGbps[shell.world.link(port).medium].join(', ')} Gbps`]
      : []),
    ...(port ? [`    Cable length is ${linkMeters(shell.world, shell.world.link(port))} m`] : []),
    ...(details && port
      ? [
          '    Temperature, voltage and optical power are not simulated. The signal, by its frames:',
          `      Rx, as received here:        ${damage(port)}`,
          `      Tx, as received by the peer: ${damage(shell.world.peer(port))}`,
        ]
      : []),
    '',
  ];
}

function clear(shell: Shell, args: Args): void {
  const ports = chosen(shell, args).flatMap((each) => livePorts(shell, each));
  // The far ends too, since the optic's report counts what they receive.
  clearCounters(shell, [...ports, ...ports.map((port) => shell.world.peer(port))]);
}

export const showInterfaceCommands: Command[] = [
  {
    syntax: 'show interface [<interface...>]',
    help: 'Shows each interface’s state, the reason if it is down, its settings and its counters.',
    modes: '*',
    run: (shell, args) => shell.print(chosen(shell, args).flatMap((each) => fullLines(shell, each))),
  },
  {
    syntax: 'show interface [<interface...>] counters [detailed]',
    help: 'Shows rates, frames, errors and time without credit.',
    modes: '*',
    run: (shell, args) =>
      shell.print(chosen(shell, args).flatMap((each) => [each.name, ...counterLines(shell, each)])),
  },
  {
    syntax: 'show interface [<interface...>] trunk vsan [<vsan:vsan-id>]',
    help: 'Shows the VSANs that each ISL allows, and why any is down.',
    modes: '*',
    offered: hasFibreChannel,
    run: showTrunks,
  },
  {
    syntax: 'show interface [<interface...>] bbcredit',
    help: 'Shows the buffer-to-buffer credits granted, and those in hand now.',
    modes: '*',
    offered: hasFibreChannel,
    run: (shell, args) =>
      shell.print(
        chosen(shell, args, ({ kind }) => kind === 'fc').flatMap((each) => creditReport(shell, each)),
      ),
  },
  {
    syntax: 'show interface [<interface...>] transceiver [details]',
    help: 'Shows the optic and its cable, and in detail the frames damaged each way.',
    modes: '*',
    run: (shell, args) =>
      shell.print(
        chosen(shell, args, ({ kind }) => kind === 'fc' || kind === 'ethernet').flatMap((each) =>
          opticReport(shell, each, args.has('details')),
        ),
      ),
  },
  {
    syntax: 'clear counters [interface {all|<interface...>}]',
    help: 'Starts the counters again from zero.',
    modes: '*',
    run: clear,
  },
];
