import { columnsOf, type Paint, painterFor, printable, type Terminal, type Tone } from './terminal.ts';

export type Cell = string | { text: string; tone: Tone | undefined };

export interface Table {
  headings?: string[];
  /** A letter for each column: l is aligned left, r right, and a final w wraps. */
  align: string;
  rows: Cell[][];
}

export interface Page {
  paint: Paint;
  columns: number;
}

export function pageOf({ stdout, env }: Terminal): Page {
  return { paint: painterFor(stdout, env), columns: columnsOf(stdout) };
}

const GAP = '  ';
const NARROWEST_WRAP = 30;
const DOUBLE_WIDTH =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\p{Emoji_Presentation}]/gu;

function widthOf(text: string): number {
  return [...text.replace(/\p{M}/gu, '').replace(DOUBLE_WIDTH, '..')].length;
}

function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && widthOf(last) + 1 + widthOf(word) <= width)
      lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** Aligned lines. Every cell is made printable here, so callers may pass users' text as it is. */
export function tableLines({ headings, align, rows }: Table, { paint, columns }: Page): string[] {
  const heading = headings ? [headings.map((text): Cell => ({ text, tone: 'dim' }))] : [];
  const cells = [...heading, ...rows].map((row) =>
    row.map((cell) =>
      typeof cell === 'string'
        ? { text: printable(cell), tone: undefined }
        : { ...cell, text: printable(cell.text) },
    ),
  );
  const widths = [...align].map((_, column) =>
    cells.reduce((most, row) => Math.max(most, widthOf(row[column]?.text ?? '')), 0),
  );
  const indent = widths.slice(0, -1).reduce((sum, width) => sum + width + GAP.length, GAP.length);
  return cells.map((row) => {
    const parts = row.map(({ text, tone }, column) => {
      if (align[column] === 'w') {
        const lines = wrapped(text, Math.max(NARROWEST_WRAP, columns - indent));
        return lines.map((line) => paint(tone, line)).join(`\n${' '.repeat(indent)}`);
      }
      const padding = ' '.repeat((widths[column] ?? 0) - widthOf(text));
      return align[column] === 'r' ? padding + paint(tone, text) : paint(tone, text) + padding;
    });
    return (GAP + parts.join(GAP)).trimEnd();
  });
}
