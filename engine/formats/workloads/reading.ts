import { InputError } from '../../lab/problems.ts';
import { grouped, shown } from '../../lab/wording.ts';
import type { WorkloadReadOptions, WorkloadWarning } from './model.ts';

export type Place = Omit<WorkloadWarning, 'message'>;
export interface SourceLine {
  text: string;
  place: Place;
}

const MOST_WARNINGS = 1000;
const MOST_INCLUDES = 1000;
const DEEPEST_INCLUDE = 16;
export const MOST_JOB_LINES = 200_000;
export const TOO_MANY_JOB_LINES = `the limit is ${grouped(MOST_JOB_LINES)} lines a job file`;
const LONGEST_LINE = 20_000;

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes begin with Escape
const TERMINAL_MARKS = /\x1b\[[\d;?]{0,20}[a-zA-Z]|--More--(?:\(\d+%\))?|[\u200b-\u200d\ufeff]/g;
/** To fio, `[root@db1 ~]# cat a.fio` would be a job and a comment. */
const SHELL_PROMPT =
  /^(?:\[[\w.-]+@[\w.-]+[ :][^\]]*\]|[\w.-]+@[\w.-]+:\S*) ?[$#](?: +|$)|^(?:PS )?[A-Z]:\\[^>=]{0,260}> */;
const LOGIN = /^(?:=~=~=~=|login as: |Last login: |(?:\S{1,200}'s p|P)assword:$|Script (?:started|done) on )/;

/** A trimmed line, without what a terminal or a document adds. Of typed commands, only fio's own is kept. */
export function plainLine(raw: string): string {
  const text = raw.replace(TERMINAL_MARKS, '').replace(/[“”]/g, '"').replace(/\s/g, ' ').trim();
  const typed = text.replace(SHELL_PROMPT, '');
  if (typed !== text) return /\bfio .*-name[= ]|\bfio .*\\$/.test(typed.slice(0, 2000)) ? typed : '';
  return /^```\w*$/.test(text) || LOGIN.test(text) ? '' : text;
}

/** One reading of a file: its lines, those that it includes, and what there is to say about them. */
export class Reading {
  readonly #warnings = new Map<string, WorkloadWarning>();
  readonly guesses = new Set<string>();
  readonly #open: string[] = [];
  #includes = 0;
  #lines = 0;

  constructor(private readonly options: WorkloadReadOptions) {}

  get warnings(): WorkloadWarning[] {
    const fileOrder = (a: Place, b: Place): number =>
      Number(a.file !== undefined) - Number(b.file !== undefined);
    return [...this.#warnings.values()].sort((a, b) => fileOrder(a, b) || (a.file ? 0 : a.line - b.line));
  }

  /** A default that many jobs inherit is reported once. */
  warn(place: Place, message: string): void {
    const key = `${place.file}:${place.line}:${message}`;
    if (this.#warnings.size < MOST_WARNINGS) this.#warnings.set(key, { ...place, message });
    else if (!this.#warnings.has(key) && !this.#warnings.has('')) {
      this.#warnings.set('', { ...place, message: 'there are more warnings, which are not listed' });
    }
  }

  refuse(place: Place | undefined, message: string): never {
    const file = place?.file ?? this.options.fileName;
    throw new InputError([{ file, line: place?.line, path: [], message }]);
  }

  variable(name: string): string | undefined {
    const { variables = {} } = this.options;
    return Object.hasOwn(variables, name) ? variables[name] : undefined;
  }

  linesOf(text: string, file?: string): SourceLine[] {
    const lines = text.split(/\r\n?|\n/);
    this.#lines += lines.length;
    if (this.#lines > MOST_JOB_LINES) this.refuse(undefined, TOO_MANY_JOB_LINES);
    return lines.map((raw, index) => {
      const place = file === undefined ? { line: index + 1 } : { line: index + 1, file };
      if (raw.length > LONGEST_LINE)
        this.refuse(place, `the limit is ${grouped(LONGEST_LINE)} characters a line`);
      return { text: plainLine(raw), place };
    });
  }

  /** Hands `read` the lines of an included file, or warns that there are none. */
  include(name: string, place: Place, read: (lines: SourceLine[]) => void): void {
    if (this.#open.length >= DEEPEST_INCLUDE || ++this.#includes > MOST_INCLUDES) {
      this.refuse(place, `the limit is ${grouped(MOST_INCLUDES)} includes, ${DEEPEST_INCLUDE} deep`);
    }
    const isOpen = this.#open.includes(name) || name === this.options.fileName;
    const text = isOpen ? undefined : this.options.include?.(name);
    if (text === undefined) {
      const reason = isOpen
        ? 'it includes itself'
        : 'it is not beside this file, so its settings are missing';
      this.warn(place, `${shown(name)} is not included: ${reason}`);
      return;
    }
    this.#open.push(name);
    read(this.linesOf(text, name));
    this.#open.pop();
  }
}
