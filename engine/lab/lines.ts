// Lines of a text that may have tens of millions, too many to split or to replace in one go.

const CHUNK_CHARS = 2 ** 12;
const NEWLINE = 10;
const RETURN = 13;

/** With every line ending as \n. */
export function withPlainEndings(text: string): string {
  if (!text.includes('\r')) return text;
  const parts: string[] = [];
  for (let start = 0; start < text.length; start += CHUNK_CHARS) {
    const codes: number[] = [];
    for (let at = start; at < Math.min(text.length, start + CHUNK_CHARS); at++) {
      const code = text.charCodeAt(at);
      if (code !== RETURN) codes.push(code);
      else if (text.charCodeAt(at + 1) !== NEWLINE) codes.push(NEWLINE);
    }
    parts.push(String.fromCharCode(...codes));
  }
  return parts.join('');
}

/** Whether a text has more lines than this. It stops counting there. */
export function hasMoreLines(text: string, most: number): boolean {
  return hasMoreMatches(text, /(?:\n|\r(?!\n))(?!$)/g, most - 1);
}

export function hasMoreMatches(text: string, pattern: RegExp, most: number): boolean {
  const search = new RegExp(pattern);
  for (let count = 0; count <= most; count++) if (!search.test(text)) return false;
  return true;
}

/** Finds the line of any place in a text. */
export class LineFinder {
  /** The line that each chunk starts on, as far as has been asked. */
  private readonly chunkLines = [1];

  constructor(private readonly text: string) {}

  lineAt(offset: number): number {
    const { chunkLines } = this;
    const chunk = Math.floor(offset / CHUNK_CHARS);
    while (chunkLines.length <= chunk)
      chunkLines.push(this.lineWithin(chunkLines.length - 1, chunkLines.length * CHUNK_CHARS));
    return this.lineWithin(chunk, offset);
  }

  private lineWithin(chunk: number, offset: number): number {
    let line = this.chunkLines[chunk] ?? 1;
    for (let at = chunk * CHUNK_CHARS; at < offset; at++) if (this.text.charCodeAt(at) === NEWLINE) line++;
    return line;
  }
}
