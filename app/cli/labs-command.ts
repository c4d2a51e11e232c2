import { readFileSync } from 'node:fs';
import { readLab } from '../../engine/lab/read.ts';
import { bundledFile, bundledNames } from './lab-files.ts';
import { type Cell, tableLines } from './table.ts';
import { columnsOf, jsonText, painterFor, type Terminal } from './terminal.ts';

export function listLabs(options: { json?: boolean }, { stdout, env }: Terminal): void {
  const labs = bundledNames().map((name) => {
    const file = bundledFile(name);
    const lab = readLab(readFileSync(file), file);
    return { name, title: lab.name, description: lab.description ?? '', file };
  });
  if (options.json) {
    stdout.write(jsonText({ labs }));
    return;
  }
  const rows = labs.flatMap(({ name, title, description }): Cell[][] => [
    [{ text: name, tone: 'bold' }, title],
    ['', { text: description.replace(/\s+/g, ' ').trim(), tone: 'dim' }],
    [],
  ]);
  const lines = tableLines(
    { align: 'lw', rows },
    { paint: painterFor(stdout, env), columns: columnsOf(stdout) },
  );
  stdout.write(
    `${lines.join('\n')}\nOpen one with "fabriclab open NAME", or run it with "fabriclab run NAME --until 2s".\n`,
  );
}
