import { realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, sep } from 'node:path';
import { InputError } from '../../engine/lab/problems.ts';
import { readBounded } from './reading.ts';

export const STDIN = '-';

/** Reads plain files in the imported file's folder or below it, and nothing that a path or a link leads out to. */
export function includesBeside(file: string): (name: string) => Uint8Array | undefined {
  return (name) => {
    const parts = name.split(/[\\/]/);
    if (file === STDIN || isAbsolute(name) || parts[0] === '' || parts.includes('..')) return undefined;
    try {
      const folder = realpathSync(dirname(file));
      const real = realpathSync(join(folder, ...parts));
      return real.startsWith(join(folder, sep)) && statSync(real).isFile() ? readBounded(real) : undefined;
    } catch (error) {
      if (error instanceof InputError) throw error;
      return undefined;
    }
  };
}
