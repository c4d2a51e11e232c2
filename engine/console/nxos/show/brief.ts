// The one-line views of interfaces and port channels.
import type { Args, Command, Shell } from '../../dialect.ts';
import { type Cell, row } from '../../layout.ts';
import { latest, totalsOf } from '../counters.ts';
import {
  channelNumbers,
  type Interface,
  isLan,
  keyOf,
  longName,
  numberOf,
  physical,
  portChannels,
  shortName,
} from '../interfaces.ts';
import { configOf, hasFibreChannel, portSettings } from '../settings.ts';
import { adminMode, headline, livePorts, operMode, speedGbps, statusOf } from '../status.ts';
import { chosen, interfaceVsan, isLongWave } from './interface.ts';

const RULE = '-'.repeat(79);

/** Nothing at all when there are no rows. */
export function ruled(headings: string[], widths: number[], rows: Cell[][]): string[] {
  return rows.length === 0 ? [] : [RULE, ...headings, RULE, ...rows.map((cells) => row(widths, cells))];
}

function fcBrief(shell: Shell, interfaces: Interface[]): string[][] {
  const channels = channelNumbers(shell);
  const of = (kind: Interface['kind']): Interface[] =>
    interfaces.filter((each) => each.kind === kind && !isLan(shell, each));
  const oper = (each: Interface): Cell[] => {
    const mode = operMode(shell, each);
    return mode ? [mode, speedGbps(shell, each)] : ['--', '--'];
  };
  const start = (each: Interface): Cell[] => [
    each.name,
    interfaceVsan(shell, each),
    adminMode(shell, each),
    'on',
    statusOf(shell, each).word,
  ];
  return [
    ruled(
      [
        'Interface  Vsan   Admin  Admin   Status       SFP    Oper  Oper   Port',
        '                  Mode   Trunk                       Mode  Speed  Channel',
        '                         Mode                              (Gbps)',
      ],
      [-10, -6, -6, -7, -12, -6, -5, -6, -7],
      of('fc').map((each) => [
        ...start(each),
        isLongWave(shell, each.name) ? 'lwl' : 'swl',
        ...oper(each),
        channels.get(each.name) ?? '--',
      ]),
    ),
    ruled(
      [
        'Interface          Vsan   Admin  Admin   Status        Oper  Oper',
        '                          Mode   Trunk                 Mode  Speed',
        '                                 Mode                        (Gbps)',
      ],
      [-18, -6, -6, -7, -13, -5, -6],
      of('port-channel').map((each) => [...start(each), ...oper(each)]),
    ),
    ruled(
      [
        'Interface  Vsan   Admin  Admin   Status       Bind           Oper  Oper',
        '                  Mode   Trunk                Info           Mode  Speed',
        '                         Mode                                      (Gbps)',
      ],
      [-10, -6, -6, -7, -12, -14, -5, -6],
      of('vfc').map((each) => [...start(each), each.ports.map(longName).join() || '--', ...oper(each)]),
    ),
  ];
}

function showBrief(shell: Shell, args: Args): void {
  const interfaces = chosen(shell, args);
  const channels = channelNumbers(shell);
  const lanRow = (each: Interface): Cell[] => {
    const { word, reason } = statusOf(shell, each);
    const cause = word === 'notConnected' ? 'Link not connected' : (reason?.split(':')[0] ?? 'none');
    const channel = each.kind === 'ethernet' ? channels.get(each.ports[0] ?? '') : undefined;
    return [
      shortName(each.name),
      1,
      'eth',
      'trunk',
      reason ? 'down' : 'up',
      cause,
      reason ? 'auto' : `${speedGbps(shell, each)}G`,
      channel ?? '--',
    ];
  };
  const lan = ruled(
    [
      'Ethernet      VLAN   Type Mode   Status  Reason                     Speed  Port',
      'Interface                                                                  Ch #',
    ],
    [-13, -6, -4, -6, -7, -26, -6, -4],
    interfaces.filter((each) => isLan(shell, each)).map(lanRow),
  );
  const tables = [...fcBrief(shell, interfaces), lan].filter(({ length }) => length > 0);
  shell.print(tables.flatMap((lines, at) => (at > 0 ? ['', ...lines] : lines)));
}

function showBriefCounters(shell: Shell, args: Args): void {
  const rows = chosen(shell, args, ({ kind }) => kind !== 'vfc').map((each) => {
    const ports = livePorts(shell, each);
    const total = totalsOf(shell, ports);
    const rate = (way: 'rxMbPerSec' | 'txMbPerSec'): number =>
      Math.round(ports.reduce((sum, port) => sum + (latest(shell, port)?.[way] ?? 0), 0));
    return [each.name, rate('rxMbPerSec'), total('rxFrames'), rate('txMbPerSec'), total('txFrames')];
  });
  const widths = [-18, -9, -18, -9, -18];
  const headings = [
    row(widths, ['Interface', 'Input', 'Total', 'Output', 'Total']),
    row(widths, ['', 'MB/s', 'Frames', 'MB/s', 'Frames']),
  ];
  shell.print(ruled(headings, widths, rows));
}

function showChannels(shell: Shell): void {
  const channels = portChannels(shell);
  const isUp = (port: string): boolean => !statusOf(shell, physical(shell, port)).reason;
  const fc = channels
    .filter((each) => !isLan(shell, each))
    .map((each) => {
      const up = each.ports.filter(isUp);
      return [`port-channel ${numberOf(each)}`, each.ports.length, up.length, up[0] ?? '--'];
    });
  const lan = channels
    .filter((each) => isLan(shell, each))
    .map((each) => [
      numberOf(each),
      `${shortName(each.name)}(S${each.ports.some(isUp) ? 'U' : 'D'})`,
      'Eth',
      each.ports.map((port) => `${shortName(port)}(${isUp(port) ? 'P' : 'D'})`).join('  '),
    ]);
  shell.print(
    ruled(
      ['Interface                 Total Ports        Oper Ports        First Oper Port'],
      [-25, -18, -17, -15],
      fc,
    ),
  );
  if (lan.length > 0)
    shell.print('Flags:  D - Down   P - Up in port-channel (members)   S - Switched   U - Up');
  shell.print(ruled(['Group Port-Channel  Type     Member Ports'], [-5, -13, -8, 0], lan));
}

function channelDatabase(shell: Shell, each: Interface): string[] {
  const states = each.ports.map((port) => (statusOf(shell, physical(shell, port)).reason ? 'down' : 'up'));
  return [
    headline(shell, each),
    `    ${states.length} ports in total, ${states.filter((state) => state === 'up').length} ports up`,
    ...each.ports.map(
      (port, at) => `    ${at === 0 ? 'Ports:' : '      '}   ${longName(port).padEnd(12)} [${states[at]}]`,
    ),
    '',
  ];
}

export const showBriefCommands: Command[] = [
  {
    syntax: 'show interface [<interface...>] {brief|status}',
    help: 'Shows one line for each interface.',
    modes: '*',
    run: showBrief,
  },
  {
    syntax: 'show interface [<interface...>] counters brief',
    help: 'Shows each interface’s rate and frames, in and out.',
    modes: '*',
    run: showBriefCounters,
  },
  {
    syntax: 'show interface [<interface...>] description',
    help: 'Shows each interface’s description.',
    modes: '*',
    run: (shell, args) =>
      shell.print(
        ruled(
          ['Interface          Description'],
          [-18, 0],
          chosen(shell, args).map(({ name }) => [name, configOf(shell)[keyOf(name, 'description')] ?? '--']),
        ),
      ),
  },
  {
    syntax: 'show {port-channel|san-port-channel} summary',
    help: 'Shows how many members of each port channel are up.',
    modes: '*',
    run: showChannels,
  },
  {
    syntax: 'show {port-channel|san-port-channel} database',
    help: 'Lists each port channel’s members.',
    modes: '*',
    run: (shell) => shell.print(portChannels(shell).flatMap((each) => channelDatabase(shell, each))),
  },
  {
    syntax: 'show port-license',
    help: 'Shows which ports have a licence.',
    modes: '*',
    offered: hasFibreChannel,
    run: (shell) =>
      shell.print(
        ruled(
          ['Interface      Port Activation License'],
          [-14, 0],
          shell.device.model.ports.map((port) => [
            longName(port),
            portSettings(shell, port).unlicensed ? 'ineligible' : 'acquired',
          ]),
        ),
      ),
  },
];
