import { DURATION_HINT, durationPs } from '../lab/fields.ts';
import { refuse } from '../lab/problems.ts';
import { shown } from '../lab/wording.ts';

/** A span or a time that a script has written as in a lab file, such as "500ms". */
export function spanPs(text: string): bigint {
  if (text === '0') return 0n;
  return durationPs(String(text)) ?? refuse(`${shown(String(text))} is not a time; ${DURATION_HINT}`);
}
