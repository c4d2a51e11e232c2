// Reads the syntax of a command's table entry.
import type { Command } from '../dialect.ts';

export type Part =
  | { type: 'keyword'; word: string }
  | { type: 'slot'; label: string; kind: string; repeats: boolean }
  | { type: 'group'; optional: boolean; choices: Part[][] };

export type Leaf = Exclude<Part, { type: 'group' }>;

export interface Grammar {
  /** The keywords that name the command. No option comes before their end. */
  head: Part[];
  tail: Part[];
  options: { parts: Part[]; required: boolean }[];
}

function readChoices(tokens: string[], syntax: string, close?: string): Part[][] {
  let parts: Part[] = [];
  const choices = [parts];
  for (let token = tokens.shift(); token !== close; token = tokens.shift()) {
    if (token === undefined || token === ']' || token === '}')
      throw new Error(`Unbalanced syntax: ${syntax}`);
    if (token === '|') {
      parts = [];
      choices.push(parts);
    } else if (token === '[' || token === '{') {
      const optional = token === '[';
      parts.push({ type: 'group', optional, choices: readChoices(tokens, syntax, optional ? ']' : '}') });
    } else if (/^<.+>$/.test(token)) {
      const [label = '', kind = label] = token.slice(1, -1).replace('...', '').split(':');
      parts.push({ type: 'slot', label, kind, repeats: token.includes('...') });
    } else {
      parts.push({ type: 'keyword', word: token });
    }
  }
  return choices;
}

function isOption(part: Part | undefined): boolean {
  if (part?.type === 'group') return part.choices.every((choice) => isOption(choice[0]));
  return part?.type === 'keyword' && part.word.startsWith('-');
}

function isOptional(part: Part): boolean {
  return part.type === 'group' && part.optional;
}

function onlyKeywords(part: Part): boolean {
  if (part.type === 'group') return !isOption(part) && part.choices.flat().every(onlyKeywords);
  return part.type === 'keyword' && !isOption(part);
}

function compile(syntax: string): Grammar {
  const choices = readChoices(syntax.match(/<[^<>\s]+>|[[\]{}|]|[^\s[\]{}|]+/g) ?? [], syntax);
  const parts: Part[] = choices.length > 1 ? [{ type: 'group', optional: false, choices }] : choices.flat();
  const grammar: Grammar = { head: [], tail: [], options: [] };
  while (parts[0] && onlyKeywords(parts[0])) grammar.head.push(...parts.splice(0, 1));
  for (let part = parts.shift(); part; part = parts.shift()) {
    if (!isOption(part)) {
      grammar.tail.push(part);
    } else if (part.type === 'group' && part.optional) {
      grammar.options.push({ parts: [{ ...part, optional: false }], required: false });
    } else {
      const takesValue = parts[0] && !isOption(parts[0]) && !isOptional(parts[0]);
      grammar.options.push({ parts: [part, ...parts.splice(0, takesValue ? 1 : 0)], required: true });
    }
  }
  return grammar;
}

const compiled = new WeakMap<Command, Grammar>();

export function grammarOf(command: Command): Grammar {
  const grammar = compiled.get(command) ?? compile(command.syntax);
  compiled.set(command, grammar);
  return grammar;
}

export function leavesOf(parts: Part[]): Leaf[] {
  return parts.flatMap((part) => (part.type === 'group' ? leavesOf(part.choices.flat()) : part));
}
