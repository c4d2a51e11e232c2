import type { Box } from '../../../engine/drawing/boxes.ts';
import type { Positions } from '../../../engine/drawing/scene.ts';
import type { Lab } from '../../../engine/lab/schema.ts';
import { textWidth } from '../../topology/Label.tsx';

export const NOTE = { width: 190, pad: 10, sizePx: 12, lineHeight: 17 };

export interface PlacedNote extends Box {
  name: string;
  lines: string[];
}

/** SVG text does not wrap by itself. A word that is wider than the note is broken. */
function wrapped(paragraph: string): string[] {
  const fits = (text: string): boolean => textWidth(text.trimEnd(), NOTE.sizePx) <= NOTE.width - 2 * NOTE.pad;
  const lines = [''];
  for (const piece of paragraph.split(/(?<=\s)/).flatMap((word) => (fits(word) ? word : [...word]))) {
    if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines;
}

export const noteLines = (text: string): string[] => text.split(/\r?\n/).flatMap(wrapped);
export const noteHeight = (lineCount: number): number => lineCount * NOTE.lineHeight + 2 * NOTE.pad;

export function placeNotes({ notes }: Lab, moving: Positions = {}): PlacedNote[] {
  return Object.entries(notes).map(([name, { text, position }]) => {
    const [x, y] = moving[name] ?? position;
    const lines = noteLines(text);
    return { name, lines, x, y, width: NOTE.width, height: noteHeight(lines.length) };
  });
}
