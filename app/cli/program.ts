import { Command, CommanderError } from 'commander';
import { describeProblem, InputError } from '../../engine/lab/problems.ts';
import { faultText } from '../../engine/runtime/fault.ts';
import { version } from '../../package.json';
import { launch } from '../launcher/launch.ts';
import { addBreakFixCommand } from './commands/break-fix/break-fix-command.ts';
import { addCheckCommand, CHECK_FAILED } from './commands/check/check-command.ts';
import { addConsoleCommand } from './commands/console/console-command.ts';
import { addExportCommand } from './commands/export/export-command.ts';
import { addGradeCommands } from './commands/grade/grade-command.ts';
import { addImportCommand } from './commands/import/import-command.ts';
import { listLabs } from './commands/labs/labs-command.ts';
import { type ReproduceOptions, reproduce } from './commands/reproduce/reproduce-command.ts';
import { DEFAULT_PCAP_FRAMES } from './commands/run/capture.ts';
import { type RunOptions, run } from './commands/run/run-command.ts';
import { addSweepCommand } from './commands/sweep/sweep-command.ts';
import { loadLab } from './files/lab-files.ts';
import { printable, printableLines, type Terminal } from './output/terminal.ts';

export const EXIT = { success: 0, failure: 1, badInput: 2 } as const;

const LAB_HELP = "a lab file, a snapshot, or a bundled lab's name";
const EXAMPLES = `
Examples:
  fabriclab labs
  fabriclab open my.lab.yaml
  fabriclab run my.lab.yaml --until 2s --from 500ms --json
  fabriclab console first-zone sw1`;

function programFor(terminal: Terminal): Command {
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
  program
    .command('open')
    .description('open the app')
    .argument('[lab]', LAB_HELP)
    .option('--browser', 'use a browser window, not Electron')
    .action((lab: string | undefined, options: { browser?: boolean }) =>
      launch({
        labFile: lab === undefined ? undefined : loadLab(lab).file,
        browser: options.browser ?? false,
      }),
    );
  program
    .command('labs')
    .description('list the bundled labs')
    .option('--json', 'print JSON')
    .action((options: { json?: boolean }) => listLabs(options, terminal));
  program
    .command('run')
    .description('simulate a lab and print its figures')
    .argument('<lab>', LAB_HELP)
    .option('--until <time>', "the simulated time to stop at, such as 2s; +2s counts from a snapshot's time")
    .option('--from <time>', 'leave what happens before this time out of the figures (default: 0)')
    .option('--seed <n>', "the random seed (default: the lab's)")
    .option('--pcap <file>', 'save the frames on the tapped links as pcapng, starting at --from')
    .option(
      '--tap <port>',
      'a port whose link to capture; may be repeated',
      (port: string, ports: string[] = []) => [...ports, port],
    )
    .option('--pcap-frames <n>', `stop capturing after this many frames (default: ${DEFAULT_PCAP_FRAMES})`)
    .option('--snapshot <file>', 'at the end, save the run as a snapshot')
    .option('--replay', "run a snapshot's actions again from power-on, in place of going on from its time")
    .option('--json', 'print JSON')
    .action((lab: string, options: RunOptions) => run(lab, options, terminal));
  addConsoleCommand(program, LAB_HELP, terminal);
  addImportCommand(program, LAB_HELP, terminal);
  addCheckCommand(program, LAB_HELP, terminal);
  addGradeCommands(program, LAB_HELP, terminal);
  addExportCommand(program, terminal);
  addBreakFixCommand(program, LAB_HELP, terminal);
  addSweepCommand(program, LAB_HELP, terminal);
  program
    .command('reproduce')
    .description('simulate every published claim, and print it beside the simulated value')
    .option('--only <list>', 'reports or claims, such as A,B1')
    .option('--seed <n>', 'the random seed (default: 1)')
    .option('--workers <n>', 'threads to simulate on (default: one for each core)')
    .option('--json', 'print JSON')
    .action((options: ReproduceOptions) => reproduce(options, terminal));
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
    if (error instanceof CommanderError && error.code === CHECK_FAILED) return EXIT.failure;
    // Commander has already said what was wrong.
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.badInput;
    terminal.stderr.write(`${failureLines(error).map(printable).join('\n')}\n`);
    return error instanceof InputError ? EXIT.badInput : EXIT.failure;
  }
}
