import { resolve } from 'node:path';

/** The file named on Electron's command line. Unpackaged, the app's own folder comes before it. */
export function labArgument(argv: string[], unpackaged: boolean, cwd: string): string | undefined {
  const paths = argv.slice(1).filter((argument) => !argument.startsWith('-'));
  const file = paths[unpackaged ? 1 : 0];
  return file ? resolve(cwd, file) : undefined;
}
