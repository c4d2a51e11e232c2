// What the two Bourne shells share: idioms rewritten to plain commands, and their complaints.

import { shownSyntax } from '../built-in.ts';
import { dateParts } from '../clock.ts';
import type { Command, Mistake, Slot } from '../dialect.ts';

const LONGEST_REWRITTEN = 4000;
/** Programs whose one-letter options may be run together, as in `iostat -xm`. */
const BUNDLERS = /(^|[;&] *)(iostat|ls|dmesg|lsscsi|pgrep|esxtop|rescan-scsi-bus\.sh|uname)( [^|;&]*)/g;

/** Changes only what is outside quotes. */
function unquoted(line: string, change: (text: string) => string): string {
  return line.replace(/"[^"]*"?|'[^']*'?|[^"']+/g, (part) => (/^["']/.test(part) ? part : change(part)));
}

export function rewriteIdioms(typed: string): string {
  if (typed.length > LONGEST_REWRITTEN) return typed;
  const line = typed
    .replace(/^ *(?:sudo )?(?:ba)?sh -c (["'])(.*)\1 *$/, '$2')
    .replace(
      /^ *for (\w+) in (\S+?) ?; ?do ([^;]*); ?done *$/,
      (_, name: string, files: string, body: string) =>
        body.replace(new RegExp(`"?\\$\\{?${name}\\b\\}?"?`, 'g'), () => files),
    );
  return unquoted(line, (text) =>
    text
      .replace(/(^ *|[;&|] *)sudo +/g, '$1')
      .replace(/ 2> ?(\/dev\/null|&1)/g, '')
      .replace(/\| *tee( -a)? /, (_, appends?: string) => (appends ? '>> ' : '> '))
      .replace(/ ?(>>?) ?/g, ' $1 ')
      .replace(/([^& ])& *$/, '$1 &')
      .replace(BUNDLERS, (_, before: string, program: string, options: string) => {
        const apart = options.replace(/ -([a-zA-Z]{2,})/g, (__, all: string) => all.replace(/./g, ' -$&'));
        return before + program + apart;
      }),
  );
}

export function usage({ nearest }: Mistake): string[] {
  return nearest
    .slice(0, 12)
    .map((command, at) => `${at === 0 ? 'Usage:' : '      '} ${shownSyntax(command)}`);
}

export const COUNT: Slot = { help: 'A whole number.', accepts: (word) => /^\d{1,9}$/.test(word) };
export const SECONDS: Slot = { help: 'Seconds.', accepts: (word) => /^\d{1,4}(\.\d{1,3})?$/.test(word) };

export const commonCommands: Command[] = [
  {
    syntax: 'hostname',
    help: 'Shows the host’s name.',
    immediate: true,
    run: (shell) => shell.print(shell.device.name),
  },
  {
    syntax: 'whoami',
    help: 'Shows the user, who is always root.',
    immediate: true,
    run: (shell) => shell.print('root'),
  },
  {
    syntax: 'date',
    help: 'Shows the simulated date.',
    immediate: true,
    run(shell) {
      const { weekday, day, month, year, time } = dateParts(shell.world);
      shell.print(`${weekday} ${month} ${day} ${time} UTC ${year}`);
    },
  },
];
