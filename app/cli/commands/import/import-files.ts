// The files that an import reads and writes.
import { realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join, sep } from 'node:path';
import { checkFileSize } from '../../../../engine/lab/decode.ts';
import { InputError, refuse } from '../../../../engine/lab/problems.ts';
import { readBounded } from '../../files/lab-files.ts';
import type { Terminal } from '../../output/terminal.ts';

export const STDIN = '-';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'you have no permission',
  EPERM: 'you have no permission',
  ENAMETOOLONG: 'the name is too long',
  ELOOP: 'it is a loop of symbolic links',
  ENOSPC: 'the disk is full',
};

function explained<T>(verb: string, file: string, attempt: () => T): T {
  try {
    return attempt();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === undefined || syscall === undefined) throw error;
    return refuse(`can't ${verb} ${file}: ${CAUSES[code] ?? code}`);
  }
}

export async function readInput(file: string, { stdin }: Terminal): Promise<Uint8Array> {
  if (file !== STDIN) return explained('read', file, () => readBounded(file));
  const chunks: Buffer[] = [];
  let total = 0;
  for await (const chunk of stdin ?? []) {
    const bytes = Buffer.from(chunk);
    total += bytes.length;
    checkFileSize(total, 'stdin');
    chunks.push(bytes);
  }
  return Buffer.concat(chunks);
}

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

export function writeOutput(out: string, text: string, imported: string): void {
  explained('write', out, () => {
    const [target, source] = [out, imported].map((each) => statSync(each, { throwIfNoEntry: false }));
    if (target?.isFile() && target.ino === source?.ino && target.dev === source.dev)
      refuse(`--out would overwrite ${imported}, the file being imported; name another`);
    writeFileSync(out, text);
  });
}
