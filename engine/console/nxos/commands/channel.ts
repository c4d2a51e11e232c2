// Port channels. In a lab a bundle belongs to the cable, so joining one end joins both.
import { vpcPeerOf } from '../../../drawing/lookups.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { reconfigure, setShut } from '../holds.ts';
import {
  channelNumbers,
  type Interface,
  isLan,
  keyOf,
  physical,
  portChannels,
  readInterfaces,
} from '../interfaces.ts';
import { LINK_KEYS, linkValue, setLinkValue } from '../link-settings.ts';
import { IN_INTERFACE, portsOf, selectedOf } from '../selection.ts';
import { cabled, configOf, isEthernet, linkOf, setConfig, setLink, setPort, vsanOf } from '../settings.ts';
import { unbind } from './vfc.ts';

/** The channel's own bundle; else the one that the far end or the lab file began; else a new one. */
function bundleFor(shell: Shell, channel: Interface, joining: string[], number: number): string {
  const bundleOf = (port: string): string | undefined => linkOf(shell, port)?.bundle;
  const own = channel.ports.map(bundleOf).find((name) => name !== undefined);
  if (own !== undefined) return own;
  const config = configOf(shell);
  const claimed = shell.device.model.ports
    .filter((port) => !joining.includes(port) && config[keyOf(port, 'channel-group')] !== undefined)
    .map(bundleOf);
  const begun = joining.map(bundleOf).find((name) => name !== undefined && !claimed.includes(name));
  if (begun !== undefined) return begun;
  const taken = new Set(shell.world.state.lab.links.map(({ bundle }) => bundle));
  let name = `po${number}`;
  for (let copy = 2; taken.has(name); copy++) name = `po${number}-${copy}`;
  return name;
}

/** A new member takes on what its channel was told. */
function inherit(shell: Shell, channel: Interface, port: string): void {
  const member = physical(shell, port);
  const keys = LINK_KEYS.filter(
    (key) => (isEthernet(shell, port) ? key === 'vlans' : key === 'vsans') || key === 'gbps',
  );
  for (const key of keys) {
    const value = linkValue(shell, channel, key);
    if (value !== undefined) setLinkValue(shell, member, key, value);
  }
  if (isEthernet(shell, port)) return;
  const [first] = channel.ports;
  const vsan =
    first === undefined ? Number(configOf(shell)[keyOf(channel.name, 'vsan')]) : vsanOf(shell, first);
  const mode = configOf(shell)[keyOf(first ?? channel.name, 'mode')];
  if (vsan > 1) setPort(shell, port, { vsan });
  if (mode) setConfig(shell, { [keyOf(port, 'mode')]: mode });
}

/** Removes an interface's settings from `config`. */
function forget(shell: Shell, name: string, keep: string[] = []): void {
  const kept = keep.map((setting) => keyOf(name, setting));
  const keys = Object.keys(configOf(shell)).filter(
    (key) => key.startsWith(keyOf(name, '')) && !kept.includes(key),
  );
  setConfig(shell, Object.fromEntries(keys.map((key) => [key, null])));
}

function checkMembers(shell: Shell, name: string, ports: string[]): void {
  if (new Set(ports.map((port) => isEthernet(shell, port))).size > 1)
    shell.fail(`command failed: port not compatible [${name} cannot mix Ethernet and Fibre Channel]`);

  const farSides = ports.flatMap((port) => {
    const live = cabled(shell, port);
    if (!live) return [];
    const far = shell.world.peer(live).device.name;
    const mate = vpcPeerOf(shell.world.state.lab, far);
    return mate !== undefined && mate < far && isEthernet(shell, port) ? mate : far;
  });
  if (new Set(farSides).size > 1)
    shell.fail(
      `command failed: port not compatible [${name} would lead to ${[...new Set(farSides)].join(' and ')}]`,
    );
}

function join(shell: Shell, args: Args): void {
  const number = Number(args.get('channel'));
  const name = `port-channel${number}`;
  const ports = portsOf(selectedOf(shell, 'fc', 'ethernet'));
  const existing = portChannels(shell).find((each) => each.name === name);
  // A number that was only worked out for a lab's bundle gives way to one that is typed.
  const typed = (port: string): boolean => configOf(shell)[keyOf(port, 'channel-group')] !== undefined;
  const elsewhere = ports.every(
    (port) => linkOf(shell, port)?.bundle !== undefined && !existing?.ports.includes(port),
  );
  const members = existing && (existing.ports.some(typed) || !elsewhere) ? existing.ports : [];
  const channel: Interface = { kind: 'port-channel', name, ports: members };
  const joining = ports.filter((port) => !members.includes(port));
  if (joining.length === 0) return;
  checkMembers(shell, name, [...members, ...joining]);
  const bundle = bundleFor(shell, channel, joining, number);
  const moved = joining.filter((port) => cabled(shell, port) && linkOf(shell, port)?.bundle !== bundle);
  for (const port of moved) setLink(shell, port, { bundle });
  reconfigure(shell, () => {
    for (const port of joining) inherit(shell, channel, port);
  });
  const numbers = [...members, ...joining].map((port) => [keyOf(port, 'channel-group'), String(number)]);
  setConfig(shell, { [`interface ${name}`]: 'created', ...Object.fromEntries(numbers) });
  forget(shell, name, ['description']);
  if (!isLan(shell, { ...channel, ports: joining }))
    disable(shell, joining, `added to port-channel ${number}`);
}

function disable(shell: Shell, ports: string[], what: string): void {
  if (ports.length === 0) return;
  for (const port of ports) setShut(shell, port, 'link', true);
  shell.print([
    `${ports.join(' ')} ${what} and disabled`,
    'please do the same operation on the switch at the other end of the port-channel,',
    'then do "no shutdown" at both ends to bring it up',
  ]);
}

function leave(shell: Shell, ports: string[]): void {
  const numbers = channelNumbers(shell);
  const members = ports.filter((port) => numbers.has(port));
  for (const port of members) {
    if (cabled(shell, port)) setLink(shell, port, { bundle: null });
    setConfig(shell, { [keyOf(port, 'channel-group')]: null });
  }
  disable(
    shell,
    members.filter((port) => !isEthernet(shell, port)),
    'removed from the port-channel',
  );
}

function remove(shell: Shell, args: Args): void {
  const interfaces = readInterfaces(shell, args.all('interface'), true);
  const fixed = interfaces.find(({ kind }) => kind === 'fc' || kind === 'ethernet');
  if (fixed) shell.fail(`ERROR: ${fixed.name} is a physical interface, and cannot be removed`);
  for (const each of interfaces) {
    if (each.kind === 'vfc') unbind(shell, each);
    else leave(shell, each.ports);
    forget(shell, each.name);
    setConfig(shell, { [`interface ${each.name}`]: null });
  }
}

export const channelCommands: Command[] = [
  {
    syntax: 'channel-group <channel> [force] [mode {active|on|passive}]',
    help: 'Puts the port in a port channel. A Fibre Channel port is then shut until `no shutdown`.',
    modes: IN_INTERFACE,
    run: join,
  },
  {
    syntax: 'no channel-group [<channel>]',
    help: 'Takes the port out of its port channel.',
    modes: IN_INTERFACE,
    run: (shell) => leave(shell, portsOf(selectedOf(shell, 'fc', 'ethernet'))),
  },
  {
    syntax: '[no] channel mode active',
    help: 'Is accepted: both ends of a port channel always agree here.',
    modes: IN_INTERFACE,
    immediate: true,
    run: (shell) => void selectedOf(shell, 'port-channel'),
  },
  {
    syntax: 'no interface <interface...>',
    help: 'Deletes a port channel or vfc.',
    modes: ['config'],
    run: remove,
  },
];
