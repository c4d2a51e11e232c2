// Who is registered in the fabric.
import { loginPort } from '../../fabric/domains.ts';
import { nodeWwn, switchPortWwn } from '../../fabric/identity.ts';
import { zoneSubject } from '../../fabric/zone-subject.ts';
import { canonicalMember } from '../../lab/zone-access.ts';
import type { Domain, NPort } from '../../runtime/state.ts';
import { need, type World } from '../../runtime/world.ts';
import type { Command, Shell } from '../dialect.ts';
import { inRows } from '../layout.ts';
import { fcidOf, loggedIn } from './ports.ts';
import { fabricDomain, fabricMembers, switchName } from './switch.ts';

const HEADING = ' Type Pid    COS     PortName                NodeName                 ';

/** The logins of the console's fabric. */
function fabricLogins(shell: Shell): NPort[] {
  const { fabric } = fabricDomain(shell);
  return loggedIn(shell).filter(({ login }) => login?.domain.fabric === fabric);
}

function aliasesOf(world: World, nPort: NPort): string[] {
  const names = new Set([...zoneSubject(world, nPort).answersTo, nPort.wwnn]);
  return Object.entries(nPort.login?.domain.zoning.defined.aliases ?? {}).flatMap(([alias, members]) =>
    members.some((member) => names.has(canonicalMember(member))) ? alias : [],
  );
}

/** The logins that a WWN, an address or an alias stands for. */
export function loginsNamed(shell: Shell, word: string): NPort[] {
  const text = word.toLowerCase();
  const address = /^(?:0x)?([0-9a-f]{5,6})$/.exec(text)?.[1]?.padStart(6, '0');
  return fabricLogins(shell).filter(
    (nPort) =>
      nPort.wwpn === text ||
      nPort.wwnn === text ||
      fcidOf(nPort) === address ||
      aliasesOf(shell.world, nPort).includes(word),
  );
}

function deviceType({ virtual, uplinks, protocols, role }: NPort): string {
  const kind = virtual || uplinks.length > 0 ? 'NPIV' : 'Physical';
  if (protocols.length === 0) return `${kind} Unknown(initiator/target)`;
  return `${kind} ${role === 'initiator' ? 'Initiator' : 'Target'}`;
}

function entry(world: World, nPort: NPort, { typed = true, local = true } = {}): string[] {
  const { port, protocols, wwpn, wwnn, id } = nPort;
  const fabricPort = need(loginPort(world, nPort));
  const fc4s = protocols.map((protocol) => (protocol === 'fcp' ? 'FCP' : 'NVMe'));
  const symbol = (text: string): string => `[${text.length}] "${text}"`;
  const details = [
    ...(fc4s.length > 0 ? [`FC4s: ${fc4s.join(' ')}`] : []),
    `PortSymb: ${symbol(id)}`,
    `NodeSymb: ${symbol(`${port.device.model.title} ${port.device.name}`)}`,
    `Fabric Port Name: ${switchPortWwn(world, fabricPort)}`,
    `Permanent Port Name: ${world.state.nPorts.get(port.id)?.wwpn ?? wwpn}`,
    ...(typed ? [`Device type: ${deviceType(nPort)}`] : []),
    `Port Index: ${fabricPort.index}`,
    ...(world.settings(fabricPort).quarantined ? ['Slow Drain Device: Yes'] : []),
  ];
  return [
    ` N    ${fcidOf(nPort)};      3;${wwpn};${wwnn};${local ? ' na' : ''}`,
    ...details.map((line) => `    ${line}`),
  ];
}

function showLocal(shell: Shell, typed: boolean): string[] {
  const own = fabricDomain(shell);
  const logins = fabricLogins(shell).filter(({ login }) => login?.domain === own);
  if (logins.length === 0) return ['There is no entry in the Local Name Server'];
  return [
    '{',
    `${HEADING}TTL(sec)`,
    ...logins.flatMap((nPort) => entry(shell.world, nPort, { typed })),
    `The Local Name Server has ${logins.length} ${logins.length === 1 ? 'entry' : 'entries'} }`,
  ];
}

function showRemote(shell: Shell, typed: boolean): string[] {
  const { world } = shell;
  const own = fabricDomain(shell);
  const all = fabricLogins(shell);
  const others = fabricMembers(world, own).filter((domain) => domain !== own);
  const block = (domain: Domain): string[] => {
    const logins = all.filter(({ login }) => login?.domain === domain);
    return [
      `Switch entry for ${domain.id}`,
      `  state known, ${nodeWwn(world, domain.switch)} "${switchName(world, domain.switch)}"`,
      `  Device list: count ${logins.length}`,
      logins.length > 0 ? HEADING.trimEnd() : '    No entry is found!',
      ...logins.flatMap((nPort) => entry(world, nPort, { typed, local: false })),
      '',
    ];
  };
  return [
    'nscam show for remote switches:',
    ...(others.length > 0 ? others.flatMap(block) : ['No Entry is found!']),
  ];
}

function findNode(shell: Shell, word: string): string[] {
  const own = fabricDomain(shell);
  const lines = loginsNamed(shell, word).flatMap((nPort) => {
    const local = nPort.login?.domain === own;
    return [
      local ? 'Local:' : 'Remote:',
      local ? `${HEADING}TTL(sec)` : HEADING.trimEnd(),
      ...entry(shell.world, nPort, { local }),
      `    Aliases: ${aliasesOf(shell.world, nPort).join(' ')}`.trimEnd(),
    ];
  });
  return lines.length > 0 ? lines : ['No device found'];
}

export const nameServerCommands: Command[] = [
  {
    syntax: 'nsshow [-t]',
    help: 'Lists the devices logged in at this switch; -t tells initiators from targets.',
    run: (shell, args) => shell.print(showLocal(shell, args.has('-t'))),
  },
  {
    syntax: 'nscamshow [-t]',
    help: 'Lists the devices logged in at the other switches of the fabric.',
    run: (shell, args) => shell.print(showRemote(shell, args.has('-t'))),
  },
  {
    syntax: 'nsallshow',
    help: 'Lists the address of every device in the fabric.',
    run(shell) {
      const addresses = fabricLogins(shell).map(fcidOf);
      const total = `${addresses.length} Nx_Port${addresses.length === 1 ? '' : 's'} in the Fabric }`;
      shell.print(['{', ...inRows(addresses, 8).map((some) => `  ${some.join(' ')}`), total]);
    },
  },
  {
    syntax: 'nodefind <node>',
    help: 'Finds a device anywhere in the fabric by WWN, address or alias.',
    run: (shell, args) => shell.print(findNode(shell, args.get('node'))),
  },
];
