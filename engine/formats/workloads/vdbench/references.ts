import { shown } from '../../../lab/wording.ts';
import type { Reading } from '../reading.ts';
import type { Definition } from './definitions.ts';
import type { Parameter } from './scan.ts';

/** Without a regular expression, which many stars would make slow. */
function fitsWildcard(pattern: string, name: string): boolean {
  const [head = '', ...parts] = pattern.split('*');
  const tail = parts.pop();
  if (tail === undefined) return name === pattern;
  let from = name.startsWith(head) ? head.length : -1;
  for (const part of parts) {
    const at = from < 0 ? -1 : name.indexOf(part, from);
    from = at < 0 ? -1 : at + part.length;
  }
  return from >= 0 && name.length - tail.length >= from && name.endsWith(tail);
}

function numbered(name: string): { stem: string; number: number } {
  const digits = /\d{1,9}$/.exec(name)?.[0];
  return { stem: name.slice(0, name.length - (digits?.length ?? 0)), number: Number(digits) };
}

/** A name, a wildcard, or a range such as sd1-sd8. */
function named(pattern: string, definitions: Definition[]): Definition[] {
  const found = definitions.filter(({ name }) => fitsWildcard(pattern, name));
  if (found.length > 0) return found;
  const parts = pattern.split('-');
  const half = Math.ceil(parts.length / 2);
  const [from, to] = [numbered(parts.slice(0, half).join('-')), numbered(parts.slice(half).join('-'))];
  if (to.stem !== from.stem && to.stem !== '') return [];
  return definitions.filter(({ name }) => {
    const { stem, number } = numbered(name);
    return stem === from.stem && number >= from.number && number <= to.number;
  });
}

const MOST_COMPARISONS = 5_000_000;

/** Finds the definitions that parameters refer to. Many runs share a parameter, so each is looked up once. */
export class References {
  readonly #found = new Map<Parameter, Definition[]>();
  #comparisons = 0;

  constructor(
    private readonly definitions: Definition[],
    private readonly reading: Reading,
  ) {}

  of(parameter: Parameter): Definition[] {
    const known = this.#found.get(parameter);
    if (known) return known;
    const { key, values, place } = parameter;
    this.#comparisons += values.length * this.definitions.length;
    if (this.#comparisons > MOST_COMPARISONS)
      this.reading.refuse(place, `the file has too many ${key} references`);
    const found = values.flatMap((pattern) => {
      const matches = named(pattern, this.definitions);
      if (matches.length === 0) this.reading.warn(place, `no ${key} is named ${shown(pattern)}`);
      return matches;
    });
    const distinct = [...new Set(found)];
    this.#found.set(parameter, distinct);
    return distinct;
  }
}
