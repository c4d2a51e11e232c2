// The switch's name, firmware, clock and fabric parameters.

import type { ActionOf } from '../../lab/actions.ts';
import { need } from '../../runtime/world.ts';
import { dateParts } from '../clock.ts';
import type { Command, Shell } from '../dialect.ts';
import { audited } from './audit.ts';
import { isPersistentlyDisabled, sockets } from './ports.ts';
import {
  askYesNo,
  FIRMWARE,
  fabricDomain,
  isSwitchDisabled,
  NAME_KEY,
  type Seat,
  settingsPatch,
  switchName,
} from './switch.ts';

export const EDGE_HOLD_MS = { least: 80, most: 500 };

export interface FabricParameters {
  domain: number;
  insistentDomain: boolean;
  edgeHoldMs: number;
}

export function fabricParameters({ world, device }: Seat): FabricParameters {
  const { defaultDomainId, values } = world.device(device.name, 'switch');
  const { domain = defaultDomainId, insistentDomain = false } = need(world.state.lab.devices[device.name]);
  return { domain, insistentDomain, edgeHoldMs: values.edgeHoldMs };
}

function askNumber(shell: Shell, label: string, least: number, most: number, usual: number): number {
  for (let complaint = ''; ; complaint = `    Input not acceptable, please re-enter\n`) {
    const answer = shell.ask(`${complaint}    ${label}: (${least}..${most}) [${usual}] `).trim();
    if (answer === '') return usual;
    if (/^\d+$/.test(answer) && Number(answer) >= least && Number(answer) <= most) return Number(answer);
  }
}

function configure(shell: Shell): void {
  fabricDomain(shell);
  const disabled = isSwitchDisabled(shell);
  const notice = [
    'Not all options will be available on an enabled switch.',
    'To disable the switch, use the "switchDisable" command.',
  ];
  const opening = [...(disabled ? [] : ['', ...notice]), '', 'Configure...', '', '  Fabric parameters'];
  if (!askYesNo(shell, opening.join('\n'))) return;
  const old = fabricParameters(shell);
  const domain = disabled ? askNumber(shell, 'Domain', 1, 239, old.domain) : old.domain;
  const insistent = disabled
    ? askYesNo(shell, '    Insistent Domain ID Mode', old.insistentDomain)
    : old.insistentDomain;
  const edgeHoldMs = askNumber(
    shell,
    'Edge Hold Time (ms)',
    EDGE_HOLD_MS.least,
    EDGE_HOLD_MS.most,
    old.edgeHoldMs,
  );
  const changes: Omit<ActionOf<'set-device'>, 'do' | 'device'> = {};
  if (domain !== old.domain) changes.domain = domain;
  if (insistent !== old.insistentDomain) changes.insistentDomain = insistent || null;
  if (edgeHoldMs !== old.edgeHoldMs) changes.edgeHoldMs = edgeHoldMs;
  if (Object.keys(changes).length > 0) shell.act({ do: 'set-device', device: shell.device.name, ...changes });
  if (changes.domain)
    shell.print(['', 'WARNING: The domain ID will be changed. The port level zoning may be affected']);
}

function configuration(shell: Shell): string[] {
  const { world, device } = shell;
  const { domain, insistentDomain, edgeHoldMs } = fabricParameters(shell);
  const ports = sockets(shell).flatMap((socket) => {
    const { gbps, credits, bundle } = socket.cable?.settings ?? {};
    const values = {
      speed: gbps,
      buffers: credits,
      trunk: bundle && 1,
      disable: isPersistentlyDisabled(shell, socket) ? 1 : 0,
    };
    return Object.entries(values).flatMap(([key, value]) =>
      value ? `portCfg.${socket.index}.${key}:${value}` : [],
    );
  });
  return [
    `ag.mode:${Number(world.isNpv(device))}`,
    `boot.name:${switchName(world, device)}`,
    `fabric.domain:${domain}`,
    `fabric.ididmode:${Number(insistentDomain)}`,
    ...ports,
    `switch.edgeHoldTime:${edgeHoldMs}`,
  ];
}

const changes: Command[] = [
  {
    syntax: 'configure',
    help: 'Asks for the edge hold time and, on a disabled switch, the domain ID and whether to insist on it.',
    run: configure,
  },
  {
    syntax: 'switchname [<text>]',
    help: 'Shows or sets the name that consoles show. The lab keeps its own name for the device.',
    run(shell, args) {
      const name = args.find('text');
      if (name === undefined) return shell.print(switchName(shell.world, shell.device));
      if (!/^[a-z\d][\w-]{0,29}$/i.test(name))
        shell.fail('Invalid switch name: use up to 30 letters, digits, hyphens and underscores.');
      shell.act({
        do: 'edit-lab',
        ...settingsPatch(shell, { [NAME_KEY]: name === shell.device.name ? null : name }),
      });
      shell.print('Done.');
    },
  },
];

export const systemCommands: Command[] = [
  ...changes.map(audited),
  {
    syntax: 'configshow [-all] [-pattern <text>]',
    help: 'Shows the switch’s settings apart from zoning, or those that hold a text.',
    run: (shell, args) =>
      shell.print(configuration(shell).filter((line) => line.includes(args.find('text') ?? ''))),
  },
  {
    syntax: '{version|firmwareshow}',
    help: 'Shows the release whose commands this console follows.',
    immediate: true,
    run: (shell) =>
      shell.print([`Fabric OS:  ${FIRMWARE} (simulated)`, `Model:      ${shell.device.model.title}`]),
  },
  {
    syntax: 'date',
    help: 'Shows the simulated date and time.',
    immediate: true,
    run(shell) {
      const { weekday, day, month, year, time } = dateParts(shell.world);
      shell.print(`${weekday} ${month} ${day.replace(/^0/, ' ')} ${time} UTC ${year}`);
    },
  },
];
