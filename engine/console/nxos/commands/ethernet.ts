// The config-if mode on Ethernet.
import { ETHERNET_SPEEDS_GBPS } from '../../../catalog/model.ts';
import { DEFAULT_MTU } from '../../../lab/schema.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { isShut, setShut } from '../holds.ts';
import { keyOf } from '../interfaces.ts';
import { setLinkValue } from '../link-settings.ts';
import { IN_INTERFACE, portsOf, selectedLan } from '../selection.ts';
import { configOf, hasEthernet, type Site, setConfig, setDevice, setPort } from '../settings.ts';
import { setAllowed } from './interface.ts';

const LAN_ONLY = { modes: IN_INTERFACE, offered: hasEthernet };
export const LLDP_WAYS = ['transmit', 'receive'] as const;

/** DCBX needs both. While it is off, `config` holds the one that is still on. */
export function lldpWays(site: Site, port: string): (typeof LLDP_WAYS)[number][] {
  const shut = isShut(site, port, 'dcbx');
  return LLDP_WAYS.filter((way) => !shut || configOf(site)[keyOf(port, 'lldp')] === way);
}

function setLldp(shell: Shell, args: Args): void {
  for (const port of portsOf(selectedLan(shell))) {
    const before = lldpWays(shell, port);
    const ways = LLDP_WAYS.filter((way) => (args.has(way) ? !args.has('no') : before.includes(way)));
    setConfig(shell, { [keyOf(port, 'lldp')]: ways.length === 1 ? ways.join() : null });
    setShut(shell, port, 'dcbx', ways.length < 2);
  }
}

function setSpeed(shell: Shell, args: Args): void {
  const mbps = args.has('no') ? undefined : args.find('mbps');
  const gbps = ETHERNET_SPEEDS_GBPS.find((each) => each * 1000 === Number(mbps));
  if (mbps !== undefined && !gbps)
    shell.fail(
      `ERROR: the speed is auto, or one of ${ETHERNET_SPEEDS_GBPS.map((each) => each * 1000).join(', ')}`,
    );
  for (const each of selectedLan(shell)) setLinkValue(shell, each, 'gbps', gbps);
}

export const ethernetCommands: Command[] = [
  {
    syntax: '{speed {auto|<mbps>}|no speed [<mbps>]}',
    help: 'Fixes the link’s speed in Mbit/s, or lets the ends agree on it.',
    ...LAN_ONLY,
    run: setSpeed,
  },
  {
    syntax: 'switchport [mode trunk]',
    help: 'Is accepted: every Ethernet port is a trunk here.',
    ...LAN_ONLY,
    immediate: true,
    run: (shell) => void selectedLan(shell),
  },
  {
    syntax: 'spanning-tree port type {edge [trunk]|network|normal}',
    help: 'Is accepted: the spanning tree settles at once here.',
    ...LAN_ONLY,
    immediate: true,
    run: (shell) => void selectedLan(shell),
  },
  {
    syntax: 'switchport trunk allowed vlan {all|none|[{add|remove|except}] <vlans>}',
    help: 'Sets the VLANs that the link carries.',
    ...LAN_ONLY,
    run: (shell, args) => setAllowed(shell, selectedLan(shell), 'vlans', args),
  },
  {
    syntax: 'no switchport trunk allowed vlan [<vlans>]',
    help: 'Lets the link carry every VLAN, or takes some away.',
    ...LAN_ONLY,
    run: (shell, args) => setAllowed(shell, selectedLan(shell), 'vlans', args),
  },
  {
    syntax: '[no] lldp {transmit|receive}',
    help: 'Turns LLDP on or off. DCBX, and so FCoE, needs it both ways.',
    ...LAN_ONLY,
    run: setLldp,
  },
  {
    syntax: '[no] priority-flow-control mode {auto|on|off}',
    help: 'Turns the pausing of the FCoE class on or off.',
    ...LAN_ONLY,
    run: (shell, args) => {
      const pfc = args.has('off') && !args.has('no') ? false : null;
      for (const port of portsOf(selectedLan(shell))) setPort(shell, port, { pfc });
    },
  },
  {
    syntax: '{mtu <bytes:mtu>|no mtu [<bytes:mtu>]}',
    help: 'Sets the largest IP packet, for the whole switch.',
    ...LAN_ONLY,
    run: (shell, args) => {
      selectedLan(shell);
      const mtu = args.has('no') ? DEFAULT_MTU : Number(args.get('bytes'));
      setDevice(shell, { mtu: mtu === DEFAULT_MTU ? null : mtu });
    },
  },
];
