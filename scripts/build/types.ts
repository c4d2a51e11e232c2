import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fail, ROOT, runTool } from '../bootstrap/run.js';

const FOLDER = join(ROOT, 'dist', 'library', 'types');
const ENTRIES = ['app/library/index.d.ts', 'app/fixture/index.d.ts'];
const RELATIVE_IMPORT = /(["'])(\.\.?\/[^"']+)\.ts\1/g;

/** Declares the package's exports, and keeps only the files that those declarations need. */
export function buildTypes(): void {
  if (!runTool('typescript', ['-p', 'scripts/build/tsconfig.types.json'])) fail('The types did not build.');
  const needed = new Set(ENTRIES.map((entry) => join(FOLDER, entry)));
  for (const file of needed) {
    const text = readFileSync(file, 'utf8');
    for (const [, , path] of text.matchAll(RELATIVE_IMPORT)) needed.add(join(dirname(file), `${path}.d.ts`));
    writeFileSync(file, text.replace(RELATIVE_IMPORT, '$1$2.js$1'));
  }
  const paths = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).map((path) => join(FOLDER, path));
  for (const path of paths)
    if (existsSync(path) && ![...needed].some((file) => file.startsWith(path)))
      rmSync(path, { recursive: true });
}
