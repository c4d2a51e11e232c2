// The switches of the fabric, and the ways between them.

import { islCost } from '../../fabric/fspf.ts';
import { nodeWwn } from '../../fabric/identity.ts';
import type { Domain } from '../../runtime/state.ts';
import { need } from '../../runtime/world.ts';
import type { Command, Shell } from '../dialect.ts';
import { row } from '../layout.ts';
import { routeBetween } from '../round-trip.ts';
import { type CabledSocket, isOnline, portType, sockets, trunkOf } from './ports.ts';
import {
  fabricDomain,
  fabricMembers,
  isPrincipal,
  isSwitchDisabled,
  managementAddress,
  ownDomain,
  switchId,
  switchName,
  wholeNumber,
} from './switch.ts';

function showFabric(shell: Shell): string[] {
  const { world } = shell;
  const members = fabricMembers(world, fabricDomain(shell));
  if (isSwitchDisabled(shell)) return ['no fabric'];
  const line = (domain: Domain): string => {
    const device = domain.switch;
    const name = `${isPrincipal(domain) ? '>' : ' '}"${switchName(world, device)}"`;
    const addresses = [nodeWwn(world, device), managementAddress(world, device), '0.0.0.0'];
    return row([4, 6, 23, -15, -14], [`${domain.id}:`, switchId(domain), ...addresses, name]);
  };
  return [
    'Switch ID   Worldwide Name           Enet IP Addr    FC IP Addr      Name',
    '-'.repeat(73),
    ...members.map(line),
    ...(members.length > 1 ? ['', `The Fabric has ${members.length} switches`] : []),
  ];
}

/** The working ISLs, each as its trunk's members. */
function trunks(shell: Shell): CabledSocket[][] {
  fabricDomain(shell);
  return sockets(shell)
    .filter(isOnline)
    .filter(({ cable }) => portType(shell, cable) === 'E')
    .flatMap((socket) => {
      const members = trunkOf(shell, socket);
      return members[0]?.index === socket.index ? [members] : [];
    });
}

function islEnds({ world }: Shell, { index, cable: { peer } }: CabledSocket): string {
  const domain = ownDomain({ world, device: peer.device })?.id ?? 0;
  return row([3, 0, 3, 24, 4], [index, '->', peer.index, nodeWwn(world, peer.device), domain], '');
}

function showIsls(shell: Shell): string[] {
  const lines = trunks(shell).map((members, at) => {
    const master = need(members[0]);
    const { peer, link } = master.cable;
    const gbps = link.gbps ?? 0;
    const rates = `sp: ${gbps.toFixed(3)}G bw: ${(gbps * members.length).toFixed(3)}G`;
    const modes = `${link.bundle ? ' TRUNK' : ''}${link.dataChannels > 1 ? ' QOS' : ''}`;
    return `${String(at + 1).padStart(3)}:${islEnds(shell, master)} ${switchName(shell.world, peer.device)} ${rates}${modes}`;
  });
  return lines.length > 0 ? lines : ['No ISL found'];
}

function trunkLoad({ world }: Shell, members: CabledSocket[]): string[] {
  const gbps = members.reduce((sum, { cable }) => sum + (cable.link.gbps ?? 0), 0);
  return (['port', 'peer'] as const).map((end) => {
    const figures = members.map(({ cable }) => world.state.lastSample?.ports[cable[end].id]);
    const percent = figures.reduce((sum, each) => sum + (each?.utilizationPercent ?? 0), 0) / members.length;
    const used = `${((gbps * percent) / 100).toFixed(2)}Gbps (${percent.toFixed(2)}%)`;
    return `    ${end === 'port' ? 'Tx' : 'Rx'}: Bandwidth ${gbps.toFixed(2)}Gbps, Throughput ${used}`;
  });
}

function showTrunks(shell: Shell, withLoad: boolean): string[] {
  const groups = trunks(shell).filter(([master]) => master?.cable.link.bundle);
  if (groups.length === 0) return ['No trunking links'];
  return groups.flatMap((members, at) => [
    ...members.map((member, place) =>
      place === 0
        ? `${String(at + 1).padStart(3)}:${islEnds(shell, member)} MASTER`
        : `    ${islEnds(shell, member)}`,
    ),
    ...(withLoad ? trunkLoad(shell, members) : []),
    '',
  ]);
}

function showRoutes({ world }: Shell, from: Domain, to: Domain): string[] {
  const outs = (from.nextPorts.get(to.index) ?? []).map((id) => world.port(id));
  const ways = [...new Set(outs.map(({ way }) => way))].map((way) => outs.filter((port) => port.way === way));
  const metric = routeBetween(world, from, to).reduce((sum, port) => sum + islCost(world, port), 0);
  return [
    '',
    `Domain:\t\t${to.id}`,
    `Metric:\t\t${metric}`,
    `Name:\t\t${switchName(world, to.switch)}`,
    `Path Count:\t${ways.length}`,
    ...ways.flatMap((ports) => [
      '',
      `\tHops:\t\t\t${routeBetween(world, from, to, ports[0]).length}`,
      `\tOut Port:\t\t${ports[0]?.index}`,
      `\tTotal Bandwidth:\t${ports.reduce((sum, port) => sum + (world.link(port).gbps ?? 0), 0).toFixed(3)} Gbps`,
      '\tFlags:\t\t\tD',
    ]),
  ];
}

export const fabricStatusCommands: Command[] = [
  {
    syntax: 'fabricshow',
    help: 'Lists the switches of the fabric; > marks the principal.',
    run: (shell) => shell.print(showFabric(shell)),
  },
  {
    syntax: 'islshow',
    help: 'Lists the working inter-switch links, a trunk as one.',
    run: (shell) => shell.print(showIsls(shell)),
  },
  {
    syntax: 'trunkshow [-perf]',
    help: 'Lists the working members of each trunk, and with -perf its load.',
    run: (shell, args) => shell.print(showTrunks(shell, args.has('-perf'))),
  },
  {
    syntax: 'topologyshow [<domain>]',
    help: 'Shows the cost of, and the ways to, each other domain.',
    run(shell, args) {
      const own = fabricDomain(shell);
      const members = fabricMembers(shell.world, own);
      const word = args.find('domain');
      const wanted = word === undefined ? undefined : wholeNumber(shell, word, 'domain', 1, 239);
      if (wanted !== undefined && !members.some(({ id }) => id === wanted))
        shell.fail(`Domain ${wanted} is unreachable`);
      shell.print(['', `${members.length} domain(s) in the fabric; Local Domain ID: ${own.id}`]);
      for (const domain of members) {
        if (domain !== own && domain.id === (wanted ?? domain.id))
          shell.print(showRoutes(shell, own, domain));
      }
    },
  },
];
