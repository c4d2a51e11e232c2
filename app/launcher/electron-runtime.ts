import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { isProgram } from './find-browser.ts';

const FETCH_LIMIT_MS = 180_000;

/** Where the runtime comes from: the folder of the `electron` package, and the variables that steer it. */
export interface ElectronSource {
  folder: string | undefined;
  env: NodeJS.ProcessEnv;
}

export type ElectronRuntime = { executable: string } | { unavailable: string };

/** The package is located but never imported, as importing it starts a download. */
function ownSource(): ElectronSource {
  try {
    const manifest = createRequire(import.meta.url).resolve('electron/package.json');
    return { folder: dirname(manifest), env: process.env };
  } catch {
    return { folder: undefined, env: process.env };
  }
}

/** Electron's executable if it is on this computer already, by the rules of the `electron` package. */
export function installedElectron({ folder, env }: ElectronSource = ownSource()): string | undefined {
  const dist = env.ELECTRON_OVERRIDE_DIST_PATH || (folder && join(folder, 'dist'));
  if (!dist) return undefined;
  const pathFile = folder && join(folder, 'path.txt');
  const names =
    pathFile && existsSync(pathFile)
      ? [readFileSync(pathFile, 'utf8').trim()]
      : ['electron', 'electron.exe', 'Electron.app/Contents/MacOS/Electron'];
  return names.map((name) => join(dist, name)).find(isProgram);
}

/** The installed runtime; else one try at the package's own download, which checks the checksums. */
export async function obtainElectron(
  onDownload: () => void,
  source: ElectronSource = ownSource(),
  limitMs: number = FETCH_LIMIT_MS,
): Promise<ElectronRuntime> {
  const installed = installedElectron(source);
  if (installed) return { executable: installed };
  const { folder, env } = source;
  if (env.ELECTRON_OVERRIDE_DIST_PATH) return { unavailable: 'ELECTRON_OVERRIDE_DIST_PATH does not hold it' };
  if (!folder) return { unavailable: 'the electron package is not installed' };

  onDownload();
  const installer = spawn(process.execPath, [join(folder, 'install.js')], {
    env,
    stdio: 'ignore',
    timeout: limitMs,
  });
  const [code] = await once(installer, 'exit');
  const executable = code === 0 ? installedElectron(source) : undefined;
  if (executable) return { executable };
  return {
    unavailable: installer.killed ? `its download took over ${limitMs / 1000} s` : 'its download failed',
  };
}
