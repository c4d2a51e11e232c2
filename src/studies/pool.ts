import { JobPool, type StartWorker } from '../../engine/jobs/job-pool.ts';
import type { Reply } from '../../engine/jobs/jobs.ts';
import { watchWorker } from '../worker/lifeline.ts';

const MOST_WORKERS = 12;

const startWorker: StartWorker = (onReply, onDeath) => {
  const worker = new Worker(new URL('./pool.worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => onReply(data));
  const { ready, end } = watchWorker(worker, onDeath);
  return { post: (job) => void ready.then(() => worker.postMessage(job)), terminate: end };
};

/** Workers of its own, apart from the live lab's, which is left a core where there are more than two. */
export function createPool(): JobPool {
  const cores = navigator.hardwareConcurrency || 1;
  return new JobPool(startWorker, Math.min(MOST_WORKERS, cores > 2 ? cores - 1 : cores));
}
