// A seeded monkey without a screen. It acts, waits and rewinds at random, and checks the engine's books as it goes.

import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { healthReport } from '../explain/health/report.ts';
import { explainReach, explainSlow } from '../explain/index.ts';
import { exhibitOf } from '../export/exhibit.ts';
import { reportHtml } from '../export/report/report.ts';
import { writePcapng } from '../frames/pcapng.ts';
import { Tap } from '../frames/tap.ts';
import { Recording } from '../history/recording.ts';
import { durationPs } from '../lab/fields.ts';
import { InputError } from '../lab/problems.ts';
import { readLab } from '../lab/read.ts';
import { writeLab } from '../lab/write.ts';
import { Simulation } from '../runtime/simulation.ts';
import { readSnapshot } from '../snapshot/read.ts';
import { Recorder } from '../snapshot/run.ts';
import { plainSnapshot } from '../snapshot/snapshot.ts';
import { writeSnapshot } from '../snapshot/write.ts';
import { bundledLab } from './bench.ts';
import { dice } from './dice.ts';
import { randomMove } from './monkey-moves.ts';
import { seek } from './rewinding.ts';

export const BUNDLED = readdirSync(new URL('../../public/labs', import.meta.url)).map(
  (file) => file.split('.')[0],
);

const WAITS = ['0ns', '0ns', '1ns', '150us', '2.3ms', '11ms', '60ms', '250ms', '1200ms'].map(durationPs);
const STRIDE_PS = durationPs('2ms');
/** A wait is cut short after this much traffic, so that a busy lab costs no more than a quiet one. */
const MOST_HOPS_A_WAIT = 30_000;

function wait(recording, spanPs) {
  const { simulation } = recording;
  const [untilPs, mostHops] = [simulation.nowPs + spanPs, simulation.counts.frameHops + MOST_HOPS_A_WAIT];
  while (simulation.nowPs < untilPs && simulation.counts.frameHops < mostHops) {
    const leftPs = untilPs - simulation.nowPs;
    recording.advanceTo(leftPs > STRIDE_PS ? simulation.nowPs + STRIDE_PS : untilPs);
  }
}

function unsoundFigure(value, path = '') {
  if (typeof value === 'number')
    return Number.isFinite(value) && value > -1e-6 ? undefined : `${path} is ${value}`;
  for (const key in typeof value === 'object' ? value : {}) {
    const found = unsoundFigure(value[key], `${path}.${key}`);
    if (found) return found;
  }
}

function checkBooks(simulation) {
  const { unbalancedLanes, workloads } = simulation.audit();
  expect(unbalancedLanes, 'lanes whose credits do not add up').toBe(0);
  for (const [name, { issued, completed, failed, inFlight }] of Object.entries(workloads))
    expect(completed + failed + inFlight, `the I/Os of ${name}`).toBe(issued);
  expect(unsoundFigure(simulation.takeSamples())).toBeUndefined();
  for (const { text } of simulation.takeConsoleOutput())
    expect(text).not.toMatch(/\[object Object\]|\[native code\]/);
}

/** What the panels would ask for. */
function look(simulation, { pick }) {
  const { lab, workloads } = simulation.view();
  const [workload, volume] = [workloads, lab.volumes].map((table) => pick(Object.keys(table)));
  simulation.inspect((world) => {
    const { lastSample, devices } = world.state;
    const host = pick([...devices.values()].filter(({ kind }) => kind === 'host'));
    const said = [
      healthReport(world, lastSample),
      host && volume && explainReach(world, host.name, volume),
      workload && lastSample && explainSlow(world, workload, lastSample),
    ];
    expect(JSON.stringify(said)).not.toMatch(/\bNaN\b|\bInfinity\b|\[object Object\]/);
  });
}

/** Reads what the last tap has caught, and puts a new one on some link. */
function retap(simulation, last, { pick }) {
  if (last) writePcapng(last.frames(0));
  last?.stop();
  const port = pick(simulation.view().lab.links)?.ends[0];
  const tap = port && new Tap({ ports: [port], limit: 50, keep: pick(['first', 'last']) });
  tap?.start(simulation);
  return tap;
}

/** The lab can be saved and opened, and so can a snapshot; and the log gives the very same run again. */
function checkKeeping(lab, recording) {
  const { simulation } = recording;
  const saved = simulation.labToSave();
  expect(readLab(writeLab(saved), 'saved.lab.yaml')).toEqual(saved);
  const bytes = writeSnapshot(plainSnapshot(new Recorder(recording).moment(), { fileName: 'a', text: '' }));
  const snapshot = readSnapshot(bytes, 'saved.labsnap');
  const opened = new Simulation(snapshot.saved, { assertions: true });
  expect(reportHtml(exhibitOf(snapshot, opened.view()), { date: '' })).not.toMatch(/[\s"(,>]NaN[\s")%,<]/);
  opened.advanceTo(opened.nowPs + STRIDE_PS);
  checkBooks(opened);
  // Without assertions, as the app runs it.
  const again = Recording.replaying(lab, simulation.log);
  again.advanceTo(simulation.nowPs);
  const outcome = (each) => [each.counts, each.eventCount, each.measured(), each.view().lab];
  expect(outcome(again.simulation)).toEqual(outcome(simulation));
}

/** Slow workloads leave time for timeouts and failovers to come. */
function slowed(lab) {
  const slow = (workload) =>
    workload.transaction ? { ...workload, outstanding: 1 } : { ...workload, rateIops: 40 };
  const workloads = Object.entries(lab.workloads).map(([name, workload]) => [name, slow(workload)]);
  const lan = Object.entries(lab.lan).map(([name, stream]) => [name, { ...stream, mbPerSec: 1 }]);
  return { ...lab, workloads: Object.fromEntries(workloads), lan: Object.fromEntries(lan) };
}

/** Gives the number of actions that were taken. Fails with the seed and the last of them. */
export function runMonkey(labName, seed, moves) {
  const random = dice(seed * 100 + BUNDLED.indexOf(labName));
  const lab = random.chance(0.8) ? slowed(bundledLab(labName)) : bundledLab(labName);
  const recording = new Recording(lab, { assertions: true, spacingHops: 100_000 });
  const done = [];
  let tapped = null;
  try {
    wait(recording, random.pick(WAITS));
    for (let move = 0; move < moves; move++) {
      const before = recording.simulation.inspect(({ state }) => state.lab);
      try {
        const action = randomMove(recording.simulation, random);
        done.push(`${recording.simulation.nowUs} µs ${JSON.stringify(action).slice(0, 300)}`);
        recording.apply(action);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        done.push(`  refused: ${error.message.slice(0, 80)}`);
        expect(
          recording.simulation.inspect(({ state }) => state.lab),
          'a refusal changes nothing',
        ).toBe(before);
      }
      wait(recording, random.pick(WAITS));
      if (random.chance(0.04)) seek(recording, (recording.endPs * BigInt(random.int(50, 100))) / 100n);
      if (random.chance(0.1)) tapped = retap(recording.simulation, tapped, random);
      if (random.chance(0.25)) look(recording.simulation, random);
      checkBooks(recording.simulation);
    }
    checkKeeping(lab, recording);
    return recording.log.length;
  } catch (error) {
    const replay = `runMonkey('${labName}', ${seed}, ${moves})`;
    error.message = `${replay} failed after\n${done.slice(-Number(process.env.MONKEY_TAIL ?? 8)).join('\n')}\n${error.message}`;
    throw error;
  }
}
