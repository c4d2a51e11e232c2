// What output can be piped through.
import { RE2JS } from 're2js';
import { refuse } from '../../lab/problems.ts';
import type { Word } from './words.ts';

export type Filter = (lines: string[]) => string[];

interface FilterEntry {
  help: string;
  make(words: string[]): Filter;
}

const LONGEST_PATTERN = 1000;

/** RE2 takes linear time, so no pattern can hang a console. */
function matcher(pattern: string, ignoreCase: boolean): (line: string) => string | undefined {
  if (pattern === '') refuse('give a pattern to look for');
  if (pattern.length > LONGEST_PATTERN) refuse(`a pattern can be up to ${LONGEST_PATTERN} characters long`);
  let compiled: RE2JS;
  try {
    compiled = RE2JS.compile(pattern, ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
  } catch {
    refuse(`${pattern} is not a regular expression`);
  }
  return (line) => {
    const match = compiled.matcher(line);
    return match.find() ? (match.group() ?? '') : undefined;
  };
}

/** In a basic expression these marks are plain, and special after a backslash: the reverse of an extended one. */
function extended(basic: string): string {
  return basic.replace(/\\.|[|(){}+?]/g, (mark) =>
    mark.length === 1 ? `\\${mark}` : /[|(){}+?]/.test(mark) ? mark.slice(1) : mark,
  );
}

function grep(words: string[], presetFlags: string): Filter {
  let flags = presetFlags;
  const context = { A: 0, B: 0 };
  const patterns: string[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [, letters = '', side, count] = /^-([EFicovw]*)(?:([ABC])(\d*))?$/.exec(word) ?? [];
    if (word === '-e') patterns.push(words.shift() ?? '');
    else if (word === 'ignore-case') flags += 'i';
    else if (letters === '' && !side && /^-[a-z]$/i.test(word)) refuse(`grep ${word} is not simulated`);
    else if (letters === '' && !side) patterns.push(word);
    flags += letters;
    const lines = side ? Number(count || words.shift()) || 0 : 0;
    if (side === 'A' || side === 'C') context.A = lines;
    if (side === 'B' || side === 'C') context.B = lines;
  }
  const source = patterns
    .map((each) => (flags.includes('F') ? RE2JS.quote(each) : flags.includes('E') ? each : extended(each)))
    .join('|');
  const find = matcher(source && flags.includes('w') ? `\\b(?:${source})\\b` : source, flags.includes('i'));
  return (lines) => {
    const hits = lines.map((line) => (find(line) === undefined) === flags.includes('v'));
    if (flags.includes('c')) return [String(hits.filter(Boolean).length)];
    if (flags.includes('o')) return lines.flatMap((line) => find(line) ?? []);
    return lines.filter((_, at) =>
      hits.slice(Math.max(0, at - context.A), at + context.B + 1).includes(true),
    );
  };
}

function lineCount(words: string[]): number {
  return Number(/\d+/.exec(words.join(' '))?.[0] ?? 10);
}

const unchanged: FilterEntry = { help: 'Shows it all; nothing here is paged.', make: () => (lines) => lines };
const last: FilterEntry = {
  help: 'Keeps the last lines.',
  make: (words) => (lines) => lines.slice(Math.max(0, lines.length - lineCount(words))),
};

export const FILTERS: Record<string, FilterEntry> = {
  grep: {
    help: 'Keeps the lines that match; takes -i -v -E -F -w -o -c -A -B -C.',
    make: (words) => grep(words, ''),
  },
  egrep: { help: 'grep with extended expressions.', make: (words) => grep(words, 'E') },
  include: { help: 'Keeps the lines that match.', make: (words) => grep(['-e', words.join(' ')], 'E') },
  exclude: { help: 'Drops the lines that match.', make: (words) => grep(['-e', words.join(' ')], 'Ev') },
  begin: {
    help: 'Starts at the first line that matches.',
    make(words) {
      const find = matcher(words.join(' '), false);
      return (lines) => {
        const first = lines.findIndex((line) => find(line) !== undefined);
        return first < 0 ? [] : lines.slice(first);
      };
    },
  },
  head: { help: 'Keeps the first lines.', make: (words) => (lines) => lines.slice(0, lineCount(words)) },
  tail: last,
  last,
  wc: {
    help: 'Counts lines, words and characters; -l counts lines.',
    make: (words) => (lines) => {
      const text = lines.map((line) => `${line}\n`).join('');
      const counts = [lines.length, text.split(/\s+/).filter(Boolean).length, text.length];
      return [counts.slice(0, words.some((word) => /^(-l|lines)$/.test(word)) ? 1 : 3).join(' ')];
    },
  },
  count: { help: 'Counts the lines.', make: () => (lines) => [String(lines.length)] },
  sort: {
    help: 'Sorts the lines; -u drops repeats.',
    make: (words) => (lines) => (words.includes('-u') ? [...new Set(lines)] : lines).toSorted(),
  },
  more: unchanged,
  less: unchanged,
  'no-more': unchanged,
};

/** `inc` and even `i` are how admins type `include`. Throws InputError. */
export function filterFrom(stages: readonly Word[][], abbreviates: boolean): Filter {
  const filters = stages.map(([first, ...rest]) => {
    const typed = first?.text ?? '';
    const names = Object.keys(FILTERS);
    const short =
      abbreviates && typed !== '' ? ['exclude', ...names].find((name) => name.startsWith(typed)) : '';
    const entry = FILTERS[names.find((name) => name === typed) ?? short ?? ''];
    if (!entry) refuse(`| ${typed}: not simulated. Output can go through ${names.join(', ')}.`);
    return entry.make(rest.map(({ text }) => text));
  });
  return (lines) => filters.reduce((kept, filter) => filter(kept), lines);
}
