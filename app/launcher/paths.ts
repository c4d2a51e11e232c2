import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder that holds package.json. It is searched for, as this code runs both from source and bundled. */
export function packageRoot(): string {
  const start = dirname(fileURLToPath(import.meta.url));
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, 'package.json'))) return folder;
    if (folder === dirname(folder)) throw new Error(`Fabric Lab's package.json is missing above ${start}`);
  }
}

export function labsFolder(): string {
  return join(packageRoot(), 'public', 'labs');
}

/** The built web app. */
export function webFolder(): string {
  return join(packageRoot(), 'dist', 'web');
}
