import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { JobPool, type StartWorker } from '../../engine/analysis/sweep/job-pool.ts';
import { refuse } from '../../engine/lab/problems.ts';
import { shown } from '../../engine/lab/wording.ts';

const MOST_WORKERS = 64;

/** A thread does not inherit its parent's TypeScript loader, so from source it registers its own. */
const FROM_SOURCE = `
  const { workerData } = require('node:worker_threads');
  require(workerData.loader).tsImport(workerData.entry, workerData.entry);`;

function newThread(): Worker {
  if (!import.meta.url.endsWith('.ts')) return new Worker(new URL('./pool-worker.js', import.meta.url));
  const loader = createRequire(import.meta.url).resolve('tsx/esm/api');
  const entry = new URL('./pool-worker.ts', import.meta.url).href;
  return new Worker(FROM_SOURCE, { eval: true, execArgv: [], workerData: { loader, entry } });
}

const startWorker: StartWorker = (onReply, onDeath) => {
  const thread = newThread();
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
