import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { checkFileSize } from '../../engine/lab/decode.ts';

const REASONS: Record<string, string> = {
  EACCES: 'permission was denied',
  EBUSY: 'another program is using it',
  EISDIR: 'it is a folder',
  ELOOP: 'it is a loop of symbolic links',
  ENAMETOOLONG: 'the name is too long',
  ENOENT: 'there is no such file or folder',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'there is no such file or folder',
  EPERM: 'permission was denied',
  EROFS: 'the disk is read-only',
};

/** A file system failure in words for the user. */
export function failureReason(cause: unknown): string {
  const { code = '', message } = cause as NodeJS.ErrnoException;
  return REASONS[code] ?? message;
}

export function fileError(verb: 'open' | 'save', path: string, cause: unknown): Error {
  return new Error(`Could not ${verb} ${path}: ${failureReason(cause)}.`, { cause });
}

/** Reads a lab for the page, refusing an oversized one before it is in memory. */
export async function readLabBytes(path: string): Promise<Uint8Array> {
  const fail = (cause: unknown): never => {
    throw fileError('open', path, cause);
  };
  const stats = await stat(path).catch(fail);
  // A pipe or a device could block for ever.
  if (!stats.isFile()) fail(new Error('it is not a file'));
  checkFileSize(stats.size, basename(path));
  return new Uint8Array(await readFile(path).catch(fail));
}
