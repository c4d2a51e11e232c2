import { parentPort } from 'node:worker_threads';
import { type Job, replyTo } from '../../engine/jobs/jobs.ts';

parentPort?.on('message', (job: Job) => parentPort?.postMessage(replyTo(job)));
