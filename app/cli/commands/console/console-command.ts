import { decodeText } from '../../../../engine/lab/decode.ts';
import { DURATION_HINT, durationPs, MOST_SCRIPT_LINES } from '../../../../engine/lab/fields.ts';
import { hasMoreLines } from '../../../../engine/lab/lines.ts';
import { InputError, refuse } from '../../../../engine/lab/problems.ts';
import { grouped, shown } from '../../../../engine/lab/wording.ts';
import { writeLab } from '../../../../engine/lab/write.ts';
import { COMMAND_LIMIT_US } from '../../../../engine/terminal/waiting.ts';
import { loadLab } from '../../../files/lab-files.ts';
import { readStdin, STDIN_NAME } from '../../../files/reading.ts';
import { checkWritable, saveFile } from '../../../files/saving.ts';
import { seedFrom } from '../../../library/option-values.ts';
import { type AddCommand, LAB_HELP, seedOption } from '../../command.ts';
import type { Input, Terminal } from '../../output/terminal.ts';
import { runInteractively } from './console-interactive.ts';
import { ConsoleRun } from './console-run.ts';
import { runScript } from './console-script.ts';

interface ConsoleOptions {
  seed?: string;
  save?: string;
  timeout?: string;
}

async function readScript(stdin: Input | undefined): Promise<string> {
  const bytes = await readStdin(stdin);
  try {
    return decodeText(bytes, STDIN_NAME);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return refuse('the input is binary, not text; pipe in commands, one to a line');
  }
}

function withinLimit(script: string): string {
  if (!hasMoreLines(script, MOST_SCRIPT_LINES)) return script;
  return refuse(`the input is too long; the limit is ${grouped(MOST_SCRIPT_LINES)} lines`);
}

function limitUsFrom(text: string | undefined): number {
  if (text === undefined) return COMMAND_LIMIT_US;
  const limitPs = durationPs(text) || refuse(`--timeout is ${shown(text)}; ${DURATION_HINT}, above 0`);
  return Number(limitPs) / 1e6;
}

async function openConsole(
  argument: string,
  device: string,
  options: ConsoleOptions,
  terminal: Terminal,
): Promise<void> {
  const seed = seedFrom(options.seed);
  const limitUs = limitUsFrom(options.timeout);
  const { lab, text, snapshot } = loadLab(argument);
  if (options.save !== undefined) checkWritable('--save', options.save);
  if (snapshot && seed !== undefined && seed !== snapshot.seed)
    refuse(`a snapshot goes on with its own seed, ${snapshot.seed}; leave out --seed`);
  const run = new ConsoleRun(snapshot?.saved ?? lab, device, seed);
  const { stdin, stdout } = terminal;
  if (stdin?.isTTY) await runInteractively(run, stdin, stdout);
  else runScript(run, withinLimit(await readScript(stdin)), limitUs, terminal);
  if (options.save) await saveFile(options.save, writeLab(run.simulation.labToSave(), text));
}

export const addConsoleCommand: AddCommand = (program, terminal) => {
  program
    .command('console')
    .description("type at a device's console, or pipe a script to it")
    .argument('<lab>', LAB_HELP)
    .argument('<device>', 'the device to start at; "connect DEVICE" moves to another')
    .addOption(seedOption())
    .option('--save <file>', 'at the end, write the lab with its changes to this file')
    .option('--timeout <time>', 'stop a piped command after this much simulated time (default: 30s)')
    .action((lab: string, device: string, options: ConsoleOptions) =>
      openConsole(lab, device, options, terminal),
    );
};
