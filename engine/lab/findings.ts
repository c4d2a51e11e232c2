import { InputError, type Problem } from './problems.ts';
import { closest, grouped, listed, shown } from './wording.ts';

export type Path = Problem['path'];

export const MOST_PROBLEMS = 1000;
/** A suggestion searches every name, which a file with thousands of mistakes can't afford each time. */
const MOST_SUGGESTIONS = 50;

/** Collects problems, so that all of them are reported at once. */
export class Findings {
  private readonly problems: Problem[] = [];
  private total = 0;

  constructor(private readonly source?: { file: string; lineOf(path: Path): number }) {}

  get count(): number {
    return this.total;
  }

  add(path: Path, message: string, line?: number): void {
    if (++this.total > MOST_PROBLEMS) return;
    const place = this.source && { file: this.source.file, line: line ?? this.source.lineOf(path) };
    this.problems.push({ message, path, ...place });
  }

  /** The end of a message about a name that doesn't exist: the likely one, or those that do. */
  hint(word: string, candidates: () => readonly string[], plural: string): string {
    if (this.total >= MOST_SUGGESTIONS) return '';
    const names = candidates();
    const meant = closest(word, names);
    if (meant !== undefined) return `; did you mean ${shown(meant)}?`;
    return names.length > 0 ? `; choose ${listed(names, 'or')}` : `; there are no ${plural}`;
  }

  throwIfAny(): void {
    if (this.total === 0) return;
    const problems = this.problems.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
    if (this.total > MOST_PROBLEMS) {
      const message = `and ${grouped(this.total - MOST_PROBLEMS)} more problems`;
      problems.push({ message, path: [], ...(this.source && { file: this.source.file }) });
    }
    throw new InputError(problems);
  }
}
