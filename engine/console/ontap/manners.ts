// ONTAP's ways of shortening a line: directories, prefixes that may be left out, and unnamed parameters.
import { FILTERS } from '../parsing/filters.ts';
import type { OntapCommand } from './command.ts';

/** A directory under one of these is found without it. */
const IMPLIED = ['vserver', 'lun', 'network', 'storage', 'system'];
const WORD = /(?:"[^"]*"?|'[^']*'?|[^\s"'])+/g;

const STATEMENT = /(?:"[^"]*"?|'[^']*'?|#.*|[^;"'#])+/g;
/** Any other bar is the "or" of a query. */
const COMMENT_OR_PIPE = new RegExp(`#|\\s\\||\\|(\\s|(${Object.keys(FILTERS).join('|')})\\b)`);
/** Completion marks the cursor with a private character. */
const BEING_TYPED = /\p{Co}$/u;

interface Reach {
  path: string[];
  /** How many of the typed words it took. */
  taken: number;
}

export class Manners {
  private readonly children = new Map<string, Set<string>>();
  private readonly byPath: Map<string, OntapCommand>;

  /** Real commands that are not simulated count when an abbreviation is spelt out. */
  constructor(commands: readonly OntapCommand[], notSimulated: readonly string[]) {
    this.byPath = new Map(commands.map((each) => [each.path, each]));
    for (const path of [...this.byPath.keys(), ...notSimulated]) {
      path.split(' ').forEach((word, depth, words) => {
        const parent = words.slice(0, depth).join(' ');
        this.children.set(parent, (this.children.get(parent) ?? new Set<string>()).add(word));
      });
    }
  }

  isDirectory(path: string): boolean {
    return [...this.byPath.keys()].some((each) => each.startsWith(`${path} `));
  }

  private walk(from: string, words: readonly string[]): Reach {
    const path = from === '' ? [] : from.split(' ');
    let taken = 0;
    for (const word of words) {
      const known = [...(this.children.get(path.join(' ')) ?? [])];
      const [only, ...others] = known.includes(word) ? [word] : known.filter((each) => each.startsWith(word));
      if (only === undefined || others.length > 0) break;
      path.push(only);
      taken++;
    }
    return { path, taken };
  }

  /** The reading that takes the most words. Of equals, the one nearest to the present directory. */
  private reach(directory: string, words: readonly string[]): Reach {
    const outward = directory.split(' ').map((_, up, all) => all.slice(0, all.length - up).join(' '));
    const implied = IMPLIED.filter((from) =>
      this.children.has(this.walk(from, words.slice(0, 1)).path.join(' ')),
    );
    const readings = [...outward, '', ...implied].map((from) => this.walk(from, words));
    if (words[0] && words[0].length > 1 && 'vserver'.startsWith(words[0])) {
      for (const from of ['', 'lun']) {
        const { path, taken } = this.walk(from, words.slice(1));
        if (path[0] === 'lun' && taken > 0) readings.push({ path, taken: taken + 1 });
      }
    }
    return readings.reduce((best, each) => (each.taken > best.taken ? each : best));
  }

  /** The line as it would be typed in full at the top. A directory alone becomes `top <directory>`. */
  spellOut(line: string, directory: string): string {
    return line.replace(STATEMENT, (statement) => this.spellOne(statement, directory));
  }

  private spellOne(line: string, directory: string): string {
    const cut = line.search(COMMENT_OR_PIPE);
    const [head, tail] = cut < 0 ? [line, ''] : [line.slice(0, cut), ` ${line.slice(cut)}`];
    const words: string[] =
      head
        .replaceAll('|', ',')
        .replace(/\b(lun\s+map)(?=\s+(show|create|delete)\b)/, '$1ping')
        .match(WORD) ?? [];
    const fromTop = words[0] === 'top' && words.length > 1;
    if (fromTop) words.shift();
    const { path, taken } = this.reach(fromTop ? '' : directory, words);
    if (taken === 0) return words.length === 1 && BEING_TYPED.test(head) ? `${directory} ${line}` : line;
    let [full, rest] = [path.join(' '), words.slice(taken)];
    if (rest.length === 0 && this.isDirectory(full)) return `top ${full}`;
    if (full === 'lun show' && rest.includes('-m'))
      [full, rest] = ['lun mapping show', rest.filter((word) => word !== '-m')];
    if (path.at(-1) === 'show' && rest.at(-1) === '-v') rest = [...rest.slice(0, -1), '-instance'];
    return [full, ...named(rest, this.byPath.get(full)?.positional ?? [])].join(' ') + tail;
  }
}

/** Gives each bare value the next positional parameter that the line does not name. */
function named(words: readonly string[], positional: readonly string[]): string[] {
  const isName = (word: string | undefined): boolean => /^-[a-z]/i.test(word ?? '');
  const unused = positional.filter(
    (name) => !words.some((word) => isName(word) && `-${name}`.startsWith(word)),
  );
  return words.flatMap((word, index) => {
    const before = words[index - 1];
    const isValue = (isName(before) && before !== '-instance') || before?.endsWith(',');
    const mayBeName = BEING_TYPED.test(word) && /^-?.$/u.test(word);
    const name = isName(word) || isValue || mayBeName || word === '?' ? undefined : unused.shift();
    return name === undefined ? [word] : [`-${name}`, word];
  });
}
