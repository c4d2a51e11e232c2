import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'fabric-lab/playwright';
import { Recording } from '../engine/history/recording.ts';
import { readSnapshot } from '../engine/snapshot/read.ts';
import { Monkey } from './monkey.ts';

const SEED = Number(process.env.MONKEY_SEED ?? 1);
const MOVES = Number(process.env.MONKEY_MOVES ?? 10);
const LABS = readdirSync(new URL('../public/labs', import.meta.url)).map(
  (file) => file.split('.')[0] as string,
);
const GROUPS = 2;
/** The monkey may have left the lab playing at full speed. */
const MOST_AUDITED_HOPS = 50_000 * MOVES;

/** Plays the page's log again on the build with assertions, and checks the engine's books. */
function audit(file: string) {
  const { lab, seed, saved } = readSnapshot(readFileSync(file), file);
  const recording = Recording.replaying(lab, saved.log, { seed, assertions: true });
  const { simulation } = recording;
  while (simulation.nowPs <= saved.present.atPs && simulation.counts.frameHops < MOST_AUDITED_HOPS)
    recording.advanceTo(simulation.nowPs + 5_000_000_000n);
  const { unbalancedLanes, workloads } = simulation.audit();
  const lostIos = Object.values(workloads).filter(
    (each) => each.completed + each.failed + each.inFlight !== each.issued,
  );
  expect([recording.refused, unbalancedLanes, lostIos]).toEqual([[], 0, []]);
}

test.describe.configure({ mode: 'parallel' });

for (let group = 0; group < GROUPS; group++) {
  test(`a monkey breaks nothing in the bundled labs, part ${group + 1}`, async ({ lab, shell }, info) => {
    test.skip(shell === 'electron', 'It would open native dialogs');
    const monkey = new Monkey(lab);
    for (const [index, name] of LABS.entries()) {
      if (index % GROUPS !== group) continue;
      try {
        await monkey.play(name, SEED * 100 + index, MOVES);
        await lab.snapshot(info.outputPath('monkey.labsnap'));
        audit(info.outputPath('monkey.labsnap'));
      } catch (error) {
        const replay = `MONKEY_SEED=${SEED} MONKEY_MOVES=${MOVES}`;
        throw new Error(`${replay} failed in ${name}, after\n${monkey.done.slice(-12).join('\n')}`, {
          cause: error,
        });
      }
    }
  });
}
