// VSANs, domains and routes.
import { fabricOf } from '../../../fabric/domains.ts';
import { islCost } from '../../../fabric/fspf.ts';
import { nodeWwn } from '../../../fabric/identity.ts';
import { isSuspended } from '../../../fabric/vsans.ts';
import type { Domain, Port } from '../../../runtime/state.ts';
import { need, type World } from '../../../runtime/world.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { hex, inRows, row } from '../../layout.ts';
import { pendingDomain, runningDomain } from '../commands/switch.ts';
import { allInterfaces, fabricInterface, type Interface, isLan, readInterfaces } from '../interfaces.ts';
import { writeRanges } from '../ranges.ts';
import {
  hasFibreChannel,
  hostname,
  ISOLATED_VSAN,
  knownVsan,
  type Site,
  switchVsans,
  vsanName,
} from '../settings.ts';
import { statusOf, trunkVsans } from '../status.ts';
import { ruled } from './brief.ts';
import { interfaceVsan } from './interface.ts';
import { chosenDomains } from './logins.ts';

const SHOW = { modes: '*', offered: hasFibreChannel } as const;

function vsanMembers(site: Site, vsan: number): Interface[] {
  return allInterfaces(site).filter((each) => !isLan(site, each) && interfaceVsan(site, each) === vsan);
}

function chosenVsans(shell: Shell, args: Args): number[] {
  const named = args.find('vsan');
  return named === undefined ? switchVsans(shell) : [knownVsan(shell, named)];
}

function showVsans(shell: Shell, args: Args): void {
  const trunked = allInterfaces(shell).flatMap((each) => trunkVsans(shell, each));
  for (const vsan of chosenVsans(shell, args)) {
    const suspended = isSuspended(shell.world.state.lab, shell.device.name, vsan);
    const up =
      vsanMembers(shell, vsan).some((each) => !statusOf(shell, each).reason) ||
      trunked.some((each) => each.vsan === vsan && !each.problem);
    shell.print([
      `vsan ${vsan} information`,
      `         name:${vsanName(shell, vsan)}  state:${suspended ? 'suspended' : 'active'}`,
      '         interoperability mode:default',
      '         loadbalancing:src-id/dst-id/oxid',
      `         operational state:${up && !suspended ? 'up' : 'down'}`,
      '',
    ]);
  }
  if (!args.find('vsan')) shell.print(`vsan ${ISOLATED_VSAN}:isolated_vsan`);
}

function showMembership(shell: Shell, args: Args): void {
  for (const vsan of [...chosenVsans(shell, args), ...(args.find('vsan') ? [] : [ISOLATED_VSAN])]) {
    const names = vsanMembers(shell, vsan).map(({ name }) => name);
    shell.print(`vsan ${vsan}${vsan === ISOLATED_VSAN ? '(isolated_vsan)' : ''} interfaces:`);
    shell.print([...inRows(names, 4).map((cells) => `    ${row([-17, -17, -17, -17], cells)}`), '']);
  }
}

function domainId({ id }: Pick<Domain, 'id'>): string {
  return `0x${hex(id, 2)}(${id})`;
}

function showDomainList(shell: Shell, args: Args): void {
  for (const own of chosenDomains(shell, args)) {
    const { domains } = fabricOf(shell.world, own);
    const line = (domain: Domain, at: number): string =>
      row(
        [9, 26, 0, 0],
        [
          domainId(domain),
          nodeWwn(shell.world, domain.switch),
          ...(domain === own ? ['[Local]'] : []),
          at === 0 ? '[Principal]' : '',
        ],
      );
    const head = ['Domain ID              WWN', '---------    -----------------------'];
    shell.print([
      '',
      `VSAN ${own.vsan}`,
      `Number of domains: ${domains.length}`,
      ...head,
      ...domains.map(line),
    ]);
  }
}

function showDomain(shell: Shell, args: Args): void {
  const { id = 0, insistent } = pendingDomain(shell) ?? runningDomain(shell);
  for (const own of chosenDomains(shell, args)) {
    const principal = need(fabricOf(shell.world, own).domains[0]);
    shell.print([
      `VSAN ${own.vsan}`,
      `The local switch is ${principal === own ? 'the Principal' : 'a Subordinated'} Switch.`,
      '',
      'Local switch run time information:',
      `        Local switch WWN:    ${nodeWwn(shell.world, own.switch)}`,
      `        Running fabric name: ${nodeWwn(shell.world, principal.switch)}`,
      `        Current domain ID: ${domainId(own)}`,
      '',
      'Local switch configuration information:',
      `        Configured domain ID: ${domainId({ id })} (${insistent ? 'static' : 'preferred'})`,
      '',
    ]);
  }
}

/** One for each ISL or port channel that carries the VSAN. */
function adjacencies(world: World, { switch: owner, vsan }: Domain): { port: Port; far: Domain }[] {
  const ports = owner.ports.map((id) => world.port(id)).filter((port) => world.link(port).joined.has(vsan));
  return ports
    .filter((port) => ports.find(({ way }) => way === port.way) === port)
    .sort((a, b) => a.index - b.index)
    .map((port) => ({ port, far: need(world.state.domains.get(`${world.peer(port).device.name}:${vsan}`)) }));
}

function interfaceAt(world: World, { device, name }: Port): string {
  return device.kind === 'switch' && device.model.family === 'nxos'
    ? fabricInterface({ world, device }, name)
    : `port ${name}`;
}

function showTopology(shell: Shell, args: Args): void {
  const { world } = shell;
  const widths = [16, 12, 18, 0];
  for (const domain of chosenDomains(shell, args)) {
    const rows = adjacencies(world, domain).map(({ port, far }) => [
      interfaceAt(world, port),
      domainId(far),
      interfaceAt(world, world.peer(port)),
      `  ${hostname({ world, device: far.switch })}`,
    ]);
    if (rows.length === 0) continue;
    const heading = row(widths, ['Interface', 'Peer Domain', 'Peer Interface', '  Switch Name']);
    shell.print(['', `FC Topology for VSAN ${domain.vsan} :`, ...ruled([heading], widths, rows)]);
  }
}

function fspfLines(world: World, domain: Domain, args: Args): string[] {
  const { vsan } = domain;
  const { domains } = fabricOf(world, domain);
  if (args.has('interface')) {
    return adjacencies(world, domain).flatMap(({ port, far }) => [
      `FSPF interface ${interfaceAt(world, port)} in VSAN ${vsan}`,
      `Interface cost is ${islCost(world, port)}`,
      'FSPF State is FULL',
      `Neighbor Domain Id is ${domainId(far)}`,
      '',
    ]);
  }
  if (args.has('database')) {
    return domains.flatMap((each) => {
      const rows = adjacencies(world, each).map(({ port, far }) => [
        domainId(far),
        interfaceAt(world, port),
        interfaceAt(world, world.peer(port)),
        islCost(world, port),
      ]);
      const widths = [-12, -16, -16, 5];
      return [
        `FSPF Link State Database for VSAN ${vsan} Domain ${domainId(each)}`,
        `Number of links = ${rows.length}`,
        ...ruled([row(widths, ['NbrDomainId', 'Interface', 'NbrInterface', 'Cost'])], widths, rows),
        '',
      ];
    });
  }
  if (args.has('route')) {
    const rows = domains.flatMap((far) => {
      const ways = new Set(domain.nextPorts.get(far.index)?.map((id) => interfaceAt(world, world.port(id))));
      return ways.size > 0 ? [[vsan, domainId(far), [...ways].join(' ')]] : [];
    });
    return ruled(['VSAN Number  Dest Domain  Next hops'], [-12, -12, 0], rows);
  }
  return [
    `FSPF routing for VSAN ${vsan}`,
    'FSPF routing administration status is enabled',
    'FSPF routing operational status is UP',
    `Local Domain is ${domainId(domain)}`,
    `Number of LSRs = ${domains.length}`,
    '',
  ];
}

export const showFabricCommands: Command[] = [
  {
    syntax: 'show vsan [<vsan:vsan-id>]',
    help: 'Shows each VSAN’s name and state.',
    ...SHOW,
    run: showVsans,
  },
  {
    syntax: 'show vsan [<vsan:vsan-id>] membership',
    help: 'Lists the interfaces in each VSAN.',
    ...SHOW,
    run: showMembership,
  },
  {
    syntax: 'show vsan membership interface <interface...>',
    help: 'Shows an interface’s VSAN.',
    ...SHOW,
    run: (shell, args) =>
      shell.print(
        readInterfaces(shell, args.all('interface')).flatMap((each) => [
          each.name,
          `        vsan:${interfaceVsan(shell, each)}`,
        ]),
      ),
  },
  {
    syntax: 'show vsan usage',
    help: 'Lists the VSAN numbers in use.',
    ...SHOW,
    run: (shell) =>
      shell.print([
        `${switchVsans(shell).length} vsan configured`,
        `configured vsans:${writeRanges(switchVsans(shell))}`,
      ]),
  },
  {
    syntax: 'show fcdomain [vsan <vsan:vsan-id>]',
    help: 'Shows the domain ID that the switch has, and the one that it asks for.',
    ...SHOW,
    run: showDomain,
  },
  {
    syntax: 'show fcdomain domain-list [vsan <vsan:vsan-id>]',
    help: 'Lists the switches of the fabric.',
    ...SHOW,
    run: showDomainList,
  },
  {
    syntax: 'show topology [vsan <vsan:vsan-id>]',
    help: 'Lists the neighbouring switches.',
    ...SHOW,
    run: showTopology,
  },
  {
    syntax: 'show fspf [{database|interface|internal route}] [vsan <vsan:vsan-id>]',
    help: 'Shows FSPF’s state, its links and their costs, or the routes that it chose.',
    ...SHOW,
    run: (shell, args) =>
      shell.print(chosenDomains(shell, args).flatMap((domain) => fspfLines(shell.world, domain, args))),
  },
  {
    syntax: 'show wwn switch',
    help: 'Shows the switch’s WWN.',
    ...SHOW,
    run: (shell) => shell.print(`Switch WWN is ${nodeWwn(shell.world, shell.device)}`),
  },
];
