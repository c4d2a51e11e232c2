import { accessSync, constants, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, refuse } from '../../../engine/lab/problems.ts';
import { shown } from '../../../engine/lab/wording.ts';

/** Before any work is done that could then not be saved. */
export function checkWritable(option: string, file: string): void {
  try {
    const found = statSync(file, { throwIfNoEntry: false });
    if (file === '' || (found && !found.isFile()))
      refuse(`${option} needs a file's name, and ${shown(file)} is not one`);
    if (found) accessSync(file, constants.W_OK);
    accessSync(dirname(file), constants.W_OK);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const missing = ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
    refuse(`can't save to ${file}: ${missing ? 'its folder does not exist' : 'it is not writable'}`);
  }
}
