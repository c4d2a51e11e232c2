import { Worker } from 'node:worker_threads';
import { expect, test, vi } from 'vitest';
import { measure } from '../../engine/analysis/point.ts';
import { Cancelled } from '../../engine/jobs/job-pool.ts';
import { labFrom, simple } from '../../engine/testing/bench.ts';
import { createPool } from './pool.ts';

const lab = labFrom(simple({ array: { variationPercent: 50 } }));

test('a thread measures what this one does, survives a bad job, and stops when cancelled', async () => {
  const pool = createPool(1);
  const job = { kind: 'point', job: { lab, seed: 3 } };
  await expect(pool.run({ kind: 'experiment', id: 'nope', lab, seed: 1 })).rejects.toThrow(/named nope/);
  expect((await pool.run(job)).point).toEqual(measure(job.job).point);
  const unfinished = Promise.allSettled([pool.run(job), pool.run(job)]);
  pool.cancel();
  expect((await unfinished).map(({ reason }) => reason)).toEqual([new Cancelled(), new Cancelled()]);
}, 60_000);

test('a thread that is killed fails its own job with the reason, and the next gets another', async () => {
  const pool = createPool(1);
  const post = vi.spyOn(Worker.prototype, 'postMessage');
  const job = { kind: 'point', job: { lab, seed: 3 } };
  const lost = pool.run(job);
  void post.mock.contexts[0].terminate();
  await expect(lost).rejects.toThrow(/^A simulation worker stopped: it exited with code/);
  const next = pool.run(job);
  expect(new Set(post.mock.contexts).size).toBe(2);
  pool.cancel();
  await expect(next).rejects.toThrow(Cancelled);
});
