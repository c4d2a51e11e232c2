import { LIMITS } from './fields.ts';
import { InputError } from './problems.ts';
import { grouped } from './wording.ts';

/** Far more than the largest lab needs, and few enough to hold in memory. */
export const MOST_VALUES = 2_000_000;
export const TOO_MANY_VALUES = `the limit is ${grouped(MOST_VALUES)} values a file`;
export const TOO_MANY_PORTS = `the limit is ${grouped(LIMITS.cabledPorts)} cabled ports (${grouped(LIMITS.cabledPorts / 2)} links)`;
export const TOO_MANY_IOS = `the limit is ${grouped(LIMITS.outstandingPerLab)} outstanding I/Os a lab`;

/** Below this, parsing is quick, and it finds every problem rather than the first limit. */
const SCREENED_CHARS = 400_000;

/** A comment, a section's key, a key that a limit bears on, or the mark before any other value. */
const TOKEN =
  /(?<!\S)#.*|(?:^|")(links|workloads|timeline|guide|description)"?:|(?<![\w.-])(ends|outstanding|blockBytes|bytes)(?:":|:(?=\s)) *(\d*)|,|[:-](?=\s)/gm;

interface Tally {
  section: string;
  links: number;
  outstanding: number;
  values: number;
}

function limitPassed(tally: Tally, key: string | undefined, amount: number): string | undefined {
  if (++tally.values > MOST_VALUES * 2) return TOO_MANY_VALUES;
  if (key === undefined || tally.section === 'guide' || tally.section === 'description') return undefined;
  if (key === 'ends') return ++tally.links * 2 > LIMITS.cabledPorts ? TOO_MANY_PORTS : undefined;
  if (key !== 'outstanding') {
    return amount > LIMITS.blockBytes ? 'the limit is 16 MiB (16,777,216 bytes) a block' : undefined;
  }
  if (amount > LIMITS.outstandingPerWorkload) return 'the limit is 65,536 outstanding I/Os a workload';
  if (tally.section === 'workloads') tally.outstanding += amount;
  return tally.outstanding > LIMITS.outstandingPerLab ? TOO_MANY_IOS : undefined;
}

/** Refuses a huge text that is plainly past a limit, without the many seconds that parsing it would take. */
export function screenLimits(text: string, file: string): void {
  if (text.length < SCREENED_CHARS) return;
  const tally: Tally = { section: '', links: 0, outstanding: 0, values: 0 };
  for (const { 0: token, 1: section, 2: key, 3: digits, index } of text.matchAll(TOKEN)) {
    if (token.startsWith('#')) continue;
    tally.section = section ?? tally.section;
    const limit = limitPassed(tally, key, Number(digits));
    if (limit === undefined) continue;
    const line = text.slice(0, index).split('\n').length;
    throw new InputError([{ file, line, path: [], message: `the lab is too large: ${limit}` }]);
  }
}
