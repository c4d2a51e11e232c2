import type { Command } from 'commander';
import { checkFileSize, decodeText } from '../../../../engine/lab/decode.ts';
import { DURATION_HINT, durationPs } from '../../../../engine/lab/fields.ts';
import { InputError, refuse } from '../../../../engine/lab/problems.ts';
import { shown } from '../../../../engine/lab/wording.ts';
import { writeLab } from '../../../../engine/lab/write.ts';
import { COMMAND_LIMIT_US } from '../../../../engine/terminal/waiting.ts';
import { writeAtomically } from '../../../desktop/atomic-write.ts';
import { loadLab } from '../../files/lab-files.ts';
import { checkWritable } from '../../files/writable.ts';
import type { Input, Terminal } from '../../output/terminal.ts';
import { seedFrom } from '../run/run-command.ts';
import { runInteractively } from './console-interactive.ts';
import { ConsoleRun } from './console-run.ts';
import { runScript } from './console-script.ts';

interface ConsoleOptions {
  seed?: string;
  save?: string;
  timeout?: string;
}

const STDIN = 'stdin';

async function readScript(stdin: Input | undefined): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of stdin ?? []) {
    bytes += chunk.length;
    checkFileSize(bytes, STDIN);
    chunks.push(chunk);
  }
  try {
    return decodeText(Buffer.concat(chunks), STDIN);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return refuse('the input is binary, not text; pipe in commands, one to a line');
  }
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
  const seed = options.seed === undefined ? undefined : seedFrom(options.seed);
  const limitUs = limitUsFrom(options.timeout);
  const { lab, text, snapshot } = loadLab(argument);
  if (options.save !== undefined) checkWritable('--save', options.save);
  if (snapshot && seed !== undefined && seed !== snapshot.seed)
    refuse(`a snapshot goes on with its own seed, ${snapshot.seed}; leave out --seed`);
  const run = new ConsoleRun(snapshot?.saved ?? lab, device, seed);
  const { stdin, stdout } = terminal;
  if (stdin?.isTTY) await runInteractively(run, stdin, stdout);
  else runScript(run, await readScript(stdin), limitUs, terminal);
  if (options.save) await writeAtomically(options.save, writeLab(run.simulation.labToSave(), text));
}

export function addConsoleCommand(program: Command, labHelp: string, terminal: Terminal): void {
  program
    .command('console')
    .description("type at a device's console, or pipe a script to it")
    .argument('<lab>', labHelp)
    .argument('<device>', 'the device to start at; "connect DEVICE" moves to another')
    .option('--seed <n>', "the random seed (default: the lab's)")
    .option('--save <file>', 'at the end, write the lab with its changes to this file')
    .option('--timeout <time>', 'stop a piped command after this much simulated time (default: 30s)')
    .action((lab: string, device: string, options: ConsoleOptions) =>
      openConsole(lab, device, options, terminal),
    );
}
