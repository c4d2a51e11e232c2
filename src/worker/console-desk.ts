import type { Completion } from '../../engine/console/parsing/completion.ts';
import type { ConsoleOutput } from '../../engine/console/session.ts';
import type { Recording } from '../../engine/history/recording.ts';
import type { Simulation } from '../../engine/runtime/simulation.ts';
import { dialectAt, statusOf } from '../../engine/terminal/console-status.ts';
import { type DialectReference, referenceOf } from '../../engine/terminal/reference.ts';
import type { Batch } from './protocol.ts';

/** While the lab is paused, a command gets this much simulated time at once, and the rest in real time. */
const HEAD_START_US = 250_000;

/** Follows a run's consoles for the page: what they print, and whether the user waits for one. */
export class ConsoleDesk {
  /** The consoles on screen, each with its status as last sent. */
  private readonly watched = new Map<string, string>();
  /** Consoles that the user has typed at. One that the timeline keeps busy must not undo a pause. */
  private readonly awaited = new Set<string>();
  private entries: ConsoleOutput[] = [];
  private lastStart = { wallMs: 0, simUs: 0 };
  listener: ((entry: ConsoleOutput) => void) | undefined;

  constructor(private readonly recording: Recording) {}

  private get simulation(): Simulation {
    return this.recording.simulation;
  }

  /** After a jump nobody waits, and every status must be sent again. */
  forgetMoment(): void {
    this.awaited.clear();
    for (const device of this.watched.keys()) this.watch(device);
  }

  watch(device: string): void {
    this.watched.set(device, '');
  }

  await(device: string): void {
    this.awaited.add(device);
    this.restartClock();
  }

  isBusy(device: string): boolean {
    this.collect();
    return statusOf(this.simulation, device)?.busy ?? false;
  }

  get waiting(): boolean {
    for (const device of this.awaited) if (!this.isBusy(device)) this.awaited.delete(device);
    return this.awaited.size > 0;
  }

  /** True once as the user's wait ends, so that the prompt need not wait for the next batch. */
  justFinished(): boolean {
    return this.awaited.size > 0 && !this.waiting;
  }

  complete(device: string, line: string): Completion {
    return this.simulation.complete(device, line);
  }

  describeNext(device: string, line: string): string[] {
    return this.simulation.describeNext(device, line);
  }

  reference(device: string): DialectReference {
    return referenceOf(dialectAt(this.simulation.consoleState(device)));
  }

  /** How far a paused lab may run on, so that a script is quick but `iostat 1` prints once a second. */
  dueUs(): number {
    return this.lastStart.simUs + HEAD_START_US + (performance.now() - this.lastStart.wallMs) * 1000;
  }

  restartClock(): void {
    this.lastStart = { wallMs: performance.now(), simUs: this.simulation.nowUs };
  }

  report(): Pick<Batch, 'consoleEntries' | 'consoleStatuses'> {
    this.collect();
    const consoleStatuses: Batch['consoleStatuses'] = [];
    for (const [device, sent] of this.watched) {
      const status = statusOf(this.simulation, device);
      if (!status) continue;
      const text = JSON.stringify({ ...status, banner: undefined });
      if (text !== sent) consoleStatuses.push([device, status]);
      this.watched.set(device, text);
    }
    const consoleEntries = this.entries;
    this.entries = [];
    return { consoleEntries, consoleStatuses };
  }

  private collect(): void {
    for (const entry of this.simulation.takeConsoleOutput()) {
      this.entries.push(entry);
      this.listener?.(entry);
      if (entry.kind === 'echo') this.restartClock();
    }
  }
}
