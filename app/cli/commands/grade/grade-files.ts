// Finds the snapshots that `grade` is given, and grades each in a thread that can be stopped.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../../../../engine/lab/problems.ts';
import { SNAPSHOT_ENDING } from '../../../../engine/snapshot/snapshot.ts';
import { failedGrade, type Grade, type GradeJob } from '../../../../engine/training/grade.ts';
import { readBounded } from '../../../files/reading.ts';
import { createPool } from '../../../pool/pool.ts';

/** The budget counts simulated work. This stops what it cannot count, and leaves room for a slow machine. */
const PATIENCE = { times: 5, moreSeconds: 120 };

function snapshotsIn(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));
  return entries
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesAt(path);
      return entry.name.toLowerCase().endsWith(SNAPSHOT_ENDING) ? [path] : [];
    });
}

/** What is no readable folder is left to fail in a row of its own. */
function filesAt(path: string): string[] {
  try {
    return snapshotsIn(path);
  } catch {
    return [path];
  }
}

export function snapshotFiles(paths: string[]): string[] {
  const files = [...new Set(paths.flatMap(filesAt))];
  return files.length > 0 ? files : refuse(`there is no ${SNAPSHOT_ENDING} file in ${paths.join(', ')}`);
}

function bytesOf(file: string): Uint8Array {
  const found = statSync(file, { throwIfNoEntry: false }) ?? refuse('there is no such file');
  // A pipe could be waited on for ever.
  return found.isFile() ? readBounded(file) : refuse('it is not a file that can be read');
}

export async function gradeFiles(
  files: string[],
  settings: Pick<GradeJob, 'against' | 'budgetSeconds'>,
  workers: number,
  onGraded: (done: number) => void,
): Promise<Grade[]> {
  const grades: Grade[] = [];
  const waiting = files.entries();
  const patienceSeconds = settings.budgetSeconds * PATIENCE.times + PATIENCE.moreSeconds;
  let done = 0;
  // Each lane has a pool of one, so that stopping a thread costs only its own file.
  const lane = async (): Promise<void> => {
    let pool = createPool(1);
    for (const [index, file] of waiting) {
      let late = false;
      const timer = setTimeout(() => {
        late = true;
        pool.cancel();
        pool = createPool(1);
      }, patienceSeconds * 1000);
      try {
        grades[index] = await pool.run({ kind: 'grade', job: { ...settings, file, bytes: bytesOf(file) } });
      } catch (error) {
        grades[index] = failedGrade(file, late ? `its replay was stopped after ${patienceSeconds} s` : error);
      }
      clearTimeout(timer);
      onGraded(++done);
    }
    pool.cancel();
  };
  await Promise.all(Array.from({ length: workers }, lane));
  return grades;
}
