import { type Job, replyTo } from '../../engine/jobs/jobs.ts';
import { answerWatch } from '../worker/lifeline.ts';

answerWatch();
self.addEventListener('message', ({ data }: MessageEvent<Job>) => self.postMessage(replyTo(data)));
