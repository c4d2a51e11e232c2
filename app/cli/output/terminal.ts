import type { Readable } from 'node:stream';

/** The part of a stream that the commands use. */
export interface Output {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
  rows?: number;
}

export type Input = Readable & { isTTY?: boolean; setRawMode?(raw: boolean): unknown };

export interface Terminal {
  stdin?: Input;
  stdout: Output;
  stderr: Output;
  env: Record<string, string | undefined>;
}

const SGR = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 } as const;
export type Tone = keyof typeof SGR;
export type Paint = (tone: Tone | undefined, text: string) => string;

/** Controls, and the marks that reorder or break a line. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const UNSAFE_WITHIN_A_LINE = /[^\n -~\u00a0-\u2027\u202f-\u2065\u206a-\uffff]/g;

function escaped(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Text from a file or an argument, as one line that can't steer the terminal. */
export function printable(text: string): string {
  return text.replace(UNSAFE, escaped);
}

/** The same for text whose line breaks are the program's own. */
export function printableLines(text: string): string {
  return text.replace(UNSAFE_WITHIN_A_LINE, escaped);
}

/** JSON escapes only the first 32 controls by itself. */
export function jsonText(value: unknown): string {
  return `${printableLines(JSON.stringify(value, null, 2))}\n`;
}

export function painterFor(output: Output, env: Terminal['env']): Paint {
  const coloured = output.isTTY && !env.NO_COLOR && env.TERM !== 'dumb';
  return (tone, text) => (coloured && tone && text ? `\x1b[${SGR[tone]}m${text}\x1b[0m` : text);
}

const USUAL_COLUMNS = 100;
const FEWEST_COLUMNS = 60;

export function columnsOf(output: Output): number {
  return Math.max(FEWEST_COLUMNS, output.columns || USUAL_COLUMNS);
}
