import { readFileSync } from 'node:fs';
import { readLab } from '../../../../engine/lab/read.ts';
import { bundledFile, bundledNames } from '../../files/lab-files.ts';
import { type Cell, tableLines } from '../../output/table.ts';
import { columnsOf, jsonText, painterFor, type Terminal } from '../../output/terminal.ts';

export function listLabs(options: { json?: boolean }, { stdout, env }: Terminal): void {
  const labs = bundledNames().map((name) => {
    const file = bundledFile(name);
    const lab = readLab(readFileSync(file), file);
    return { name, title: lab.name, description: lab.description ?? '', file, lesson: lab.exercise?.lesson };
  });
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
  const lines = tableLines(
    { align: 'lw', rows },
    { paint: painterFor(stdout, env), columns: columnsOf(stdout) },
  );
  stdout.write(
    `${lines.join('\n')}\nOpen one with "fabriclab open NAME", or run it with "fabriclab run NAME --until 2s".\n`,
  );
}
