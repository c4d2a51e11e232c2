import { formatCount } from '../../engine/drawing/format.ts';

export * from '../../engine/drawing/format.ts';

/** 1 host, 2 switches. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

const OPENING_WORD =
  /^(?:(?:no|not|the|a|an|and|its?|this|that|there|each|every|only|one|none|nothing|waiting|cannot|unknown|part|more|workload|volume|zone|link|port|node|line|step|device)\s(?!has |is )|(?:this|there|it|nothing|none) (?:has|is) |domain conflict)/;

/** The engine's reasons are clauses; on their own they read as sentences. Names keep their case. */
export function sentence(clause: string): string {
  const opened = OPENING_WORD.test(clause) ? capitalized(clause) : clause;
  return /[.?!]$/.test(opened) ? opened : `${opened}.`;
}

export const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
