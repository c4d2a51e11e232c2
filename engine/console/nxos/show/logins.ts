// Who is logged in: the FLOGI table and the name server.
import { CATALOG } from '../../../catalog/catalog.ts';
import { loginPort } from '../../../fabric/domains.ts';
import { switchPortWwn } from '../../../fabric/identity.ts';
import type { Domain, NPort } from '../../../runtime/state.ts';
import { need } from '../../../runtime/world.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { row } from '../../layout.ts';
import { needFullSwitch } from '../commands/switch.ts';
import { fabricInterface, readInterfaces } from '../interfaces.ts';
import { hasFibreChannel, hostname, knownVsan, switchVsans } from '../settings.ts';
import { deviceAliasOf } from '../zoning/index.ts';

type LoggedIn = NPort & { login: NonNullable<NPort['login']> };

export const SHOW = { modes: '*', offered: hasFibreChannel } as const;
const VENDORS: [model: keyof typeof CATALOG, vendor: string][] = [
  ['linux-host', 'Emulex'],
  ['windows-host', 'Qlogic'],
  ['cisco-ucs-b200-m5', 'Cisco'],
  ['netapp-aff-a300', 'NetApp'],
  ['ibm-flashsystem-9200', 'IBM'],
];
/** The switch's part in the VSAN that was named, or in each of its own. */
export function chosenDomains(shell: Shell, args: Args): Domain[] {
  needFullSwitch(shell);
  const named = args.find('vsan');
  const vsans = named === undefined ? switchVsans(shell) : [knownVsan(shell, named)];
  return vsans.flatMap((vsan) => shell.world.state.domains.get(`${shell.device.name}:${vsan}`) ?? []);
}

export function logins({ world }: Shell): LoggedIn[] {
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
];
