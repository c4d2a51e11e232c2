import { describe, expect, it } from 'vitest';
import { withBranch } from '../../engine/history/branches.ts';
import { keptUntilUs } from '../../engine/history/past.ts';
import { labFrom, simple } from '../../engine/testing/bench.ts';
import { Runner } from '../worker/runner.ts';
import { RunRecord } from './run-record.ts';

const MS = 1_000_000_000n;
const lab = labFrom(
  simple({ host: { commandTimeoutMs: 100, retries: 0 }, workload: { rateIops: 50, outstanding: 4 } }),
);

/** A worker's runner, wired to the page's record. */
function page(start = {}, record = new RunRecord()) {
  const seen = { batches: [] };
  const runner = new Runner(1, { lab, seed: 3, ...start }, ({ batch, reason }) => {
    if (reason) throw new Error(reason);
    if (!batch) return;
    record.take(batch);
    seen.batches.push(batch);
    seen.view = { ...seen.view, ...batch.view };
    seen.digest = batch.labDigest ?? seen.digest;
    seen.latest = batch.keptUs === undefined ? (batch.samples.at(-1) ?? seen.latest) : batch.latest;
    seen.nowUs = batch.nowUs;
  });
  return {
    runner,
    record,
    seen,
    run: (ms) => runner.advance(BigInt(ms) * MS),
    seek: (ms) => runner.seek(ms * 1000, keptUntilUs(record.whole.history, ms * 1000)),
    moment: () => ({ ...record.shown, ...seen, failedIos: record.failedIos, batches: undefined }),
  };
}

/** A second with typing, an edit and failed I/Os in it; gives how it looked at each stop. */
async function eventfulRun() {
  const at = page();
  const moments = new Map();
  const stop = () => moments.set(at.seen.nowUs / 1000, at.moment());
  at.runner.apply({ do: 'console', device: 's', input: 'switchshow\n' });
  stop();
  await at.run(250);
  stop();
  await at.run(50);
  at.runner.apply({ do: 'console', device: 's', input: 'nsshow\nsleep 0.2\nswitchshow\n' });
  expect(at.runner.apply({ do: 'edit-lab', devices: { a: { serviceUs: 1e6 } } })).toBeNull();
  stop();
  await at.run(320);
  stop();
  await at.run(380);
  stop();
  return { ...at, moments };
}

describe('after a seek', () => {
  it('the page holds what it held at that moment, in any order', async () => {
    const { seek, moment, moments } = await eventfulRun();
    expect(moments.get(1000).failedIos.w).toBeGreaterThan(moments.get(620).failedIos.w);
    for (const ms of [620, 0, 300, 250, 1000, 250, 620, 1000]) {
      await seek(ms);
      expect(moment(), `${ms} ms`).toEqual(moments.get(ms));
    }
  });

  it('playing on, and past the end, doubles nothing', async () => {
    const [straight, rewound] = [await eventfulRun(), await eventfulRun()];
    await straight.run(300);
    await rewound.seek(250);
    await rewound.run(370);
    expect(rewound.moment()).toEqual(straight.moments.get(620));
    await rewound.run(680);
    expect(rewound.moment()).toEqual(straight.moment());
    expect(rewound.record.log).toEqual(straight.record.log);
  });

  it('an action drops what lay ahead, unless it is refused', async () => {
    const { seek, run, runner, record, seen } = await eventfulRun();
    await seek(250);
    expect(runner.apply({ do: 'stop-workload', workload: 'nope' })).toContain('nope');
    expect([record.endUs, record.log.length]).toEqual([1e6, 3]);
    runner.apply({ do: 'stop-workload', workload: 'w' });
    expect(seen.batches.filter(({ branched }) => branched)).toHaveLength(1);
    await run(750);
    expect(record.log.map(({ action }) => action.do)).toEqual(['console', 'stop-workload']);
    expect([record.whole.history.length, record.whole.marks.length, record.failedIos]).toEqual([10, 1, {}]);
  });

  it('only the newest of those that wait is made', async () => {
    const { seek, seen } = await eventfulRun();
    await Promise.all([seek(100), seek(900), seek(400)]);
    expect(seen.batches.filter(({ keptUs }) => keptUs !== undefined)).toMatchObject([{ nowUs: 400_000 }]);
  });

  it('inside a merged entry, its samples come back', async () => {
    const long = page();
    await long.run(1100);
    const early = long.moment();
    await long.run(120_000);
    expect(long.record.whole.history.some(({ untilUs }) => untilUs === 1_100_000)).toBe(false);
    const whole = long.moment();
    await long.seek(1100);
    const { history } = long.moment();
    const completed = (entries) => entries.reduce((sum, { total }) => sum + total.completed, 0);
    expect([history.at(-1), completed(history)]).toEqual([early.latest, completed(early.history)]);
    expect(history.slice(1).map(({ fromUs }) => fromUs)).toEqual(
      history.slice(0, -1).map(({ untilUs }) => untilUs),
    );
    await long.seek(121_100);
    expect(long.moment()).toEqual(whole);
  });
});

it('an opened run rewinds to before its resume, and comes back', async () => {
  const first = await eventfulRun();
  const opened = page({ saved: first.runner.save() }, new RunRecord(first.record.shown));
  await opened.run(300);
  const end = opened.moment();
  await opened.seek(620);
  expect(opened.moment()).toEqual(first.moments.get(620));
  await opened.run(680);
  expect(opened.moment()).toEqual(end);
});

it('a new runner takes over a rewound run from its log', async () => {
  const dead = await eventfulRun();
  await dead.seek(620);
  const heir = page({ replay: { log: dead.record.log, endUs: dead.record.endUs } }, dead.record);
  for (const ms of [620, 1000]) {
    await heir.seek(ms);
    expect(heir.moment()).toEqual(dead.moments.get(ms));
  }
});

it('undo brings the lab’s digest back, and redo takes it away again', () => {
  const { runner, seen } = page();
  const opened = seen.digest;
  const actions = [{ do: 'set-workload', workload: 'w', outstanding: 9 }, { do: 'undo' }, { do: 'redo' }];
  const digests = [opened, ...actions.map((action) => runner.apply(action) ?? seen.digest)];
  expect(digests.map((digest) => digests.indexOf(digest))).toEqual([0, 1, 0, 1]);
});

it('keeps the newest three branches, each from where it was left', async () => {
  const { history } = (await eventfulRun()).record.whole;
  const branches = [0, 1e5, 2e5, 7e5, 1e6].reduce((old, us) => withBranch(old, history, us, 'x'), []);
  expect(branches.map(({ id, history }) => [id, history.length])).toEqual([
    [2, 9],
    [3, 8],
    [4, 3],
  ]);
});
