// The library that keeps a file's comments takes seconds over a large one. So long runs of entries that a save
// leaves alone are folded away first, each into a comment, and put back in the printed text.
import { isMap } from './shape-wording.ts';

type Data = Record<string, unknown>;

const SECTION = /^(devices|links|ports|zones|volumes|vms|workloads):[ \t]*(?:#.*)?\n((?:(?:[ #-].*)?\n)+)/gm;
const ANCHOR_OR_ALIAS = /(?:^|[\s,[{])[&*]\S/;
const MARK = 'folded by Fabric Lab';
const MARKS = new RegExp(`^( *)# ${MARK} (\\d+)\\n`, 'gm');

/** A list's items go by their places. */
const entriesOf = (section: unknown): [string, unknown][] => Object.entries((section ?? {}) as Data);

function without(section: unknown, keys: ReadonlySet<string>): unknown {
  const kept = entriesOf(section).filter(([key]) => !keys.has(key));
  return Array.isArray(section) ? kept.map(([, item]) => item) : Object.fromEntries(kept);
}

/** What comes before the first entry, and then each entry's lines. Undefined unless they match the data. */
function split(
  body: string,
  section: unknown,
): { indent: string; head: string; texts: string[] } | undefined {
  const first = /^( *)[^\s#]/m.exec(body);
  if (!first) return undefined;
  const indent = first[1] ?? '';
  const texts = body.slice(first.index).split(new RegExp(`^(?=${indent}[^\\s#])`, 'm'));
  const opens = (text: string, key: string): boolean =>
    (isMap(section) ? [`${key}:`, `"${key}":`, `'${key}':`] : ['-']).some((start) =>
      text.startsWith(start, indent.length),
    );
  const entries = entriesOf(section);
  const matches =
    texts.length === entries.length && entries.every(([key], at) => opens(texts[at] ?? '', key));
  return matches ? { indent, head: body.slice(0, first.index), texts } : undefined;
}

/** A file and the data before and after a change, all without the same unchanged entries. */
export class Folding {
  readonly text: string;
  readonly before: Data;
  readonly after: Data;
  /** Without their section's indent, which printing may change. */
  private readonly folds: string[] = [];

  constructor(text: string, before: Data, after: Data) {
    this.before = { ...before };
    this.after = { ...after };
    const canFold = !ANCHOR_OR_ALIAS.test(text) && !text.includes(MARK);
    this.text = canFold
      ? text.replace(
          SECTION,
          (whole, name: string, body: string) => whole.slice(0, -body.length) + this.fold(name, body),
        )
      : text;
  }

  private fold(name: string, body: string): string {
    const parts = split(body, this.before[name]);
    if (!parts) return body;
    const { indent, head, texts } = parts;
    // The whole section goes, and its first and last entries are enough to show where it was.
    if (this.after[name] === undefined)
      return head + texts.filter((_, at) => at === 0 || at === texts.length - 1).join('');
    const [old, fresh] = [entriesOf(this.before[name]), entriesOf(this.after[name])];
    const content = (entry: [string, unknown]): string =>
      JSON.stringify(isMap(this.before[name]) ? entry : entry[1]);
    const placeByContent = new Map(fresh.map((entry, at) => [content(entry), at]));
    const places = old.map((entry) => placeByContent.get(content(entry)) ?? Number.NaN);
    const [foldedOld, foldedFresh] = [new Set<string>(), new Set<string>()];
    const margin = new RegExp(`^${indent}`, 'gm');
    let [kept, run] = [head, ''];
    for (const [at, text] of texts.entries()) {
      const place = places[at] ?? Number.NaN;
      // A run keeps its first and last entries, since changes are placed by their neighbours.
      if (places[at - 1] === place - 1 && places[at + 1] === place + 1) {
        run += text;
        foldedOld.add(old[at]?.[0] ?? '');
        foldedFresh.add(fresh[place]?.[0] ?? '');
        continue;
      }
      if (run !== '') kept += `${indent}# ${MARK} ${this.folds.push(run.replace(margin, '')) - 1}\n`;
      kept += text;
      run = '';
    }
    this.before[name] = without(this.before[name], foldedOld);
    this.after[name] = without(this.after[name], foldedFresh);
    return kept;
  }

  unfold(printed: string): string {
    return printed.replace(MARKS, (_, indent: string, index: string) =>
      (this.folds[Number(index)] ?? '').replace(/^(?=.)/gm, indent),
    );
  }
}
