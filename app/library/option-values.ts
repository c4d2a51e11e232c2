import { refuse } from '../../engine/lab/problems.ts';
import { shown } from '../../engine/lab/wording.ts';
import { MOST_WORKERS } from '../pool/pool.ts';

/** An option's value as a whole number; undefined when the option was not given. */
export function wholeNumberFrom(
  flag: string,
  text: string | undefined,
  least: number,
  most: number,
): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  return refuse(`${flag} is ${shown(text)}; write a whole number from ${least} to ${most}`);
}

export const seedFrom = (text: string | undefined): number | undefined =>
  wholeNumberFrom('--seed', text, 0, Number.MAX_SAFE_INTEGER);

export const workersFrom = (text: string | undefined, flag: string = '--workers'): number | undefined =>
  wholeNumberFrom(flag, text, 1, MOST_WORKERS);
