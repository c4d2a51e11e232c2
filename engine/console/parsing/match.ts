// Matches typed words against commands, and notes what could have come next.
import type { Args, Command, Dialect } from '../dialect.ts';
import { type Grammar, grammarOf, type Leaf, type Part } from './grammar.ts';
import type { Word } from './words.ts';

/** How well a word fits: the first word that fits one reading better than another decides between them. */
const FIT = { anyWord: 0, checkedWord: 1, abbreviation: 2, keyword: 3 } as const;
/** No syntax has more words than this after a slot that repeats. */
const LONGEST_TAIL_WORDS = 24;

interface Taken {
  part: Leaf;
  fit: number;
  /** The other spellings of its option. */
  spellings: string[];
}

export interface Reading {
  command: Command;
  taken: Taken[];
}

export interface Outcome {
  readings: Reading[];
  /** The most words that any command took, and the commands that took them. */
  furthest: number;
  nearest: Set<Command>;
  /** What could follow the last word. */
  next: { part: Leaf; command: Command }[];
}

export function keywordFit(dialect: Dialect, typed: string, keyword: string): number | undefined {
  const [word, wanted] = dialect.ignoresCase
    ? [typed.toLowerCase(), keyword.toLowerCase()]
    : [typed, keyword];
  if (word === wanted) return FIT.keyword;
  return dialect.abbreviates && /\w/.test(word) && wanted.startsWith(word) ? FIT.abbreviation : undefined;
}

/** `{-t|--transport}` is one option in two spellings, but `{--show|--clear}` is a choice. */
function spellingsOf({ choices }: Extract<Part, { type: 'group' }>): string[] {
  const words = choices.flatMap(([only, more]) => (only?.type === 'keyword' && !more ? only.word : []));
  const shapes = words.map((word) => (/^-\w+$/.test(word) ? 'short' : word.startsWith('--') ? 'long' : ''));
  return choices.length === 2 && shapes.includes('short') && shapes.includes('long') ? words : [];
}

class Walk {
  private readonly taken: Taken[] = [];
  private readonly grammar: Grammar;

  constructor(
    private readonly dialect: Dialect,
    private readonly command: Command,
    private readonly words: readonly Word[],
    private readonly outcome: Outcome,
  ) {
    this.grammar = grammarOf(command);
  }

  run(): void {
    this.sequence(this.grammar.head, 0, [], () => this.rest(0, this.grammar.options));
  }

  private rest(index: number, options: Grammar['options']): void {
    const word = this.words[this.taken.length];
    if (!word || word.text.startsWith('-')) {
      for (const option of options) {
        const others = (): Grammar['options'] => options.filter((each) => each !== option);
        const after = this.taken.length;
        this.sequence(option.parts, 0, [], () => this.taken.length > after && this.rest(index, others()));
      }
    }
    const part = this.grammar.tail[index];
    if (part) this.sequence([part], 0, [], () => this.rest(index + 1, options));
    else if (!word && !options.some(({ required }) => required))
      this.outcome.readings.push({ command: this.command, taken: [...this.taken] });
  }

  private sequence(parts: Part[], index: number, spellings: string[], then: () => void): void {
    const part = parts[index];
    if (!part) {
      then();
      return;
    }
    const next = (): void => this.sequence(parts, index + 1, spellings, then);
    if (part.type !== 'group') {
      this.leaf(part, spellings, next);
      return;
    }
    for (const choice of part.choices) this.sequence(choice, 0, spellingsOf(part), next);
    if (part.optional) next();
  }

  private fit(part: Leaf, word: Word): number | undefined {
    if (part.type === 'keyword') return keywordFit(this.dialect, word.text, part.word);
    if (this.grammar.options.length > 0 && !word.quoted && /^--?[a-z]/i.test(word.text)) return undefined;
    const slot = this.dialect.slots[part.kind];
    if (!slot?.accepts) return FIT.anyWord;
    return slot.accepts(word.text) ? FIT.checkedWord : undefined;
  }

  private leaf(part: Leaf, spellings: string[], then: () => void): void {
    const { taken, outcome, command } = this;
    const start = taken.length;
    do {
      const word = this.words[taken.length];
      if (!word) outcome.next.push({ part, command });
      const fit = word && this.fit(part, word);
      if (fit === undefined) break;
      taken.push({ part, fit, spellings });
    } while (part.type === 'slot' && part.repeats);
    if (taken.length > start && taken.length >= outcome.furthest) {
      if (taken.length > outcome.furthest) outcome.nearest.clear();
      outcome.furthest = taken.length;
      outcome.nearest.add(command);
    }
    for (let tries = 0; taken.length > start && tries < LONGEST_TAIL_WORDS; tries++) {
      then();
      taken.pop();
    }
    taken.length = start;
  }
}

export function matchWords(dialect: Dialect, commands: readonly Command[], words: readonly Word[]): Outcome {
  const outcome: Outcome = { readings: [], furthest: 0, nearest: new Set(), next: [] };
  for (const command of commands) new Walk(dialect, command, words, outcome).run();
  return outcome;
}

/** The reading that fits best, or the place of the word that could stand for two keywords. */
export function bestReading(readings: readonly Reading[]): Reading | number {
  let best = readings;
  let ambiguous: number | undefined;
  for (let at = 0; best.length > 1 && at < (best[0]?.taken.length ?? 0); at++) {
    const top = best.reduce((most, { taken }) => Math.max(most, taken[at]?.fit ?? 0), 0);
    best = best.filter(({ taken }) => taken[at]?.fit === top);
    if (top !== FIT.abbreviation) continue;
    const meanings = best.flatMap(({ taken }) => (taken[at]?.part.type === 'keyword' ? taken[at] : []));
    const keywords = new Set(meanings.map((each) => each?.spellings[0] ?? JSON.stringify(each?.part)));
    if (keywords.size > 1) ambiguous ??= at;
  }
  const [first] = best;
  return first && (ambiguous === undefined || best.length === 1) ? first : (ambiguous ?? 0);
}

export function argsOf({ command, taken }: Reading, words: readonly Word[]): Args {
  const all = (slot: string): string[] =>
    words.flatMap(({ text }, at) => {
      const part = taken[at]?.part;
      return part?.type === 'slot' && part.label === slot ? text : [];
    });
  return {
    all,
    find: (slot) => all(slot)[0],
    get(slot) {
      const [word] = all(slot);
      if (word === undefined) throw new Error(`No ${slot} was typed for ${command.syntax}`);
      return word;
    },
    has: (keyword) =>
      taken.some(
        ({ part, spellings }) =>
          part.type === 'keyword' && (part.word === keyword || spellings.includes(keyword)),
      ),
  };
}
