import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { refuse } from '../../engine/lab/problems.ts';
import { writeAtomically } from '../desktop/atomic-write.ts';
import { fileError } from '../server/lab-bytes.ts';

/** Writes a whole file or nothing, and makes its folder if need be. */
export async function saveFile(path: string, content: string | Uint8Array): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeAtomically(path, content);
  } catch (error) {
    refuse(fileError('save', path, error).message);
  }
}
