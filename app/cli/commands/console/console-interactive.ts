import type { Completion } from '../../../../engine/console/parsing/completion.ts';
import { InputError } from '../../../../engine/lab/problems.ts';
import { Line } from '../../../../engine/terminal/line.ts';
import { INTERRUPT, LineEditor } from '../../../../engine/terminal/line-editor.ts';
import { nextTickPs } from '../../../../engine/terminal/waiting.ts';
import type { Input, Output } from '../../output/terminal.ts';
import type { ConsoleRun } from './console-run.ts';

const BEAT_MS = 10;
/** The longest that a key waits behind the simulation. */
const SLICE_MS = 25;
const BRACKETED_PASTE = { on: '\x1b[?2004h', off: '\x1b[?2004l' };
const HINT = 'Type help for the commands, connect DEVICE for another console, and Ctrl+D to leave.';

/** A person at a terminal. Simulated time follows the wall clock, as far as the computer allows. */
class Sitting {
  readonly editor: LineEditor;
  private readonly histories = new Map<string, Line>();
  /** Lines wait here, not in the device, because one of them may be a `connect`. */
  private waiting: string[] = [];
  private shownStatus = '';
  private clockMs = performance.now();
  leaving = false;

  constructor(
    private readonly run: ConsoleRun,
    stdout: Output,
  ) {
    this.editor = new LineEditor(
      {
        write: (data) => stdout.write(data),
        size: () => ({ columns: stdout.columns || 80, rows: stdout.rows || 24 }),
      },
      {
        send: (input) => this.send(input),
        complete: (line) => this.complete(line),
        describeNext: (line) => run.simulation.describeNext(run.device, line),
        hangUp: () => {
          this.leaving = true;
        },
      },
    );
    this.histories.set(run.device, this.editor.line);
    this.show([...run.status.banner, HINT]);
  }

  get done(): boolean {
    return this.leaving && this.waiting.length === 0 && !this.run.status.busy;
  }

  /** Types and simulates for a moment. True when there is more to do at once. */
  work(): boolean {
    const { run } = this;
    const startMs = performance.now();
    // Time that the computer could not keep up with is given up, not raced after.
    this.clockMs = Math.max(this.clockMs, startMs - 10 * SLICE_MS);
    while (performance.now() - startMs < SLICE_MS) {
      const line = run.status.busy ? undefined : this.waiting.shift();
      if (line !== undefined) this.enter(line);
      else if (this.clockMs < startMs) {
        run.advanceTo(nextTickPs(run.simulation.nowPs));
        this.clockMs++;
      } else break;
    }
    this.show([]);
    return performance.now() - startMs >= SLICE_MS;
  }

  private send(input: string): void {
    this.leaving = false;
    this.waiting = input === INTERRUPT ? [] : [...this.waiting, ...input.split('\n').slice(0, -1)];
    if (input === INTERRUPT) this.run.simulation.typeInto(this.run.device, input);
  }

  private enter(line: string): void {
    const { run } = this;
    const { prompt, asking } = run.status;
    const destination = run.destinationOf(line);
    if (destination !== undefined) this.connect(destination, prompt + line);
    else if (!asking && /^\s*(exit|logout|quit)\s*$/.test(line) && !prompt.includes('(config')) {
      this.show([prompt + line]);
      this.waiting = [];
      this.leaving = true;
    } else run.simulation.typeInto(run.device, `${line}\n`);
  }

  private connect(device: string, echo: string): void {
    this.show([echo]);
    try {
      this.run.connect(device);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.waiting = [];
      this.show([`connect: ${error.message}`]);
      return;
    }
    const line = this.histories.get(device) ?? new Line();
    line.before = this.editor.line.take();
    this.histories.set(device, line);
    this.editor.line = line;
    this.show(this.run.status.banner);
  }

  private complete(line: string): Completion {
    const start = /^\s*connect +/.exec(line)?.[0];
    if (start === undefined) return this.run.simulation.complete(this.run.device, line);
    const names = this.run.devices.filter((name) => name.startsWith(line.slice(start.length)));
    return { from: start.length, options: names.map((word) => ({ word, help: '' })) };
  }

  private show(notes: string[]): void {
    const lines = [...this.run.takeLines().map(({ text }) => text), ...notes];
    const { status } = this.run;
    const shownStatus = `${status.busy} ${status.prompt}`;
    if (lines.length > 0 || shownStatus !== this.shownStatus) this.editor.show(lines, status);
    this.shownStatus = shownStatus;
  }
}

export async function runInteractively(run: ConsoleRun, stdin: Input, stdout: Output): Promise<void> {
  stdin.setRawMode?.(true);
  stdout.write(BRACKETED_PASTE.on);
  const sitting = new Sitting(run, stdout);
  const decoder = new TextDecoder();
  let failure: { error: unknown } | undefined;
  let hungUp = false;
  const onData = (chunk: Uint8Array): void => {
    sitting.editor.feed(decoder.decode(chunk, { stream: true })).catch((error: unknown) => {
      failure = { error };
    });
  };
  stdin.on('data', onData).once('end', () => {
    hungUp = true;
  });
  try {
    while (!sitting.done && !hungUp) {
      if (failure) throw failure.error;
      const behind = sitting.work();
      await new Promise((resolve) => (behind ? setImmediate(resolve) : setTimeout(resolve, BEAT_MS)));
    }
  } finally {
    sitting.editor.lift();
    stdout.write(BRACKETED_PASTE.off);
    stdin.setRawMode?.(false);
    stdin.off('data', onData).pause();
  }
}
