// The queue behind both worker pools, Node's and the page's.
import { InputError } from '../lab/problems.ts';
import type { Job, JobResult, Reply } from './jobs.ts';

export interface PoolWorker {
  post(job: Job): void;
  terminate(): void;
}

export type StartWorker = (onReply: (reply: Reply) => void, onDeath: (reason: string) => void) => PoolWorker;

export class Cancelled extends Error {
  override readonly name = 'Cancelled';

  constructor() {
    super('The run was cancelled.');
  }
}

interface Task {
  job: Job;
  resolve: (result: JobResult) => void;
  reject: (error: Error) => void;
}

/** Runs jobs in the order given. Workers start as they are needed, and last until `cancel`. */
export class JobPool {
  private readonly waiting: Task[] = [];
  /** Each worker, and the task that it is busy with. */
  private readonly workers = new Map<PoolWorker, Task | undefined>();
  private cancelled = false;

  constructor(
    private readonly startWorker: StartWorker,
    readonly size: number,
  ) {}

  run<Of extends Job>(job: Of): Promise<JobResult<Of>> {
    if (this.cancelled) return Promise.reject(new Cancelled());
    return new Promise((resolve, reject) => {
      this.waiting.push({ job, resolve: resolve as Task['resolve'], reject });
      this.dispatch();
    });
  }

  /** Ends the pool at once: unfinished and later jobs reject with `Cancelled`. Call it when the work is done, too. */
  cancel(): void {
    this.cancelled = true;
    for (const worker of this.workers.keys()) worker.terminate();
    for (const task of [...this.workers.values(), ...this.waiting.splice(0)]) task?.reject(new Cancelled());
    this.workers.clear();
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      const idle = [...this.workers].find(([, busy]) => !busy)?.[0];
      if (!idle && this.workers.size >= this.size) return;
      const task = this.waiting.shift() as Task;
      try {
        const worker = idle ?? this.start();
        worker.post(task.job);
        this.workers.set(worker, task);
      } catch (error) {
        task.reject(error as Error);
      }
    }
  }

  private start(): PoolWorker {
    const worker = this.startWorker(
      (reply) => this.settle(worker, reply),
      (reason) => this.bury(worker, reason),
    );
    this.workers.set(worker, undefined);
    return worker;
  }

  private settle(worker: PoolWorker, reply: Reply): void {
    const task = this.workers.get(worker);
    if (!task) return;
    this.workers.set(worker, undefined);
    if ('result' in reply) task.resolve(reply.result);
    else task.reject(reply.problems ? new InputError(reply.problems) : new Error(reply.error));
    this.dispatch();
  }

  private bury(worker: PoolWorker, reason: string): void {
    const task = this.workers.get(worker);
    if (!this.workers.delete(worker)) return;
    worker.terminate();
    task?.reject(new Error(`A simulation worker stopped: ${reason}`));
    this.dispatch();
  }
}
