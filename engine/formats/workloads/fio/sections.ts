import { closest, shown } from '../../../lab/wording.ts';
import type { Place, Reading, SourceLine } from '../reading.ts';
import { ALIASES, HARMLESS, HARMLESS_FAMILIES, READ, UNSIMULATED_SUBJECTS } from './options.ts';

export interface FioOption {
  key: string;
  value: string;
  place: Place;
  /** A blank follows the equals sign, which makes fio drop a number's unit. */
  spaced: boolean;
  /** The `kb_base` of the section that it stands in. */
  kbBase: number;
}

/** A job with its inherited options. The map's order is the order in which they were last set. */
export interface FioJob {
  name: string;
  place: Place;
  options: Map<string, FioOption>;
}

interface Section {
  name: string;
  place: Place;
  options: Omit<FioOption, 'kbBase'>[];
}

/** A `fio` command, perhaps after a prompt or `sudo`. */
export const FIO_COMMAND = /^(?:\S*[$#] )?(?:sudo )?(?:\S*\/)?fio(?= +(?:-|\\$))/;
const COMMAND_FLAGS = /^(output|eta|status-interval|minimal|terse|append-terse|readonly|debug|bandwidth-log)/;

/** A pasted command as the job file that it stands for. Options before the first `--name` are global. */
function commandAsLines(lines: SourceLine[]): SourceLine[] {
  const result: SourceLine[] = [];
  let continued = false;
  let commands = 0;
  let mustWait = false;
  for (const { text, place } of lines) {
    const start = continued ? null : FIO_COMMAND.exec(text);
    if (!start && !continued) continue;
    if (start) result.push({ text: '[global]', place }, { text: FORGET_DEFAULTS, place });
    if (start) mustWait = commands++ > 0;
    continued = text.endsWith('\\');
    const rest = ` ${text.slice(start?.[0].length ?? 0).replace(/\\$| [|>].*/, '')}`;
    for (const flag of rest.split(/ --?(?=[a-z])/).slice(1)) {
      const option = flag
        .trim()
        .replace(/["']/g, '')
        .replace(/^([\w-]+) +/, '$1=');
      if (COMMAND_FLAGS.test(option)) continue;
      const name = /^name=(.*)/.exec(option)?.[1];
      result.push({ text: name === undefined ? option : `[${name}]`, place });
      if (name === undefined || !mustWait) continue;
      result.push({ text: 'stonewall', place });
      mustWait = false;
    }
  }
  return result;
}

/** No line of a file can hold this, since lines hold no line break. */
const FORGET_DEFAULTS = 'new\ncommand';

function readSections(lines: SourceLine[], sections: Section[], reading: Reading): void {
  for (const { text: whole, place } of lines) {
    const text = whole
      .replace(/[;#].*/, '')
      .replace(/\$\{(\w+)\}/g, (written, name: string) => reading.variable(name) ?? written)
      .trim();
    if (text === '') continue;
    const included = /^include +([^=].*)/.exec(text)?.[1];
    const section = sections.at(-1);
    if (text.startsWith('[')) {
      const name = /^\[(.*)\]$/.exec(text)?.[1]?.trim();
      if (!name) reading.refuse(place, `${shown(text)} is not a job's name in square brackets`);
      sections.push({ name, place, options: [] });
    } else if (included !== undefined) {
      reading.include(included, place, (more) => readSections(more, sections, reading));
    } else if (section) {
      const [key = '', ...rest] = text.split('=');
      const value = rest.join('=');
      const name = key.trim();
      section.options.push({
        key: ALIASES.get(name) ?? name,
        value: value.trim(),
        place,
        spaced: value[0] === ' ',
      });
    } else if (/^\w+ *=/.test(text) || READ.has(text)) {
      reading.refuse(
        place,
        `${shown(text)} stands before any section; put it under [global] or a job's [name]`,
      );
    } else {
      reading.warn(place, `${shown(text)} is not part of a job, and is left out`);
    }
  }
}

function isKept({ key, place }: Section['options'][number], reading: Reading): boolean {
  if (READ.has(key) || UNSIMULATED_SUBJECTS.has(key)) return true;
  if (HARMLESS.has(key) || HARMLESS_FAMILIES.test(key)) return false;
  const meant = closest(key, [...READ, ...ALIASES.keys()]);
  const hint = meant ? `; did you mean ${meant}?` : '';
  reading.warn(place, `the option ${shown(key)} is not understood, and is left out${hint}`);
  return false;
}

/** The jobs of a file, each with the defaults of the [global] sections above it. */
export function* fioJobs(text: string, reading: Reading): Generator<FioJob> {
  const lines = reading.linesOf(text);
  const isCommand =
    !lines.some((line) => /^\[.*\] *([;#]|$)/.test(line.text)) &&
    lines.some((line) => FIO_COMMAND.test(line.text));
  const sections: Section[] = [];
  readSections(isCommand ? commandAsLines(lines) : lines, sections, reading);
  const defaults = new Map<string, FioOption>();
  for (const { name, place, options: written } of sections) {
    if (written[0]?.key === FORGET_DEFAULTS && written.shift()) defaults.clear();
    const options = name === 'global' ? defaults : new Map(defaults);
    const base = written.findLast(({ key }) => key === 'kb_base') ?? options.get('kb_base');
    if (base && !/^(1000|1024)\b/.test(base.value))
      reading.refuse(base.place, 'kb_base must be 1000 or 1024');
    const kbBase = base?.value.startsWith('1000') ? 1000 : 1024;
    for (const option of written.filter((each) => isKept(each, reading))) {
      options.delete(option.key);
      options.set(option.key, { ...option, kbBase });
    }
    if (name === 'global') continue;
    yield { name: written.findLast(({ key }) => key === 'name')?.value || name, place, options };
  }
}
