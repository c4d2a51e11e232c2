import { type Job, replyTo } from '../../engine/analysis/sweep/jobs.ts';

self.addEventListener('message', ({ data }: MessageEvent<Job>) => self.postMessage(replyTo(data)));
