import { InputError } from '../../../../engine/lab/problems.ts';
import { SAMPLE_PS } from '../../../../engine/runtime/simulation.ts';
import { plainText, scriptLines } from '../../../../engine/terminal/keys.ts';
import { INTERRUPT } from '../../../../engine/terminal/line-editor.ts';
import { endlessMessage, nextTickPs, sleepsUs } from '../../../../engine/terminal/waiting.ts';
import { printable, type Terminal } from '../../output/terminal.ts';
import type { ConsoleRun } from './console-run.ts';

/** Types a script line by line. Simulated time depends only on the script, so each run prints the same. */
export function runScript(
  run: ConsoleRun,
  script: string,
  limitUs: number,
  { stdout, stderr }: Terminal,
): void {
  const { simulation } = run;
  const lines = scriptLines(script);
  if (lines.at(-1) === '') lines.pop();
  const warn = (index: number, text: string): unknown =>
    stderr.write(`line ${index + 1}: ${printable(text)}\n`);
  let printed = false;
  const print = (): void => {
    for (const { kind, text } of run.takeLines()) {
      stdout.write(`${plainText(text)}\n`);
      printed ||= kind === 'output';
    }
  };
  for (const [index, line] of lines.entries()) {
    // A person takes time to read an answer. Silent lines follow at once, which keeps a long script quick.
    if (printed && !run.status.asking) run.advanceTo(simulation.nowPs + SAMPLE_PS);
    printed = false;
    const destination = run.destinationOf(line);
    if (destination !== undefined) {
      print();
      stdout.write(`${run.status.prompt}${line}\n`);
      connectAt(run, destination, index);
      continue;
    }
    simulation.typeInto(run.device, `${line}\n`);
    const lastUs = simulation.nowUs + limitUs + sleepsUs(line);
    for (print(); run.status.busy; print()) {
      if (simulation.nowUs <= lastUs) run.advanceTo(nextTickPs(simulation.nowPs));
      else {
        simulation.typeInto(run.device, INTERRUPT);
        warn(index, `${endlessMessage(limitUs)}; give it a count, or raise --timeout`);
      }
    }
  }
  if (!run.status.asking) return;
  stdout.write(`${run.status.prompt}\n`);
  warn(
    lines.length - 1,
    'the input ended at a question, so the command did nothing; add a line with the answer',
  );
}

/** The lines that follow would go to the wrong device, so a bad name ends the script. */
function connectAt(run: ConsoleRun, device: string, index: number): void {
  try {
    run.connect(device);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.problems.map((each) => ({ ...each, message: `line ${index + 1}: ${each.message}` })),
    );
  }
}
