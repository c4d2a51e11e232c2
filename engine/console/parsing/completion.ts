// What can be typed next: for Tab, and for a question mark.
import { BUILT_IN, shownSyntax } from '../built-in.ts';
import type { Command, Dialect, Place } from '../dialect.ts';
import { FILTERS } from './filters.ts';
import { grammarOf, leavesOf } from './grammar.ts';
import { matchWords, type Outcome } from './match.ts';
import { commandsIn, modeChain } from './modes.ts';
import { plainLine, readPipelines } from './words.ts';

export interface Suggestion {
  word: string;
  help: string;
}

export interface Completion {
  /** Each option replaces the line from here on. */
  from: number;
  options: Suggestion[];
}

const MOST_OPTIONS = 500;
const MOST_NAMES_DESCRIBED = 24;
/** Stands where the cursor is, so that the word being typed is a word even while it is empty. */
const CURSOR = '\u{e000}';

interface Ahead extends Completion {
  slots: Suggestion[];
  complete: boolean;
}

/** An option is explained by the value that it takes. */
function optionHelp(dialect: Dialect, option: string, command: Command): string {
  const parts = grammarOf(command).options.map(({ parts: each }) => leavesOf(each));
  const own =
    parts.find((each) => each.some((part) => part.type === 'keyword' && part.word === option)) ?? [];
  const slot = own.find((part) => part.type === 'slot');
  if (slot) return dialect.slots[slot.kind]?.help ?? `<${slot.label}>`;
  const values = own.flatMap((part) =>
    part.type === 'keyword' && !part.word.startsWith('-') ? part.word : [],
  );
  return values.length > 0 ? values.join(' | ') : command.help;
}

function keywordHelp(dialect: Dialect, word: string, commands: Command[]): string {
  const [first] = commands;
  if (first && word.startsWith('-')) return optionHelp(dialect, word, first);
  if (first && new Set(commands.map(({ help }) => help)).size === 1) return first.help;
  return `${commands.length} commands, such as ${first ? shownSyntax(first) : ''}`;
}

function suggest(dialect: Dialect, place: Place, { next }: Outcome): Pick<Ahead, 'options' | 'slots'> {
  const keywords = new Map<string, Set<Command>>();
  const slots = new Map<string, string>();
  for (const { part, command } of next) {
    if (part.type === 'slot') slots.set(part.kind, slots.get(part.kind) ?? part.label);
    else keywords.set(part.word, (keywords.get(part.word) ?? new Set()).add(command));
  }
  const names = new Set(
    [...slots.keys()].flatMap((kind) => [...(dialect.slots[kind]?.complete?.(place) ?? [])]),
  );
  return {
    options: [
      ...[...keywords.keys()]
        .sort()
        .map((word) => ({ word, help: keywordHelp(dialect, word, [...(keywords.get(word) ?? [])]) })),
      ...[...names].filter((word) => !keywords.has(word)).map((word) => ({ word, help: '' })),
    ],
    slots: [...slots].map(([kind, label]) => ({ word: `<${label}>`, help: dialect.slots[kind]?.help ?? '' })),
  };
}

function lookAhead(dialect: Dialect, place: Place, typed: string): Ahead {
  const plain = plainLine(typed) + CURSOR;
  const line = dialect.rewrite?.(plain, place) ?? plain;
  const pipeline = readPipelines(line, dialect).at(-1) ?? [];
  const words = pipeline.at(-1) ?? [];
  const partial = words.pop()?.text ?? '';
  // Inside a list such as "a; b", only the last member is being typed.
  const fragment = partial.slice(0, -CURSOR.length).split(/[;, ]/).at(-1) ?? '';
  const from = typed.length - fragment.length;
  if (!partial.endsWith(CURSOR)) return { from: typed.length, options: [], slots: [], complete: false };
  const fits = ({ word }: Suggestion): boolean => word.toLowerCase().startsWith(fragment.toLowerCase());
  if (pipeline.length > 1) {
    const filters = Object.entries(words.length === 0 ? FILTERS : {}).map(([word, { help }]) => ({
      word,
      help,
    }));
    return { from, options: filters.filter(fits), slots: [], complete: false };
  }
  // An empty line lists the mode's own commands. Once something is typed, those further out count too.
  const modes = words.length === 0 && fragment === '' ? [place.mode] : modeChain(dialect, place.mode);
  const commands = new Set([
    ...modes.flatMap((mode) => commandsIn(dialect, place.device, mode)),
    ...BUILT_IN,
  ]);
  const outcome = matchWords(dialect, [...commands], words);
  const { options, slots } = suggest(dialect, place, outcome);
  const complete = outcome.readings.length > 0 && fragment === '';
  return { from, options: options.filter(fits).slice(0, MOST_OPTIONS), slots, complete };
}

export function completeLine(dialect: Dialect, place: Place, typed: string): Completion {
  const { from, options } = lookAhead(dialect, place, typed);
  return { from, options };
}

export function describeNext(dialect: Dialect, place: Place, typed: string): string[] {
  const { options, slots, complete } = lookAhead(dialect, place, typed);
  const names = options.filter(({ help }) => help === '');
  const rows = [
    ...(complete ? [{ word: '<CR>', help: 'Runs the command.' }] : []),
    ...options.filter(({ help }) => help !== ''),
    ...slots,
    ...names.slice(0, MOST_NAMES_DESCRIBED),
  ];
  if (rows.length === 0) return ['No command goes on like that. Type help for a list.'];
  const width = Math.max(...rows.map(({ word }) => word.length));
  const more = names.length > MOST_NAMES_DESCRIBED ? ['  and more: type the first letters'] : [];
  return [...rows.map(({ word, help }) => `  ${word.padEnd(width)}  ${help}`.trimEnd()), ...more];
}
