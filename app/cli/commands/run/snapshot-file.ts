import { statSync } from 'node:fs';
import { refuse } from '../../../../engine/lab/problems.ts';
import { SNAPSHOT_ENDING, type Snapshot } from '../../../../engine/snapshot/snapshot.ts';
import { writeSnapshot } from '../../../../engine/snapshot/write.ts';
import { writeAtomically } from '../../../desktop/atomic-write.ts';
import { fileError } from '../../../server/lab-bytes.ts';
import type { LoadedLab } from '../../files/lab-files.ts';
import { checkWritable } from '../../files/writable.ts';

export function checkSnapshotTarget(file: string, loaded: LoadedLab): void {
  checkWritable('--snapshot', file);
  const [target, source] = [file, loaded.file].map((path) =>
    statSync(path, { throwIfNoEntry: false, bigint: true }),
  );
  if (!loaded.snapshot && target && target.ino === source?.ino && target.dev === source.dev)
    refuse(`--snapshot would replace the lab itself; name another file, such as run${SNAPSHOT_ENDING}`);
}

export async function saveSnapshot(file: string, snapshot: Snapshot): Promise<void> {
  await writeAtomically(file, writeSnapshot(snapshot)).catch((error: unknown) =>
    refuse(fileError('save', file, error).message),
  );
}
