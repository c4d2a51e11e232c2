import type { Command, Shell } from '../../dialect.ts';
import { row } from '../../layout.ts';
import { naturalMode } from '../holds.ts';
import { allInterfaces, fabricInterface, type Interface, isLan } from '../interfaces.ts';
import { deviceSettings } from '../settings.ts';
import { statusOf } from '../status.ts';
import { interfaceVsan } from './interface.ts';
import { logins, SHOW } from './logins.ts';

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

export const showNpvCommands: Command[] = [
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
];
