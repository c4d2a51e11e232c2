import { accessSync, constants, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError, refuse } from '../../engine/lab/problems.ts';
import { shown } from '../../engine/lab/wording.ts';
import { writeAtomically } from '../desktop/atomic-write.ts';
import { failureReason } from '../server/lab-bytes.ts';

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

/** Through links too. Files that do not exist yet are compared by name. */
export function isSameFile(a: string, b: string): boolean {
  try {
    const [first, second] = [statSync(a, { bigint: true }), statSync(b, { bigint: true })];
    return first.ino === second.ino && first.dev === second.dev;
  } catch {
    return resolve(a) === resolve(b);
  }
}

export function refuseUnsaved(file: string, error: unknown): never {
  return refuse(`can't save to ${file}: ${failureReason(error)}`);
}

export function saveFile(file: string, content: string | Uint8Array): Promise<void> {
  return writeAtomically(file, content).catch((error: unknown) => refuseUnsaved(file, error));
}
