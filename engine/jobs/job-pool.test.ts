import { expect, test } from 'vitest';
import { InputError } from '../lab/problems.ts';
import { Cancelled, JobPool } from './job-pool.ts';

function fakePool(size) {
  const workers = [];
  const pool = new JobPool((reply, die) => {
    const worker = { reply, die, jobs: [], ended: false };
    workers.push(worker);
    return { post: (job) => worker.jobs.push(job), terminate: () => Object.assign(worker, { ended: true }) };
  }, size);
  return { pool, workers };
}

test('jobs wait for a free worker, and bad input keeps its class', async () => {
  const { pool, workers } = fakePool(2);
  const [, second, third] = ['a', 'b', 'c'].map((job) => pool.run(job));
  workers[1].reply({ result: 'B' });
  expect(workers.map(({ jobs }) => jobs)).toEqual([['a'], ['b', 'c']]);
  expect(await second).toBe('B');
  workers[1].reply({ error: 'no', problems: [{ message: 'no', path: [] }] });
  await expect(third).rejects.toBeInstanceOf(InputError);
});

test('a worker’s death fails its job alone, and another takes its place', async () => {
  const { pool, workers } = fakePool(1);
  const [first, second] = [pool.run('a'), pool.run('b')];
  workers[0].die('out of memory');
  await expect(first).rejects.toThrow(/worker stopped: out of memory/);
  workers[1].reply({ result: 'B' });
  expect(await second).toBe('B');
});

test('cancelling ends the workers, and fails running, waiting and later jobs', async () => {
  const { pool, workers } = fakePool(1);
  const jobs = [pool.run('a'), pool.run('b')];
  pool.cancel();
  const settled = await Promise.allSettled([...jobs, pool.run('c')]);
  expect(settled.map(({ reason }) => reason instanceof Cancelled)).toEqual([true, true, true]);
  expect(workers.map(({ ended }) => ended)).toEqual([true]);
});
