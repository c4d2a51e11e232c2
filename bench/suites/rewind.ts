// The slowest rewind in five minutes of the vm-migration lab.
import { keptUntilUs } from '../../engine/history/past.ts';
import type { Suite } from '../finding.ts';
import { timed } from '../stopwatch.ts';
import { table } from '../table.ts';
import { psOf, WatchedRun } from '../watched-run.ts';

const RUN_US = 300e6;
const MIGRATE_US = 30e6;
const GOAL_SECONDS = 2;
/** The moments tried lie this far apart, each just before a sample. */
const GRID_US = 10_000;
const PARTS = 10;

interface Rewind {
  toUs: number;
  /** From the checkpoint that it starts at. */
  replayUs: number;
}

/** The longest replay in each part of the run, since some parts are busier than others. */
function longestRewinds({ recording, recorder }: WatchedRun): Rewind[] {
  const startsUs = recording.checkpointTimesPs.map((ps) => Number(ps) / 1e6);
  const longest: Rewind[] = [];
  for (let toUs = GRID_US - 1; toUs < RUN_US; toUs += GRID_US) {
    const keptUs = keptUntilUs(recorder.history, toUs);
    const replayUs = toUs - (startsUs.findLast((startUs) => startUs <= keptUs) ?? 0);
    const part = Math.floor((toUs / RUN_US) * PARTS);
    if (replayUs > (longest[part]?.replayUs ?? -1)) longest[part] = { toUs, replayUs };
  }
  return longest;
}

function rewindSeconds(run: WatchedRun, { toUs }: Rewind): number {
  const { recording, recorder } = run;
  return timed(() => {
    recording.jumpToward(psOf(keptUntilUs(recorder.history, toUs)));
    run.travelTo(toUs);
    recording.simulation.view();
  }).cpuSeconds;
}

export const measure: Suite = async () => {
  const run = new WatchedRun('vm-migration');
  const { recording } = run;
  const { cpuSeconds } = timed(() => {
    run.runTo(MIGRATE_US);
    recording.apply({ do: 'migrate-vm', vm: 'VM21', to: 'NVMe200' });
    run.runTo(RUN_US);
  });
  const kept = `${recording.checkpointTimesPs.length} checkpoints in ${(recording.checkpointBytes / 2 ** 20).toFixed(0)} MiB`;
  // Latest first, so that each is a jump back.
  const rewinds = longestRewinds(run)
    .reverse()
    .map((rewind) => ({ ...rewind, seconds: rewindSeconds(run, rewind) }))
    .reverse();
  const worst = Math.max(...rewinds.map(({ seconds }) => seconds));
  const rows = rewinds.map(({ toUs, replayUs, seconds }) =>
    [toUs / 1e6, replayUs / 1e6, seconds].map((each) => each.toFixed(2)),
  );
  return {
    details: `The run took ${cpuSeconds.toFixed(0)} CPU seconds, and kept ${kept}.\n\n${table([['Rewind to, s', 'Replayed, s', 'CPU, s'], ...rows])}`,
    findings: [
      {
        measure: 'Slowest rewind in a 5-minute `vm-migration` run',
        result: `${worst.toFixed(2)} s`,
        goal: `${GOAL_SECONDS} s`,
        met: worst <= GOAL_SECONDS,
      },
    ],
  };
};
