// From a file as it was saved or pasted to plain text.
import { checkFileSize, decodeText } from '../lab/decode.ts';
import { InputError } from '../lab/problems.ts';
import { grouped } from '../lab/wording.ts';

export function refuseFile(file: string, message: string, line?: number): never {
  throw new InputError([{ file, path: [], message, ...(line === undefined ? {} : { line }) }]);
}

const CONTAINERS: [start: string, noun: string][] = [
  ['PK\x03\x04', 'a zip archive or an Office document; unpack it, or save it as plain text'],
  ['\x1f\x8b', 'a gzip archive; unpack it first'],
  ['%PDF-', 'a PDF; copy its text into a plain text file'],
  ['{\\rtf', 'rich text; save it as plain text'],
];
/** Terminal logs hold a stray NUL after a carriage return; a binary file holds far more than this share. */
const MOST_NUL_SHARE = 0.1;

function decoded(bytes: Uint8Array, file: string): string {
  checkFileSize(bytes.length, file);
  const head = String.fromCharCode(...bytes.subarray(0, 8));
  const container = CONTAINERS.find(([start]) => head.startsWith(start));
  if (container) refuseFile(file, `this is ${container[1]}`);
  try {
    return decodeText(bytes, file);
  } catch {
    const kept = bytes.filter((byte) => byte !== 0);
    if (kept.length < bytes.length * (1 - MOST_NUL_SHARE))
      refuseFile(file, 'this is a binary file, not text');
    return decodeText(kept, file);
  }
}

/** Far more than the largest zone database needs, and few enough to hold in memory. */
const MOST_LINES = 1_000_000;
const LONGEST_LINE = 4_000_000;

function checkLines(text: string, file: string): void {
  const breaks = /\r?\n|\r/g;
  for (let line = 1, start = 0; start < text.length; line++) {
    const end = breaks.test(text) ? breaks.lastIndex : text.length;
    if (line > MOST_LINES) refuseFile(file, `the limit is ${grouped(MOST_LINES)} lines a file`);
    if (end - start > LONGEST_LINE)
      refuseFile(file, `the limit is ${grouped(LONGEST_LINE)} characters a line`, line);
    start = end;
  }
}

/** Lines end in \n and keep their numbers. A carriage return within a line, as a pager leaves, stays. */
export function plainText(content: Uint8Array | string, file: string): string {
  checkFileSize(content.length, file);
  const raw = typeof content === 'string' ? content : decoded(content, file);
  checkLines(raw, file);
  const text = raw
    .replace(/[\ufeff\u200b\0]/g, '')
    .replace(/[\u00a0\u2007\u202f]/g, ' ')
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'");
  return text.trimEnd().includes('\n') ? text.replace(/\r{1,3}\n/g, '\n') : text.replace(/\r\n?/g, '\n');
}
