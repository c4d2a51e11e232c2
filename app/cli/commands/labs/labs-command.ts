import { bundledLabs } from '../../../library/bundled.ts';
import type { AddCommand } from '../../command.ts';
import { type Cell, pageOf, tableLines } from '../../output/table.ts';
import { jsonText, type Terminal } from '../../output/terminal.ts';

function listLabs(options: { json?: boolean }, terminal: Terminal): void {
  const { stdout } = terminal;
  const labs = bundledLabs();
  if (options.json) {
    stdout.write(jsonText({ labs }));
    return;
  }
  const entry = ({ name, title, description }: (typeof labs)[number]): Cell[][] => [
    [{ text: name, tone: 'bold' }, title],
    ['', { text: description.replace(/\s+/g, ' ').trim(), tone: 'dim' }],
    [],
  ];
  const course = labs.filter(({ lesson }) => lesson).sort((a, b) => (a.lesson ?? 0) - (b.lesson ?? 0));
  const rows: Cell[][] = [
    ['LABS', ''],
    ...labs.filter(({ lesson }) => !lesson).flatMap(entry),
    ['COURSE', ''],
    ...course.map(({ name, title }): Cell[] => [{ text: name, tone: 'bold' }, title]),
    [],
  ];
  const lines = tableLines({ align: 'lw', rows }, pageOf(terminal));
  stdout.write(
    `${lines.join('\n')}\nOpen one with "fabriclab open NAME", or run it with "fabriclab run NAME".\n`,
  );
}

export const addLabsCommand: AddCommand = (program, terminal) => {
  program
    .command('labs')
    .description('list the bundled labs')
    .option('--json', 'print JSON')
    .action((options: { json?: boolean }) => listLabs(options, terminal));
};
