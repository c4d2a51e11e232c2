import { type Remote, wrap } from 'comlink';
import type { EngineApi } from './engine.worker.ts';
import { type Lifeline, watchWorker } from './lifeline.ts';
import { type PackedMessage, unpacked } from './packing.ts';
import type { WorkerMessage } from './protocol.ts';
import { engineWorker } from './spawn.ts';

export interface EngineListeners {
  onMessage(message: WorkerMessage): void;
  onDeath(reason: string): void;
  /** Each second. */
  onBeat(silentSeconds: number): void;
}

/** The page's end of the engine's worker. */
export class EngineClient {
  private readonly worker = engineWorker();
  private readonly remote = wrap<EngineApi>(this.worker);
  private readonly lifeline: Lifeline;
  private readonly waiting = new Set<(error: Error) => void>();
  private death: Error | undefined;

  constructor({ onMessage, onDeath, onBeat }: EngineListeners) {
    this.worker.addEventListener('message', ({ data }: MessageEvent<PackedMessage | { id: string }>) => {
      if ('kind' in data && !this.death) onMessage(unpacked(data));
    });
    this.lifeline = watchWorker(this.worker, (reason) => onDeath(`its worker stopped: ${reason}`), onBeat);
  }

  get alive(): boolean {
    return !this.death;
  }

  /** Rejects if the worker dies first; a bare Comlink call would wait for ever. */
  call<Result>(request: (remote: Remote<EngineApi>) => Promise<Result>): Promise<Result> {
    if (this.death) return Promise.reject(this.death);
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      request(this.remote)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  terminate(reason: string): void {
    this.death ??= new Error(`The simulation was interrupted: ${reason}.`);
    this.lifeline.end();
    for (const reject of this.waiting) reject(this.death);
    this.waiting.clear();
  }
}
