// In the engine's worker: a second run, for a story, while the user's own waits untouched.
import type { RunStart, WorkerMessage } from '../worker/protocol.ts';
import { Runner } from '../worker/runner.ts';

/** Answers the page, after every batch that was sent before it asked. */
const CAUGHT_UP = 'caught-up';

export class SideRun {
  runner: Runner | undefined;
  private port: MessagePort | undefined;
  /** What the user's run has reported meanwhile. */
  private held: WorkerMessage[] = [];

  constructor(private readonly post: (message: WorkerMessage) => void) {}

  /** For the user's run to report through. */
  readonly report = (message: WorkerMessage): void => {
    if (!this.runner) {
      this.post(message);
      return;
    }
    this.held.push(message);
    // Should this worker die, the page must know of every action.
    if (message.kind !== 'batch') return;
    const { runId, nowUs: atUs, logged } = message.batch;
    if (logged) this.post({ kind: 'logged', runId, atUs, logged });
  };

  open(runId: number, start: RunStart, port: MessagePort): void {
    const next = new Runner(runId, start, (message) => port.postMessage(message));
    port.onmessage = (): void => port.postMessage(CAUGHT_UP);
    this.runner?.end();
    this.port?.close();
    [this.runner, this.port] = [next, port];
  }

  close(): void {
    this.runner?.end();
    this.port?.close();
    [this.runner, this.port] = [undefined, undefined];
    for (const message of this.held.splice(0)) this.post(message);
  }
}
