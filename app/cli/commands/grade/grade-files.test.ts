import { afterEach, expect, it, vi } from 'vitest';
import { JobPool } from '../../../../engine/jobs/job-pool.ts';
import { scratch } from '../../../launcher/testing/scratch.ts';
import { createPool } from '../../../pool/pool.ts';
import { gradeFiles } from './grade-files.ts';

vi.mock('../../../pool/pool.ts', () => ({ createPool: vi.fn() }));
afterEach(() => vi.useRealTimers());

it('stops a replay that never ends, and grades the next file on a new thread', async () => {
  vi.useFakeTimers();
  const threads = [];
  const startThread = (onReply) => {
    const post = ({ job: { file } }) => {
      if (!file.endsWith('endless')) queueMicrotask(() => onReply({ result: { status: 'graded' } }));
    };
    threads.push({ post, terminate: vi.fn() });
    return threads.at(-1);
  };
  vi.mocked(createPool).mockImplementation((size) => new JobPool(startThread, size));
  const at = scratch({ endless: '', sound: '' });
  const grading = gradeFiles([at('endless'), at('sound')], { budgetSeconds: 10 }, 1, () => {});

  // Five times the budget, and two minutes more.
  await vi.advanceTimersByTimeAsync(169_999);
  expect(threads[0].terminate).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(threads[0].terminate).toHaveBeenCalled();
  expect(await grading).toMatchObject([
    { status: 'failed', notes: ['Not graded: its replay was stopped after 170 s'] },
    { status: 'graded' },
  ]);
  expect(threads).toHaveLength(2);
});
