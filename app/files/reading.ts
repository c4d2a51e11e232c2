import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { checkFileSize } from '../../engine/lab/decode.ts';
import { refuse } from '../../engine/lab/problems.ts';
import { failureReason } from '../server/lab-bytes.ts';

const CHUNK_BYTES = 2 ** 16;

/** Reads in chunks, as a pipe has no size to check beforehand and may never end. */
export function readBounded(file: string): Uint8Array {
  const descriptor = openSync(file, 'r');
  try {
    checkFileSize(fstatSync(descriptor).size, file);
    const chunks: Uint8Array[] = [];
    const chunk = Buffer.alloc(CHUNK_BYTES);
    let total = 0;
    for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk)) {
      total += size;
      checkFileSize(total, file);
      chunks.push(Buffer.from(chunk.subarray(0, size)));
    }
    return Buffer.concat(chunks);
  } finally {
    closeSync(descriptor);
  }
}

/** A failure of the file system is bad input. Any other error is passed on. */
export function refuseUnread(file: string, error: unknown): never {
  if ((error as NodeJS.ErrnoException).syscall === undefined) throw error;
  return refuse(`can't read ${file}: ${failureReason(error)}`);
}

export function readNamedFile(file: string): Uint8Array {
  try {
    return readBounded(file);
  } catch (error) {
    return refuseUnread(file, error);
  }
}

export const STDIN_NAME = 'stdin';

export async function readStdin(stdin: Readable | undefined): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let total = 0;
  for await (const chunk of stdin ?? []) {
    const bytes = Buffer.from(chunk);
    total += bytes.length;
    checkFileSize(total, STDIN_NAME);
    chunks.push(bytes);
  }
  return Buffer.concat(chunks);
}
