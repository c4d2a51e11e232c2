import { Command, CommanderError } from 'commander';
import { describeProblem, InputError } from '../../engine/lab/problems.ts';
import { faultText } from '../../engine/runtime/fault.ts';
import { version } from '../../package.json';
import { CheckFailed } from './command.ts';
import { addBreakFixCommand } from './commands/break-fix/break-fix-command.ts';
import { addCheckCommand } from './commands/check/check-command.ts';
import { addConsoleCommand } from './commands/console/console-command.ts';
import { addExportCommand } from './commands/export/export-command.ts';
import { addGradeCommand } from './commands/grade/grade-command.ts';
import { addImportCommand } from './commands/import/import-command.ts';
import { addLabsCommand } from './commands/labs/labs-command.ts';
import { addOpenCommand } from './commands/open/open-command.ts';
import { addReproduceCommand } from './commands/reproduce/reproduce-command.ts';
import { addRunCommand } from './commands/run/run-command.ts';
import { addSweepCommand } from './commands/sweep/sweep-command.ts';
import { addVerifyCommand } from './commands/verify/verify-command.ts';
import { printable, printableLines, type Terminal } from './output/terminal.ts';

export const EXIT = { success: 0, failure: 1, badInput: 2 } as const;

const COMMANDS = [
  addOpenCommand,
  addLabsCommand,
  addRunCommand,
  addConsoleCommand,
  addCheckCommand,
  addSweepCommand,
  addReproduceCommand,
  addImportCommand,
  addExportCommand,
  addVerifyCommand,
  addBreakFixCommand,
  addGradeCommand,
];
const EXAMPLES = `
Examples:
  fabriclab labs
  fabriclab open my.lab.yaml
  fabriclab run my.lab.yaml --until 2s --from 500ms --json
  fabriclab console first-zone sw1`;

export function programFor(terminal: Terminal): Command {
  const program = new Command('fabriclab')
    .description('A storage network on a laptop: a frame-level SAN simulator.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText('after', EXAMPLES)
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(printableLines(text)),
    });
  for (const add of COMMANDS) add(program, terminal);
  return program;
}

function failureLines(error: unknown): string[] {
  if (!(error instanceof InputError)) return [`fabriclab: ${faultText(error)}`];
  return error.problems.map((problem) => (problem.file ? '' : 'error: ') + describeProblem(problem));
}

/** Runs a command line, and gives its exit code. */
export async function runCommandLine(args: string[], terminal: Terminal): Promise<number> {
  try {
    await programFor(terminal).parseAsync(args, { from: 'user' });
    return EXIT.success;
  } catch (error) {
    if (error instanceof CheckFailed) return EXIT.failure;
    // Commander has already said what was wrong.
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.badInput;
    terminal.stderr.write(`${failureLines(error).map(printable).join('\n')}\n`);
    return error instanceof InputError ? EXIT.badInput : EXIT.failure;
  }
}
