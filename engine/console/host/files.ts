// The commands that read and write a host's few files.
import type { Args, Command, Place, Shell, Slot } from '../dialect.ts';
import { filterFrom } from '../parsing/filters.ts';
import { expand } from './glob.ts';

export interface HostFile {
  read?(): string[];
  write?(shell: Shell, text: string, appends: boolean): void;
}
export type Files = Map<string, HostFile>;
type FilesOf = (place: Place) => Files;

const MISSING = 'No such file or directory';
const FOLLOW_MS = 500;
const MOST_PATTERNS = 100;

export function textFile(...lines: (string | number)[]): HostFile {
  return { read: () => lines.map(String) };
}

/** Each file's lines. What can't be read is reported, and the rest still shows. */
function readAll(shell: Shell, files: Files, program: string, patterns: string[]): [string, string[]][] {
  if (patterns.length > MOST_PATTERNS) shell.fail(`${program}: Argument list too long`);
  return patterns.flatMap((pattern) => {
    const names = expand(pattern, files.keys());
    if (names.length === 0) shell.print(`${program}: ${pattern}: ${MISSING}`);
    return names.flatMap((name): [string, string[]][] => {
      const lines = files.get(name)?.read?.();
      if (!lines)
        shell.print(`${program}: ${name}: ${files.has(name) ? 'Permission denied' : 'Is a directory'}`);
      return lines ? [[name, lines]] : [];
    });
  });
}

function list(shell: Shell, files: Files, args: Args): void {
  const patterns = args.all('file').slice(0, MOST_PATTERNS);
  for (const pattern of patterns.length > 0 ? patterns : ['/']) {
    const names = expand(pattern, files.keys());
    if (names.length === 0) shell.print(`ls: cannot access '${pattern}': ${MISSING}`);
    for (const name of names) {
      if (files.has(name) || args.has('-d')) {
        shell.print(name);
        continue;
      }
      const entries = expand(`${name}/*`, files.keys()).map((each) => each.slice(each.lastIndexOf('/') + 1));
      if (names.length + patterns.length > 2) shell.print(`${name}:`);
      shell.print(entries);
    }
  }
}

function asFilter(words: string[]): (lines: string[]) => string[] {
  return filterFrom([words.map((text) => ({ text, column: 0, quoted: false }))], false);
}

function grep(shell: Shell, files: Files, program: string, words: string[]): void {
  const first = words.findLastIndex((word) => !word.startsWith('/')) + 1 || 1;
  if (first >= words.length) shell.fail(`Usage: ${program} [OPTION]... PATTERN FILE...`);
  const filter = asFilter([program, ...words.slice(0, first).filter((word) => word !== '-H')]);
  const found = readAll(shell, files, program, words.slice(first));
  const named = found.length > 1 || words.includes('-H');
  for (const [name, lines] of found)
    shell.print(filter(lines).map((line) => (named ? `${name}:${line}` : line)));
}

/** Prints the lines that have come since the last look, until Ctrl+C. */
export function follow(shell: Shell, lines: string[], atFirst: string[]): void {
  const before = shell.carry as Set<string> | undefined;
  shell.print(before ? lines.filter((line) => !before.has(line)) : atFirst);
  shell.again(FOLLOW_MS, new Set(lines));
}

function headOrTail(shell: Shell, files: Files, program: string, words: string[]): void {
  const patterns = words.filter((word) => !/^(-|\d+$)/.test(word));
  if (patterns.length === 0) shell.fail(`Usage: ${program} [-n LINES] FILE...`);
  const filter = asFilter([program, ...words.filter((word) => !patterns.includes(word))]);
  const found = readAll(shell, files, program, patterns);
  const shown = found.flatMap(([name, lines]) => [
    ...(found.length > 1 ? [`==> ${name} <==`] : []),
    ...filter(lines),
  ]);
  const all = found.flatMap(([, lines]) => lines);
  if (program === 'tail' && found.length > 0 && words.some((word) => /^-\d*f$/i.test(word)))
    follow(shell, all, shown);
  else shell.print(shown);
}

function echo(shell: Shell, filesOf: FilesOf, words: string[]): void {
  const at = words.findIndex((word) => word === '>' || word === '>>');
  const text = (at < 0 ? words : words.slice(0, at))
    .filter((word, index) => index > 0 || word !== '-n')
    .join(' ');
  if (at < 0) {
    shell.print(text);
    return;
  }
  const pattern = words[at + 1] ?? shell.fail("sh: syntax error near unexpected token `newline'");
  const files = filesOf(shell);
  const names = expand(pattern, files.keys());
  if (names.length === 0) shell.fail(`sh: ${pattern}: ${MISSING}`);
  for (const name of names) {
    const file = files.get(name);
    if (!file?.write) shell.fail(`sh: ${name}: ${file ? 'Permission denied' : 'Is a directory'}`);
    file.write(shell, text.trim(), words[at] === '>>');
  }
}

export function fileCommands(filesOf: FilesOf): Command[] {
  return [
    {
      syntax: 'cat <file...>',
      help: 'Shows files; * and ? stand for any characters.',
      run(shell, args) {
        for (const [, lines] of readAll(shell, filesOf(shell), 'cat', args.all('file'))) shell.print(lines);
      },
    },
    {
      syntax: 'ls [-l] [-a] [-1] [-d] [<file...>]',
      help: 'Lists a directory, by name only.',
      run: (shell, args) => list(shell, filesOf(shell), args),
    },
    {
      syntax: '{grep|egrep} <words:file...>',
      help: 'Searches files: grep [options] pattern file.',
      run: (shell, args) =>
        grep(shell, filesOf(shell), args.has('egrep') ? 'egrep' : 'grep', args.all('words')),
    },
    {
      syntax: '{head|tail} <words:file...>',
      help: 'Shows a file’s first or last lines; tail -f follows it until Ctrl+C.',
      run: (shell, args) =>
        headOrTail(shell, filesOf(shell), args.has('head') ? 'head' : 'tail', args.all('words')),
    },
    {
      syntax: 'echo [<words:file...>]',
      help: 'Prints words or, with > and a file, writes them there.',
      run: (shell, args) => echo(shell, filesOf, args.all('words')),
    },
  ];
}

export function fileSlot(filesOf: FilesOf): Slot {
  return { help: 'A file, from /.', complete: (place) => filesOf(place).keys() };
}
