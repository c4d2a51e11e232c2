// Speed, trunking, NPIV, rate limits and names of ports.
import { FC_SPEEDS_GBPS } from '../../catalog/model.ts';
import type { ActionOf } from '../../lab/actions.ts';
import type { Command, Shell } from '../dialect.ts';
import { inRows, row } from '../layout.ts';
import { audited } from './audit.ts';
import { distanceMode } from './long-distance.ts';
import { portName } from './port-status.ts';
import {
  type CabledSocket,
  chosenSockets,
  isCabled,
  isPersistentlyDisabled,
  oneSocket,
  portKey,
  portType,
  type Socket,
  sockets,
  socketsNamed,
  topGbps,
} from './ports.ts';
import { changeLinks } from './relink.ts';
import { type Seat, settingsPatch, wholeNumber } from './switch.ts';

type Row = [label: string, value: (socket: Socket) => string | number | undefined];

function configRows(shell: Shell): Row[] {
  const on = (value: unknown): string | undefined => (value ? 'ON' : undefined);
  const npiv = shell.world.state.lab.devices[shell.device.name]?.npiv !== false;
  const limit = ({ settings: { ingressLimitMbPerSec: rate } }: Socket): string | number | undefined =>
    typeof rate === 'number' ? Math.round(rate * 8) : on(rate);
  return [
    ['Speed', ({ cable }) => cable?.settings.gbps ?? 'AN'],
    ['Trunk Port', ({ cable }) => on(cable?.settings.bundle)],
    ['Long Distance', (socket) => distanceMode(shell, socket)],
    ['Persistent Disable', (socket) => on(isPersistentlyDisabled(shell, socket))],
    ['NPIV capability', () => on(npiv)],
    ['Rate Limit', limit],
    [
      'F_Port Buffers',
      ({ cable }) => (cable && portType(shell, cable) !== 'E' ? cable.settings.credits : undefined),
    ],
  ];
}

function showAllConfigs(shell: Shell): string[] {
  const blocks = inRows(sockets(shell), 16).flatMap((some) => {
    const line = (label: string, cells: (string | number)[]): string =>
      row([-19, ...cells.map(() => 3)], [label, ...cells]);
    return [
      line(
        'Ports of Slot 0',
        some.map(({ index }) => index),
      ),
      `${'-'.repeat(19)}${'+---'.repeat(some.length)}`,
      ...configRows(shell).map(([label, value]) =>
        line(
          label,
          some.map((socket) => value(socket) ?? '..'),
        ),
      ),
      '',
    ];
  });
  return [...blocks, `${' '.repeat(20)}where AN:AutoNegotiate, ..:OFF`];
}

function showConfig(shell: Shell, socket: Socket): string[] {
  const gbps = socket.cable?.settings.gbps;
  const rows = configRows(shell)
    .slice(1)
    .map(([label, value]) => [label, value(socket) ?? 'OFF']);
  const head = [
    ['Area Number:', socket.index],
    ['Speed Level:', gbps === undefined ? 'AUTO(SW)' : `${gbps}G`],
  ];
  return [...head, ...rows].map((cells) => row([-25], cells));
}

function setSpeed(shell: Shell, chosen: Socket[], word: string): void {
  const speeds = FC_SPEEDS_GBPS.filter((gbps) => gbps <= topGbps(shell));
  const gbps = word === '0' ? null : speeds.find((speed) => String(speed) === word);
  if (gbps === undefined) shell.fail(`Invalid speed: ${word}. Speeds are 0 (auto), ${speeds.join(', ')}.`);
  changeLinks(shell, chosen, () => ({ gbps }));
}

/** Links between the same two switches trunk together, under the name that one of them already has. */
function trunkName(seat: Seat, { cable: { peer, settings } }: CabledSocket): string {
  const parallel = sockets(seat).filter(({ cable }) => cable?.peer.device === peer.device);
  const known =
    settings.bundle ?? parallel.find(({ cable }) => cable?.settings.bundle)?.cable?.settings.bundle;
  return known ?? [seat.device.name, peer.device.name].sort().join('-').slice(0, 128);
}

function setTrunking(shell: Shell, chosen: Socket[], on: boolean): void {
  const toSwitches = chosen.filter(
    (socket) => !isCabled(socket) || socket.cable.peer.device.kind === 'switch',
  );
  changeLinks(shell, toSwitches, (socket) => ({ bundle: on ? trunkName(shell, socket) : null }));
}

function setNpiv(shell: Shell, on: boolean): void {
  const action: ActionOf<'set-device'> = {
    do: 'set-device',
    device: shell.device.name,
    npiv: on ? null : false,
  };
  shell.act(action);
  shell.print(`NPIV is ${on ? 'on' : 'off'} for every port: the lab has one setting for the whole switch.`);
}

const changes: Command[] = [
  {
    syntax: 'portcfgspeed [-i] [-f] <ports> <speed>',
    help: 'Fixes the speed in Gbps, or with 0 negotiates it. The link bounces.',
    run: (shell, args) => setSpeed(shell, chosenSockets(shell, args), args.get('speed')),
  },
  {
    syntax: 'portcfgtrunkport <ports> <mode>',
    help: 'With 1, trunks an ISL with the others to the same switch; with 0, takes it out.',
    run: (shell, args) =>
      setTrunking(
        shell,
        chosenSockets(shell, args),
        wholeNumber(shell, args.get('mode'), 'mode', 0, 1) === 1,
      ),
  },
  {
    syntax: 'portcfgnpivport {--enable|--disable} <ports>',
    help: 'Lets ports take more than one login, or not. It applies to the whole switch.',
    run(shell, args) {
      chosenSockets(shell, args);
      setNpiv(shell, args.has('--enable'));
    },
  },
  {
    syntax: 'portcfgnpivport <port> <mode>',
    help: 'The older form: 1 enables NPIV, and 0 disables it.',
    run(shell, args) {
      oneSocket(shell, args);
      setNpiv(shell, wholeNumber(shell, args.get('mode'), 'mode', 0, 1) === 1);
    },
  },
  {
    syntax: 'portcfgqos --setratelimit <port> <mbps>',
    help: 'Limits what a port takes in, in megabits a second.',
    run(shell, args) {
      const mbps = wholeNumber(shell, args.get('mbps'), 'rate', 1, 64_000);
      shell.act({ do: 'set-port', port: oneSocket(shell, args).id, ingressLimitMbPerSec: mbps / 8 });
    },
  },
  {
    syntax: 'portcfgqos --resetratelimit <port>',
    help: 'Lifts a port’s ingress limit.',
    run: (shell, args) =>
      shell.act({ do: 'set-port', port: oneSocket(shell, args).id, ingressLimitMbPerSec: null }),
  },
  {
    syntax: 'portname [<port>] [-n <text>]',
    help: 'Shows the names of ports, or names one.',
    run(shell, args) {
      const word = args.find('port');
      const name = args.find('text');
      const chosen = word === undefined ? sockets(shell) : socketsNamed(shell, [word]);
      if (name === undefined) {
        const label = ({ index }: Socket): string =>
          chosen.length > 1 ? `port ${String(index).padStart(2)}: ` : '';
        return shell.print(chosen.map((socket) => label(socket) + portName(shell, socket)));
      }
      if (word === undefined) shell.fail('Usage: portname <port> -n <name>');
      if (name.length > 128) shell.fail('Invalid port name: it is longer than 128 characters.');
      const config = Object.fromEntries(chosen.map(({ index }) => [portKey(index, 'name'), name || null]));
      shell.act({ do: 'edit-lab', ...settingsPatch(shell, config) });
    },
  },
];

export const portConfigCommands: Command[] = [
  {
    syntax: 'portcfgshow [<port>]',
    help: 'Shows the settings of every port, or of one.',
    run: (shell, args) =>
      shell.print(
        args.find('port') === undefined ? showAllConfigs(shell) : showConfig(shell, oneSocket(shell, args)),
      ),
  },
  ...changes.map(audited),
];
