import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const LABS = join('public', 'labs');

/** The package's own folder. It is searched for, as this code runs both from source and bundled. */
export function packageRoot(): string {
  const start = dirname(fileURLToPath(import.meta.url));
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, LABS))) return folder;
    if (folder === dirname(folder)) throw new Error(`Fabric Lab's ${LABS} is missing above ${start}`);
  }
}

export function labsFolder(): string {
  return join(packageRoot(), LABS);
}

/** The built shell, which Electron takes for an app. */
export function desktopFolder(): string {
  return join(packageRoot(), 'dist', 'desktop');
}

/** The built web app. */
export function webFolder(): string {
  return join(packageRoot(), 'dist', 'web');
}
