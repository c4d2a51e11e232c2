#!/usr/bin/env node
import { EXIT, runCommandLine } from './program.ts';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that stops early, as head does, is no failure.
  if (error.code === 'EPIPE') process.exit();
  process.stderr.write(`fabriclab: can't write the output: ${error.message}\n`);
  process.exit(EXIT.failure);
});
// With stderr gone there is nowhere left to report to; the exit code still tells.
process.stderr.on('error', () => {});

// Setting the code, rather than exiting, lets a pipe take all of a long report.
process.exitCode = await runCommandLine(process.argv.slice(2), process);
