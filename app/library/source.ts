// The ways in which a script may name a lab. The library and the Playwright fixture share them.
import { fileURLToPath } from 'node:url';
import type { z } from 'zod';
import type { TimedAction } from '../../engine/lab/actions.ts';
import { refuse } from '../../engine/lab/problems.ts';
import type { labSchema } from '../../engine/lab/schema.ts';

/** A lab file's content, as an object. */
export type LabDocument = Omit<z.input<typeof labSchema>, 'timeline'> & { timeline?: TimedAction[] };

/** A bundled lab's name; the path or URL of a lab file or a snapshot; a lab file's text; or a lab as an object. */
export type LabSource = string | URL | LabDocument;

export interface OpenOptions {
  /** In place of the lab's own. A snapshot takes none. */
  seed?: number;
}

/** What messages and snapshots call a lab that came from no file. */
export const INLINE_FILE = 'inline.lab.yaml';

const LAB_TEXT = /\n|^\s*(\{|fabriclab\s*:)/;

export function sortSource(source: LabSource): { nameOrPath: string } | { text: string } | { data: object } {
  if (source instanceof URL) {
    return source.protocol === 'file:'
      ? { nameOrPath: fileURLToPath(source) }
      : refuse(`${source} is not a file: URL, and labs are never fetched`);
  }
  if (typeof source === 'string') return LAB_TEXT.test(source) ? { text: source } : { nameOrPath: source };
  if (typeof source === 'object' && source !== null && !ArrayBuffer.isView(source)) return { data: source };
  return refuse('give a lab as a bundled name, a path, YAML text or an object');
}

export function checkSeed(seed: number | undefined): void {
  if (seed !== undefined && !(Number.isSafeInteger(seed) && seed >= 0))
    refuse(`the seed is ${JSON.stringify(seed)}; give a whole number from 0 to ${Number.MAX_SAFE_INTEGER}`);
}
