// Who is logged in: the FLOGI table, the name server, NPV, and fcping.
import { CATALOG } from '../../../catalog/catalog.ts';
import { linkMeters } from '../../../fabric/cabling.ts';
import { domainOf, loginPort } from '../../../fabric/domains.ts';
import { switchPortWwn } from '../../../fabric/identity.ts';
import type { Domain, NPort, Port } from '../../../runtime/state.ts';
import { FIBRE_PS_PER_METER, PS_PER_US, wireMbPerSec } from '../../../runtime/units.ts';
import { need } from '../../../runtime/world.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { row } from '../../layout.ts';
import { needFullSwitch } from '../commands/switch.ts';
import { knownVsan } from '../commands/vsan.ts';
import { latest } from '../counters.ts';
import { naturalMode } from '../holds.ts';
import { allInterfaces, fabricInterface, type Interface, isLan, readInterfaces } from '../interfaces.ts';
import { deviceSettings, hasFibreChannel, hostname, switchVsans } from '../settings.ts';
import { statusOf } from '../status.ts';
import { deviceAliasOf } from '../zoning/index.ts';
import { interfaceVsan } from './interface.ts';

type LoggedIn = NPort & { login: NonNullable<NPort['login']> };

const SHOW = { modes: '*', offered: hasFibreChannel } as const;
const VENDORS: [model: keyof typeof CATALOG, vendor: string][] = [
  ['linux-host', 'Emulex'],
  ['windows-host', 'Qlogic'],
  ['cisco-ucs-b200-m5', 'Cisco'],
  ['netapp-aff-a300', 'NetApp'],
  ['ibm-flashsystem-9200', 'IBM'],
];
/** An echo request with its headers and gap. */
const PING_WIRE_BYTES = 88;

/** The switch's part in the VSAN that was named, or in each of its own. */
export function chosenDomains(shell: Shell, args: Args): Domain[] {
  needFullSwitch(shell);
  const named = args.find('vsan');
  const vsans = named === undefined ? switchVsans(shell) : [knownVsan(shell, named)];
  return vsans.flatMap((vsan) => shell.world.state.domains.get(`${shell.device.name}:${vsan}`) ?? []);
}

function logins({ world }: Shell): LoggedIn[] {
  const all = [...world.state.nPorts.values()].filter(
    (nPort): nPort is LoggedIn => nPort.login !== undefined,
  );
  return all.sort((a, b) => Number.parseInt(a.login.fcid, 16) - Number.parseInt(b.login.fcid, 16));
}

function aliasLine(shell: Shell, { wwpn }: NPort, indent: number): string[] {
  const alias = deviceAliasOf(shell, wwpn);
  return alias ? [`${' '.repeat(indent)}[${alias}]`] : [];
}

function showFlogi(shell: Shell, args: Args): void {
  const domains = chosenDomains(shell, args);
  const words = args.all('interface');
  const wanted = words.length > 0 ? readInterfaces(shell, words).flatMap(({ ports }) => ports) : undefined;
  const found = logins(shell)
    .filter(({ login }) => domains.includes(login.domain))
    .map((nPort) => ({ nPort, port: need(loginPort(shell.world, nPort)) }))
    .filter(({ port }) => wanted?.includes(port.name) ?? true)
    .sort((a, b) => a.port.index - b.port.index);
  if (found.length === 0) {
    shell.print('No flogi sessions found.');
    return;
  }
  const rule = '-'.repeat(80);
  shell.print([rule, 'INTERFACE        VSAN    FCID           PORT NAME               NODE NAME', rule]);
  for (const { nPort, port } of found) {
    const { login, wwpn, wwnn } = nPort;
    shell.print(
      row(
        [-16, -5, -9, 0, 0],
        [fabricInterface(shell, port.name), login.domain.vsan, `0x${login.fcid}`, wwpn, wwnn],
      ),
    );
    shell.print(aliasLine(shell, nPort, 27));
  }
  shell.print(['', `Total number of flogi = ${found.length}.`]);
}

function vendorOf({ wwpn }: NPort): string {
  const digits = wwpn.replaceAll(':', '');
  const oui = digits.startsWith('5') ? digits.slice(1, 7) : digits.slice(4, 10);
  const vendor = VENDORS.find(([model]) => CATALOG[model].oui === oui)?.[1];
  return vendor ? `(${vendor})` : '';
}

function features({ protocols, role }: NPort): string {
  const feature = role === 'initiator' ? 'init' : 'target';
  return protocols.map((protocol) => `${protocol === 'fcp' ? 'scsi-fcp' : 'NVMe'}:${feature}`).join(' ');
}

function detailLines(shell: Shell, nPort: LoggedIn): string[] {
  const { world } = shell;
  const { domain, fcid } = nPort.login;
  const port = need(loginPort(world, nPort));
  const site = { world, device: domain.switch };
  const field = (label: string, value: string): string => `${label.padEnd(28)}:${value}`.trimEnd();
  const rule = '-'.repeat(24);
  return [
    rule,
    `VSAN:${String(domain.vsan).padEnd(5)} FCID:0x${fcid}`,
    rule,
    field('port-wwn (vendor)', `${nPort.wwpn} ${vendorOf(nPort)}`),
    ...aliasLine(shell, nPort, 29),
    field('node-wwn', nPort.wwnn),
    field('class', '3'),
    field('fc4-types:fc4_features', features(nPort)),
    field('symbolic-port-name', nPort.id),
    field('symbolic-node-name', `${nPort.port.device.name} (${nPort.port.device.model.title})`),
    field('port-type', 'N'),
    field('fabric-port-wwn', switchPortWwn(world, port)),
    field('permanent-port-wwn (vendor)', need(world.state.nPorts.get(nPort.port.id)).wwpn),
    field(
      'connected interface',
      domain.switch.model.family === 'nxos' ? fabricInterface(site, port.name) : port.name,
    ),
    field('switch name', hostname(site)),
  ];
}

function showNameServer(shell: Shell, args: Args): void {
  const fcid = args.find('fcid')?.toLowerCase();
  const rule = '-'.repeat(74);
  for (const domain of chosenDomains(shell, args)) {
    const entries = logins(shell).filter(
      ({ login }) =>
        login.domain.fabric === domain.fabric &&
        (!args.has('local') || login.domain === domain) &&
        (!fcid || fcid === `0x${login.fcid}`),
    );
    if (entries.length === 0) continue;
    const briefLines = (nPort: LoggedIn): string[] => [
      row(
        [-11, -5, -23, -15, 0],
        [`0x${nPort.login.fcid}`, 'N', nPort.wwpn, vendorOf(nPort), features(nPort)],
      ),
      ...aliasLine(shell, nPort, 18),
    ];
    const head = [
      '',
      `VSAN ${domain.vsan}:`,
      rule,
      'FCID        TYPE  PWWN                    (VENDOR)        FC4-TYPE:FEATURE',
      rule,
    ];
    shell.print(
      args.has('detail')
        ? entries.flatMap((each) => detailLines(shell, each))
        : [...head, ...entries.flatMap(briefLines)],
    );
    shell.print(['', `Total number of entries = ${entries.length}`]);
  }
}

function needNpv(shell: Shell): void {
  if (!shell.world.isNpv(shell.device)) shell.fail('NPV is not enabled on this switch');
}

function showNpvLogins(shell: Shell): void {
  needNpv(shell);
  const rows = logins(shell).flatMap((nPort) => {
    const at = nPort.uplinks.findIndex(({ device }) => device === shell.device);
    const uplink = nPort.uplinks[at];
    if (!uplink) return [];
    const server = shell.world.peer(nPort.uplinks[at - 1] ?? nPort.port);
    const { login, wwpn, wwnn } = nPort;
    const cells = [
      fabricInterface(shell, server.name),
      login.domain.vsan,
      `0x${login.fcid}`,
      wwpn,
      wwnn,
      fabricInterface(shell, uplink.name).replace('port-channel', 'Po'),
    ];
    return row([-9, -4, -8, 0, 0, 0], cells);
  });
  const rule = '-'.repeat(81);
  const head = [
    'SERVER                                                                  EXTERNAL',
    'INTERFACE VSAN FCID             PORT NAME               NODE NAME       INTERFACE',
  ];
  shell.print(
    rows.length === 0
      ? 'No flogi sessions found.'
      : [rule, ...head, rule, ...rows, '', `Total number of flogi = ${rows.length}.`],
  );
}

function npivLine(shell: Shell): string {
  return `NPIV is ${deviceSettings(shell).npiv === false ? 'disabled' : 'enabled'}`;
}

function showNpvStatus(shell: Shell): void {
  needNpv(shell);
  const { world } = shell;
  const facing = (each: Interface): string | undefined => naturalMode(shell, each.ports[0] ?? '');
  const interfaces = allInterfaces(shell).filter(
    (each) => !isLan(shell, each) && fabricInterface(shell, each.ports[0] ?? '') === each.name,
  );
  const line = (each: Interface): string => {
    const { reason } = statusOf(shell, each);
    // An uplink is in whichever VSAN its core's port is.
    const core =
      facing(each) === 'NP' ? world.peer(world.port(`${shell.device.name}:${each.ports[0]}`)) : undefined;
    const vsan = core ? (world.settings(core).vsan ?? 1) : interfaceVsan(shell, each);
    return `  Interface: ${each.name}, VSAN: ${vsan}, State: ${reason ? `Failed (${reason})` : 'Up'}`;
  };
  shell.print(npivLine(shell).replace('NPIV', 'npiv'));
  for (const [title, mode] of [
    ['External', 'NP'],
    ['Server', 'F'],
  ]) {
    const lines = interfaces.filter((each) => facing(each) === mode).map(line);
    shell.print([
      '',
      `${title} Interfaces:`,
      '='.repeat(20),
      ...lines,
      '',
      `  Number of ${title} Interfaces: ${lines.length}`,
    ]);
  }
}

/** There and back along the route: the fibre, each switch, and the queues of the last sample. */
function roundTripUs(shell: Shell, from: Domain, target: LoggedIn): number {
  const { world } = shell;
  const hops: Port[] = [target.port, ...target.uplinks];
  let id = from.nextPorts.get(target.login.domain.index)?.[0];
  while (id !== undefined) {
    const port = world.port(id);
    hops.push(port);
    id = domainOf(world, world.device(world.peer(port).device.name, 'switch'), from.vsan).nextPorts.get(
      target.login.domain.index,
    )?.[0];
  }
  const oneWayUs = (port: Port): number => {
    const link = world.link(port);
    const switchUs = port.device.kind === 'switch' ? port.device.values.latencyNs / 1000 : 0;
    const wireUs =
      (linkMeters(world, link) * FIBRE_PS_PER_METER) / PS_PER_US +
      PING_WIRE_BYTES / wireMbPerSec(need(link.gbps));
    return switchUs + wireUs + (latest(shell, port)?.queueUs ?? 0);
  };
  return hops.reduce((sum, port) => sum + oneWayUs(port) + oneWayUs(world.peer(port)), 0);
}

function fcping(shell: Shell, args: Args): void {
  const domain = need(chosenDomains(shell, args)[0]);
  const wanted = args.find('fcid') ?? args.find('pwwn') ?? args.get('alias');
  const target = logins(shell).find(
    ({ login, wwpn }) =>
      login.domain.fabric === domain.fabric &&
      (args.has('device-alias')
        ? deviceAliasOf(shell, wwpn) === wanted
        : [wwpn, `0x${login.fcid}`].includes(wanted.toLowerCase())),
  );
  if (!target) shell.fail(`${wanted} is not logged in to vsan ${domain.vsan}`);
  const count = Number(args.find('count') ?? 5);
  const us = Math.ceil(roundTripUs(shell, domain, target));
  shell.print(
    Array.from(
      { length: count },
      () => `28 bytes from  ${args.has('fcid') ? wanted : target.wwpn} time = ${us} usec`,
    ),
  );
  shell.print([
    '',
    `${count} frames sent, ${count} frames received, 0 timeouts`,
    `Round-trip min/avg/max = ${us}/${us}/${us} usec`,
  ]);
}

export const showLoginCommands: Command[] = [
  {
    syntax: 'show flogi database [{vsan <vsan:vsan-id>|interface <interface...>}]',
    help: 'Lists the ports that are logged in to this switch.',
    ...SHOW,
    run: showFlogi,
  },
  {
    syntax: 'show fcns database [{local|fcid <fcid:fabric-address>}] [detail] [vsan <vsan:vsan-id>]',
    help: 'Lists the name server’s entries for the whole fabric.',
    ...SHOW,
    run: showNameServer,
  },
  {
    syntax: 'show npv flogi-table',
    help: 'Lists the logins that an NPV switch has passed up, and by which uplink.',
    ...SHOW,
    run: showNpvLogins,
  },
  {
    syntax: 'show npv status',
    help: 'Shows an NPV switch’s uplinks and server interfaces.',
    ...SHOW,
    run: showNpvStatus,
  },
  {
    syntax: 'show npiv status',
    help: 'Shows whether ports accept more than one login.',
    ...SHOW,
    run: (shell) => shell.print(npivLine(shell)),
  },
  {
    syntax:
      'fcping {fcid <fcid:fabric-address>|pwwn <pwwn:port-name>|device-alias <alias:label>} vsan <vsan:vsan-id> [count <count:ping-count>]',
    help: 'Checks that a port can be reached. It sends no frames: the time is worked out from the route and its queues.',
    ...SHOW,
    run: fcping,
  },
];
