// What a console dialect is made of. A command is one table entry, which yields its parsing, help,
// completion and reference page.
import type { Action } from '../lab/actions.ts';
import type { Device } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';

/** What a command can see. It changes the lab only through `Shell.act`. */
export interface Place {
  readonly world: World;
  readonly device: Device;
  /** The configuration mode; empty at the top. */
  readonly mode: string;
  /** What this console keeps between commands, as plain data. `make` gives it on first use. */
  memory<Data extends object>(key: string, make: () => Data): Data;
}

export interface Shell extends Place {
  mode: string;
  print(lines: string | readonly string[]): void;
  /** Applies an action now. A refusal ends the command, and is shown in the dialect's words. */
  act(action: Action): void;
  /** Applies an action after a while, whatever the console is doing by then. */
  actLater(delayMs: number, action: Action): void;
  /**
   * The line typed in answer. The command stops here, and runs again from its start once it has the
   * answer, so it must change nothing before it asks.
   */
  ask(question: string): string;
  /** Keeps the console busy, and runs this command again later with `carry` set to this plain data. */
  again(delayMs: number, carry: unknown): void;
  readonly carry: unknown;
  /** Ctrl+C was pressed while it waited: this is its last run. */
  readonly interrupted: boolean;
  /** Ends the command with a message in the vendor's own words. */
  fail(message: string): never;
}

/** What was typed, by the names in the command's syntax. */
export interface Args {
  /** A slot that the syntax requires. */
  get(slot: string): string;
  find(slot: string): string | undefined;
  /** Every word of a slot that repeats. */
  all(slot: string): string[];
  /** Whether a keyword or option was typed, by any of its spellings in the syntax. */
  has(keyword: string): boolean;
}

/**
 * The syntax is words apart by blanks: `keyword`, `<slot>`, `<slot...>` for one or more words, `[optional]` and
 * `{this|that}`, which nest. A part that starts with a dash is an option, such as `-size <size>` or
 * `[{-t|--transport} <transport>]`. Options come in any order, and `--name=value` reads as two words.
 * `<label:kind>` is read as `label`, and is checked and completed as the slot `kind`.
 */
export interface Command {
  syntax: string;
  /** One sentence. */
  help: string;
  /** The modes that offer it; the top one when absent, and all of them for `'*'`. */
  modes?: readonly string[] | '*';
  /** It reads nothing that a recent change may still be altering, so a script need not wait for the fabric to settle. */
  immediate?: boolean;
  /** Whether this model has the command; all of the dialect's do when absent. */
  offered?(device: Pick<Device, 'kind' | 'model'>): boolean;
  run(shell: Shell, args: Args): void;
}

export interface Slot {
  help: string;
  /** Any word fits when absent. */
  accepts?(word: string): boolean;
  complete?(place: Place): Iterable<string>;
}

export interface Mistake {
  kind: 'unknown' | 'invalid' | 'incomplete' | 'ambiguous';
  line: string;
  /** The word at fault, and where it starts in the line. */
  word: string;
  column: number;
  /** The commands that came closest. */
  nearest: readonly Command[];
}

/** Commands that do what an action does, to be typed at that device's top prompt. */
export interface Equivalent {
  device: string;
  lines: string[];
}

export interface Dialect {
  title: string;
  /** A paragraph for the reference page: what is simulated, and where it departs from the real one. */
  about: string;
  banner(place: Place): string[];
  prompt(place: Place): string;
  /** Under headings for `help` and the reference page. */
  commands: Record<string, readonly Command[]>;
  slots: Record<string, Slot>;
  /** The first words of real commands that are not simulated. */
  notSimulated: readonly string[];
  /** Any unique prefix stands for a keyword or option. */
  abbreviates?: boolean;
  ignoresCase?: boolean;
  /** An unquoted comma parts words, outside a pair of numbers such as 1,12. */
  commaParts?: boolean;
  /** What parts two commands on a line: any unquoted semicolon, or only one between blanks. */
  semicolon?: 'any' | 'spaced';
  /** The characters that start a comment at the head of a word. */
  comments: string;
  /** Where to look for a command that a mode lacks. One found there leaves the mode first, unless its `modes` is `'*'`. */
  outerMode?(mode: string): string | undefined;
  /** Rewrites a line before it is read, for such things as `sudo`. */
  rewrite?(line: string, place: Place): string;
  mistake(mistake: Mistake, place: Place): string[];
  /** Words for an action that the lab refused. */
  refusal(reason: string): string;
  /** Asked before the action is applied, about all devices of this dialect. Empty when it has no part in it. */
  equivalents(world: World, action: Action): Equivalent[];
}
