// Moving between modes, the terminal, and the configuration as a whole.
import type { Command, Place, Shell } from '../../dialect.ts';
import { row } from '../../layout.ts';
import { longDate } from '../dates.ts';
import { features, interfaceLines, runningConfig, VERSION, vsanSection } from '../running-config.ts';
import { hostname, terminalOf } from '../settings.ts';
import { chosen } from '../show/interface.ts';

const ANYWHERE = { modes: '*', immediate: true } as const;
const NESTED_MODES: Record<string, string> = {
  'config-pmap-c-que': 'config-pmap-que',
  'config-pmap-nq-c': 'config-pmap-nq',
  'config-zoneset-zone': 'config-zoneset',
};

export function outerMode(mode: string): string | undefined {
  if (mode === '') return undefined;
  return mode === 'config' ? '' : (NESTED_MODES[mode] ?? 'config');
}

function enterMode(shell: Shell, mode: string): void {
  if (mode === '') terminalOf(shell).replaying = false;
  shell.mode = mode;
}

function startup(place: Place): { lines: string[] } {
  return place.memory('startup-config', () => ({ lines: [] }));
}

function configHead(shell: Shell, command: string): string[] {
  return ['', `!Command: show ${command}`, `!Time: ${longDate(shell.world.nowUs)}`, ''];
}

function showVersion(shell: Shell): void {
  const seconds = Math.floor(shell.world.nowUs / 1e6);
  const [days, hours, minutes] = [seconds / 86_400, (seconds / 3600) % 24, (seconds / 60) % 60].map(
    Math.floor,
  );
  shell.print([
    'Fabric Lab’s simulation of the NX-OS command line. It is not Cisco software.',
    '',
    'Software',
    `  system:    version ${VERSION}`,
    '',
    'Hardware',
    `  ${shell.device.model.title}`,
    `  Device name: ${hostname(shell)}`,
    '',
    `Kernel uptime is ${days} day(s), ${hours} hour(s), ${minutes} minute(s), ${seconds % 60} second(s)`,
  ]);
}

export const sessionCommands: Command[] = [
  {
    syntax: 'configure [terminal]',
    help: 'Enters the configuration mode. There, `do` may come before any other command.',
    ...ANYWHERE,
    run: (shell) => {
      if (shell.mode === '') shell.print('Enter configuration commands, one per line. End with CNTL/Z.');
      shell.mode = 'config';
    },
  },
  {
    syntax: 'exit',
    help: 'Goes up one mode.',
    ...ANYWHERE,
    run: (shell) => enterMode(shell, outerMode(shell.mode) ?? ''),
  },
  {
    syntax: 'end',
    help: 'Leaves the configuration modes.',
    ...ANYWHERE,
    run: (shell) => enterMode(shell, ''),
  },
  {
    syntax: '{[no] terminal dont-ask [persist]|terminal no dont-ask}',
    help: 'Answers yes to every question, or asks again.',
    ...ANYWHERE,
    run: (shell, args) => {
      terminalOf(shell).dontAsk = !args.has('no');
    },
  },
  {
    syntax: 'terminal {length|width|session-timeout} <size:whole-number>',
    help: 'Is accepted: output is never paged here, and a session never ends.',
    ...ANYWHERE,
    run: () => undefined,
  },
  {
    syntax: 'version <release>',
    help: 'Begins a pasted configuration, which asks no questions until `end`.',
    modes: ['config'],
    immediate: true,
    run: (shell) => {
      terminalOf(shell).replaying = true;
    },
  },
  {
    syntax: 'show running-config',
    help: 'Shows the configuration, as commands that can be pasted after `configure terminal`.',
    modes: '*',
    run: (shell) => shell.print([...configHead(shell, 'running-config'), ...runningConfig(shell)]),
  },
  {
    syntax: 'show running-config {interface [<interface...>]|vsan}',
    help: 'Shows one part of the configuration.',
    modes: '*',
    run: (shell, args) => {
      const part = args.has('vsan') ? 'vsan' : 'interface';
      shell.print([...configHead(shell, `running-config ${part}`), `version ${VERSION}`]);
      if (part === 'interface')
        shell.print(chosen(shell, args).flatMap((each) => interfaceLines(shell, each)));
      else shell.print(vsanSection(shell));
    },
  },
  {
    syntax: 'copy running-config startup-config [fabric]',
    help: 'Keeps a copy for `show startup-config`. It is saving the lab that keeps the configuration for another day.',
    modes: '*',
    run: (shell) => {
      startup(shell).lines = [...configHead(shell, 'startup-config'), ...runningConfig(shell)];
      shell.print([`[${'#'.repeat(40)}] 100%`, 'Copy complete.']);
    },
  },
  {
    syntax: 'show startup-config',
    help: 'Shows the configuration as it was last copied.',
    modes: '*',
    run: (shell) =>
      shell.print(startup(shell).lines.length > 0 ? startup(shell).lines : 'No startup configuration'),
  },
  {
    syntax: 'show version',
    help: 'Shows the model and the time since power-on.',
    ...ANYWHERE,
    run: showVersion,
  },
  {
    syntax: 'show {switchname|hostname}',
    help: 'Shows the switch’s name.',
    ...ANYWHERE,
    run: (shell) => shell.print(hostname(shell)),
  },
  {
    syntax: 'show clock',
    help: 'Shows the simulated date.',
    ...ANYWHERE,
    run: (shell) => shell.print(longDate(shell.world.nowUs)),
  },
  {
    syntax: 'show feature',
    help: 'Shows which features are on.',
    ...ANYWHERE,
    run: (shell) => {
      const rows = features(shell).map(([name, on]) => [name, 1, on ? 'enabled' : 'disabled']);
      shell.print(
        [['Feature Name', 'Instance', 'State'], ['-'.repeat(20), '--------', '--------'], ...rows].map(
          (cells) => row([-21, -9, 0], cells),
        ),
      );
    },
  },
];
