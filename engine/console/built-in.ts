// Commands that every console has, unless its dialect has its own.
import type { Command, Shell } from './dialect.ts';
import { dialectOf } from './dialects.ts';
import { FILTERS } from './parsing/filters.ts';
import { isOffered } from './parsing/modes.ts';

const LONGEST_SLEEP_SECONDS = 3600;

/** The syntax as people read it, without the slots' kinds. */
export function shownSyntax({ syntax }: Command): string {
  return syntax.replace(/<([^<>:\s]+):[^<>.\s]+(\.\.\.)?>/g, '<$1$2>');
}

function help(shell: Shell, topic: string): void {
  const groups = Object.entries({ ...dialectOf(shell.device).commands, 'In every console': BUILT_IN });
  const wanted = topic.toLowerCase();
  const lines = groups.flatMap(([heading, commands]) => {
    const found = commands.filter((command) =>
      wanted === ''
        ? isOffered(command, shell.device, shell.mode)
        : (command.offered?.(shell.device) ?? true) &&
          `${heading} ${command.syntax}`.toLowerCase().includes(wanted),
    );
    const entries = found.flatMap((each) => [
      `  ${shownSyntax(each)}`,
      ...(wanted ? [`      ${each.help}`] : []),
    ]);
    return found.length > 0 ? [heading, ...entries] : [];
  });
  if (lines.length === 0) shell.fail(`No command here mentions ${topic}. Type help for all of them.`);
  shell.print(lines);
  if (wanted === '')
    shell.print([
      '',
      `Type help and a word to learn more. After a | come: ${Object.keys(FILTERS).join(', ')}.`,
    ]);
}

export const BUILT_IN: Command[] = [
  {
    syntax: '{help|man} [<topic...>]',
    help: 'Lists the commands, or explains those that mention the topic.',
    modes: '*',
    immediate: true,
    run: (shell, args) => help(shell, args.all('topic').join(' ')),
  },
  {
    syntax: 'sleep <seconds:sleep-seconds>',
    help: 'Lets simulated time pass.',
    modes: '*',
    immediate: true,
    run(shell, args) {
      const seconds = Number(args.get('seconds').replace(/s$/, ''));
      if (!(seconds >= 0 && seconds <= LONGEST_SLEEP_SECONDS))
        shell.fail(`sleep: give a number of seconds, up to ${LONGEST_SLEEP_SECONDS}`);
      if (shell.carry === undefined) shell.again(seconds * 1000, true);
    },
  },
];
