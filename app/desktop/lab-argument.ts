import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The file named on Electron's command line. Unpackaged, the app's own folder comes before it. */
export function labArgument(argv: string[], unpackaged: boolean, cwd: string): string | undefined {
  const paths = argv.slice(1).filter((argument) => !argument.startsWith('-'));
  const file = paths[unpackaged ? 1 : 0];
  if (!file) return undefined;
  // A Linux file manager may hand over a URL.
  return file.startsWith('file:///') ? fileURLToPath(file) : resolve(cwd, file);
}
