import { runCommandLine } from '../program.ts';

/** Runs a command line in this process, with something on its standard input. */
export async function fabriclabReading(stdin, ...args) {
  const printed = { stdout: '', stderr: '' };
  const output = (name) => ({ write: (text) => (printed[name] += text) });
  const code = await runCommandLine(args, {
    stdin,
    stdout: output('stdout'),
    stderr: output('stderr'),
    env: {},
  });
  return { ...printed, code };
}

export const fabriclab = (...args) => fabriclabReading(undefined, ...args);
