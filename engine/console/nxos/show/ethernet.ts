// VLANs, LLDP, priority flow control, queues and vPC.
import { vpcPeerOf } from '../../../drawing/lookups.ts';
import { ethernetView, mtuOf } from '../../../ethernet/dcb.ts';
import { isSuspended } from '../../../fabric/vsans.ts';
import { fcoeVlan } from '../../../lab/fields.ts';
import { DEFAULT_ETS } from '../../../lab/schema.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { inRows, row } from '../../layout.ts';
import { portCounters } from '../../port-counters.ts';
import { lldpWays } from '../commands/ethernet.ts';
import { fcoeVsans, switchVlans } from '../commands/vfc.ts';
import { latest } from '../counters.ts';
import { featureOn } from '../holds.ts';
import {
  allInterfaces,
  channelNumbers,
  type Interface,
  isLan,
  numberOf,
  portChannels,
  shortName,
} from '../interfaces.ts';
import { linkValue } from '../link-settings.ts';
import {
  className,
  POLICY_TYPES,
  policyInService,
  policyLines,
  policyNames,
  readPolicy,
} from '../policies.ts';
import { writeRanges } from '../ranges.ts';
import {
  configOf,
  hasEthernet,
  hasFcoe,
  hostname,
  MOST_VLAN,
  portSettings,
  type Site,
  switchOf,
} from '../settings.ts';
import { livePorts, statusOf } from '../status.ts';
import { ruled } from './brief.ts';
import { chosen } from './interface.ts';

const SHOW = { modes: '*', offered: hasEthernet } as const;

/** Those that were named, or else all that have a cable. */
function ethernetPorts(shell: Shell, args: Args): Interface[] {
  const named = chosen(shell, args, ({ kind }) => kind === 'ethernet');
  return args.find('interface') ? named : named.filter((each) => livePorts(shell, each).length > 0);
}

function trunks(site: Site): Interface[] {
  const members = channelNumbers(site);
  return allInterfaces(site)
    .filter((each) => isLan(site, each) && livePorts(site, each).length > 0)
    .filter(({ kind, ports: [port = ''] }) => kind === 'port-channel' || !members.has(port));
}

function allowedVlans(site: Site, each: Interface): string {
  return (
    writeRanges(linkValue(site, each, 'vlans') ?? []) ||
    (linkValue(site, each, 'vlans') ? 'none' : `1-${MOST_VLAN}`)
  );
}

function showVlans(shell: Shell): void {
  const all = trunks(shell);
  const widths = [-4, -32, -9, 0];
  shell.print([
    row(widths, ['VLAN', 'Name', 'Status', 'Ports']),
    row(
      widths,
      [4, 32, 9, 31].map((width) => '-'.repeat(width)),
    ),
  ]);
  for (const vlan of switchVlans(shell)) {
    const name =
      configOf(shell)[`vlan ${vlan} name`] ??
      (vlan === 1 ? 'default' : `VLAN${String(vlan).padStart(4, '0')}`);
    const ports = all
      .filter((each) => linkValue(shell, each, 'vlans')?.includes(vlan) ?? true)
      .map((each) => shortName(each.name));
    const [first = [], ...rest] = inRows(ports, 3);
    shell.print([
      row(widths, [vlan, name, 'active', first.join(', ')]),
      ...rest.map((more) => row(widths, ['', '', '', more.join(', ')])),
    ]);
  }
}

function showFcoeVlans(shell: Shell): void {
  const working = (vsan: number): boolean =>
    featureOn(shell, 'fcoe') && !isSuspended(shell.world.state.lab, shell.device.name, vsan);
  const widths = [-20, -22, 0];
  shell.print([
    row(widths, ['Original VLAN ID', 'Translated VSAN ID', 'Association State']),
    row(
      widths,
      [16, 18, 17].map((width) => '-'.repeat(width)),
    ),
  ]);
  shell.print(
    fcoeVsans(shell).map((vsan) =>
      row(widths, [fcoeVlan(vsan), vsan, working(vsan) ? 'Operational' : 'Non-Operational']),
    ),
  );
}

function lldpLines(shell: Shell, each: Interface): string[] {
  const ways = featureOn(shell, 'lldp') ? lldpWays(shell, each.ports[0] ?? '') : [];
  const flags = [ways.includes('transmit'), ways.includes('receive'), ways.length === 2].map((on) =>
    on ? 'Y' : 'N',
  );
  const [port] = livePorts(shell, each);
  const peer =
    port?.state === 'online' && ethernetView(shell.world, port).dcbx ? shell.world.peer(port) : undefined;
  return [
    `Interface Information: ${shortName(each.name)}`,
    `  Enable (tx/rx/dcbx): ${flags.join('/')}`,
    peer ? `  Peer: ${peer.device.name}, port ${peer.name}; DCBX has been agreed` : '  No remote peers exist',
    '',
  ];
}

function showNeighbors(shell: Shell, args: Args): void {
  const { world } = shell;
  const heard = ethernetPorts(shell, args)
    .flatMap((each) => livePorts(shell, each))
    .filter((port) => port.state === 'online' && ethernetView(world, port).dcbx);
  const rows = heard.map((port) => {
    const { device, name } = world.peer(port);
    return [
      hostname({ world, device }),
      shortName(port.name),
      device.kind === 'switch' ? 'B' : 'S',
      device.kind === 'switch' ? shortName(name) : name,
    ];
  });
  shell.print([
    ...ruled(['Device ID            Local Intf      Capability  Port ID'], [-20, -15, -11, 0], rows),
    `Total entries displayed: ${rows.length}`,
  ]);
}

function showPfc(shell: Shell, args: Args): void {
  const rows = ethernetPorts(shell, args).map((each) => {
    const [port] = livePorts(shell, each);
    const { pausesReceived, pausesSent } = portCounters(shell, port);
    const on = port?.state === 'online' && ethernetView(shell.world, port).pfc;
    return [
      each.name,
      portSettings(shell, each.ports[0] ?? '').pfc === false ? 'Off' : 'Auto',
      on ? 'On  (8)' : 'Off',
      pausesReceived,
      pausesSent,
    ];
  });
  const widths = [-18, -4, -14, -10, -10];
  const rule = '='.repeat(60);
  shell.print([
    rule,
    row(widths, ['Port', 'Mode', 'Oper(VL bmap)', 'RxPPP', 'TxPPP']),
    rule,
    ...rows.map((cells) => row(widths, cells)),
  ]);
}

function queuingLines(shell: Shell, each: Interface): string[] {
  const [port] = livePorts(shell, each);
  if (!port) return [`${each.name} has no cable`, ''];
  const { classes, pfc, mtu } = ethernetView(shell.world, port);
  const { pauseKib, resumeKib, headroomKib, bufferKib } = switchOf(shell).values;
  const counters = portCounters(shell, port);
  const used = latest(shell, port)?.utilizationPercentByProtocol;
  const widths = [-18, -11, 14, 12];
  const txRows = classes.map(({ name, strict, percent, carries }) => [
    `    ${className(name)}`,
    strict ? 'priority' : 'WRR',
    percent,
    `${carries.reduce((sum, traffic) => sum + (used?.[traffic] ?? 0), 0).toFixed(1)}%`,
  ]);
  return [
    `${each.name} queuing information:`,
    '  TX Queuing',
    ...[['    class', 'sched-type', 'oper-bandwidth', 'link in use'], ...txRows].map((cells) =>
      row(widths, cells),
    ),
    '  RX Queuing',
    '    class-fcoe',
    `    q-size: ${(pauseKib + headroomKib) * 1024}, drop-type: ${pfc ? `no-drop, xon: ${resumeKib * 1024}, xoff: ${pauseKib * 1024}` : 'drop'}`,
    `        Pkts discarded on ingress               : ${counters.fcoeDrops}`,
    `        Pause frames sent, received             : ${counters.pausesSent}, ${counters.pausesReceived}`,
    '    each other class',
    `    q-size: ${bufferKib * 1024}, HW MTU: ${mtu} (${mtu} configured), drop-type: drop`,
    `        Pkts discarded on ingress               : ${counters.bufferDrops}`,
    `        Pkts over the MTU                       : ${counters.oversizeDrops}`,
    '',
  ];
}

function showPolicies(shell: Shell, args: Args): void {
  const named = POLICY_TYPES.filter((type) => args.has(type));
  for (const type of named.length > 0 ? named : POLICY_TYPES) {
    const inService = policyInService(shell, type);
    const standard =
      type === 'queuing' ? { shares: DEFAULT_ETS } : { shares: {}, mtu: mtuOf(shell.world, shell.device) };
    const names = policyNames(shell, type).filter((name) =>
      args.has('system') ? name === inService : name === (args.find('name') ?? name),
    );
    const policies = names.map((name) => policyLines(type, name, readPolicy(shell, type, name)));
    if (inService === undefined && !args.find('name'))
      policies.push(policyLines(type, `default-${type}`, standard));
    shell.print([
      '',
      `  Type ${type} policy-maps`,
      `  ${'='.repeat(28)}`,
      ...policies.flat().map((line) => `  ${line}`),
    ]);
  }
}

function showVpc(shell: Shell): void {
  const { world } = shell;
  const peer =
    vpcPeerOf(world.state.lab, shell.device.name) ??
    shell.fail('vPC is not configured. A pair is made with vpcPeer, in the lab file or the inspector.');
  const peerLinks = trunks(shell).filter((each) =>
    livePorts(shell, each).some((port) => world.peer(port).device.name === peer),
  );
  const channels = portChannels(shell).filter((each) =>
    livePorts(shell, each).some((port) => world.link(port).bundle?.kind === 'vpc'),
  );
  const isUp = (each: Interface): boolean => !statusOf(shell, each).reason;
  const cells = (each: Interface): (string | number)[] => [
    numberOf(each),
    shortName(each.name),
    isUp(each) ? 'up' : 'down',
    allowedVlans(shell, each),
  ];
  const section = (title: string, some: Interface[]): string[] => [
    '',
    title,
    ...ruled(['id    Port     Status Active vlans'], [-5, -8, -6, 0], some.map(cells)),
  ];
  shell.print([
    `vPC peer                          : ${peer}`,
    `Peer status                       : ${peerLinks.some(isUp) ? 'peer adjacency formed ok' : 'peer link is down'}`,
    `vPC keep-alive status             : ${world.state.lab.devices[peer]?.failed ? 'peer is not reachable' : 'peer is alive'}`,
    `Number of vPCs configured         : ${channels.length}`,
    ...section('vPC Peer-link status', peerLinks),
    ...section('vPC status', channels),
  ]);
}

export const showEthernetCommands: Command[] = [
  {
    syntax: 'show vlan [brief]',
    help: 'Lists the VLANs, and the trunks that allow each.',
    ...SHOW,
    run: showVlans,
  },
  {
    syntax: 'show vlan fcoe',
    help: 'Lists the VLANs that carry a VSAN.',
    modes: '*',
    offered: hasFcoe,
    run: showFcoeVlans,
  },
  {
    syntax: 'show interface [<interface...>] {trunk|switchport}',
    help: 'Shows the VLANs that each Ethernet trunk allows.',
    ...SHOW,
    run: (shell, args) => {
      const some = args.find('interface') ? chosen(shell, args, (each) => isLan(shell, each)) : trunks(shell);
      shell.print(
        ruled(
          ['Port          Vlans Allowed on Trunk'],
          [-13, 0],
          some.map((each) => [shortName(each.name), allowedVlans(shell, each)]),
        ),
      );
    },
  },
  {
    syntax: 'show lldp interface [<interface...>]',
    help: 'Shows whether LLDP and DCBX run on a port, and who answers.',
    ...SHOW,
    run: (shell, args) => shell.print(ethernetPorts(shell, args).flatMap((each) => lldpLines(shell, each))),
  },
  {
    syntax: 'show lldp neighbors [interface <interface...>]',
    help: 'Lists the devices that LLDP has found.',
    ...SHOW,
    run: showNeighbors,
  },
  {
    syntax: 'show interface [<interface...>] priority-flow-control',
    help: 'Shows whether PFC is on, and the pause frames each way.',
    ...SHOW,
    run: showPfc,
  },
  {
    syntax: 'show queuing [interface [<interface...>]]',
    help: 'Shows each class’s share, its use of the link, its buffers and its drops.',
    ...SHOW,
    run: (shell, args) =>
      shell.print(ethernetPorts(shell, args).flatMap((each) => queuingLines(shell, each))),
  },
  {
    syntax: 'show policy-map [system] [type {queuing|network-qos} [<name:policy>]]',
    help: 'Shows the policies, or with `system` those in service.',
    ...SHOW,
    run: showPolicies,
  },
  {
    syntax: 'show vpc [brief]',
    help: 'Shows the vPC peer, its link, and the channels that span the pair.',
    ...SHOW,
    run: showVpc,
  },
];
