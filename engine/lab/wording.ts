const LONGEST_SHOWN = 60;
const MOST_LISTED = 8;

/** A user's text, made safe and short enough for one line of a message. */
export function shown(text: string): string {
  const clipped = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  const visible = clipped.replace(/[\p{Cc}\p{Cf}]|[^\S ]/gu, (char) => {
    return `\\u${(char.codePointAt(0) ?? 0).toString(16).padStart(4, '0')}`;
  });
  return /^$|\s/.test(visible) ? `"${visible}"` : visible;
}

export function grouped(count: number): string {
  return count.toLocaleString('en-US', { maximumFractionDigits: 6 });
}

/** "a, b and c", cut short when there are many. */
export function listed(words: readonly string[], joiner: 'and' | 'or', most = MOST_LISTED): string {
  const parts = words.slice(0, most).map(shown);
  if (words.length > most) parts.push(`${grouped(words.length - most)} more`);
  const last = parts.pop() ?? '';
  return parts.length > 0 ? `${parts.join(', ')} ${joiner} ${last}` : last;
}

/** Port names, with each run of numbers as "p0 to p7". */
export function portRanges(ports: readonly string[]): string {
  const next = (port: string): string => port.replace(/\d+$/, (digits) => String(Number(digits) + 1));
  const runs: string[][] = [];
  for (const port of ports) {
    const run = runs.at(-1);
    if (run && next(run.at(-1) ?? '') === port) run.push(port);
    else runs.push([port]);
  }
  const parts = runs.flatMap((run) => (run.length > 2 ? [`${run[0]} to ${run.at(-1)}`] : run));
  return parts.join(', ').replace(/, ([^,]+)$/, ' and $1');
}

/** Edits between two words, a swap of neighbours counting as one. */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replace = (previous[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swap = swapped ? (older[j - 2] ?? 0) + 1 : replace;
      row.push(Math.min((previous[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1, replace, swap));
    }
    [older, previous] = [previous, row];
  }
  return previous[b.length] ?? 0;
}

/** The candidate that a mistyped word most likely meant: a near spelling, else the only one that holds it. */
export function closest(word: string, candidates: readonly string[]): string | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  const wanted = bare(word);
  let best: string | undefined;
  let bestDistance = Math.min(2, Math.floor(wanted.length / 3)) + 1;
  for (const candidate of candidates) {
    const other = bare(candidate);
    if (Math.abs(other.length - wanted.length) >= bestDistance) continue;
    const distance = editDistance(wanted, other);
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  if (best !== undefined || wanted.length < 3) return best;
  const holders = candidates.filter((candidate) => bare(candidate).includes(wanted));
  return holders.length === 1 ? holders[0] : undefined;
}
