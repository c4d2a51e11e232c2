import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { JobPool, type StartWorker } from '../../../engine/analysis/sweep/job-pool.ts';
import { refuse } from '../../../engine/lab/problems.ts';
import { shown } from '../../../engine/lab/wording.ts';

const MOST_WORKERS = 64;
const ENTRY = import.meta.url.endsWith('.ts') ? './pool-worker-source.js' : './pool-worker.js';

const startWorker: StartWorker = (onReply, onDeath) => {
  const thread = new Worker(new URL(ENTRY, import.meta.url), { execArgv: [] });
  thread.on('message', onReply);
  thread.on('error', (error) => onDeath(error.message));
  thread.on('exit', (code) => onDeath(`it exited with code ${code}`));
  return { post: (job) => thread.postMessage(job), terminate: () => void thread.terminate() };
};

/** The value of a --workers option. */
export function workersFrom(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MOST_WORKERS) return Number(text);
  return refuse(`--workers is ${shown(text)}; write a whole number from 1 to ${MOST_WORKERS}`);
}

/** Its threads keep the process alive until `cancel`. */
export function createPool(workers: number = availableParallelism()): JobPool {
  return new JobPool(startWorker, workers);
}
