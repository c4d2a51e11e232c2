import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { JobPool, type StartWorker } from '../../engine/jobs/job-pool.ts';

export const MOST_WORKERS = 64;
const ENTRY = import.meta.url.endsWith('.ts') ? './pool-worker-source.js' : './pool-worker.js';

const startWorker: StartWorker = (onReply, onDeath) => {
  const thread = new Worker(new URL(ENTRY, import.meta.url), { execArgv: [] });
  thread.on('message', onReply);
  thread.on('error', (error) => onDeath(error.message));
  thread.on('exit', (code) => onDeath(`it exited with code ${code}`));
  return { post: (job) => thread.postMessage(job), terminate: () => void thread.terminate() };
};

/** Its threads keep the process alive until `cancel`. */
export function createPool(workers: number = availableParallelism()): JobPool {
  return new JobPool(startWorker, workers);
}
