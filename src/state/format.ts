import { formatCount } from '../../engine/drawing/format.ts';

export * from '../../engine/drawing/format.ts';

/** 1 host, 2 switches. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Words that open the engine's clauses. A noun among them that is followed by a verb is some thing's name. */
const OPENING_WORDS = [
  /^(no|not|the|an?|and|of|its?|this|that|there|each|every|only|one|more|none|nothing|waiting|cannot|activating)\s/,
  /^(alias|configuration|device|domain|line|link|node|part|port|step|volume|workload|zone)\s(?!has |is )/,
];

/** The engine's reasons are clauses; on their own they read as sentences. Names keep their case. */
export function sentence(clause: string): string {
  const opened = OPENING_WORDS.some((word) => word.test(clause)) ? capitalized(clause) : clause;
  return /[.?!]$/.test(opened) ? opened : `${opened}.`;
}

export const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
