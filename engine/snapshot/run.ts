// Runs without a screen that end in a snapshot, or start from one.
import { extendPast, NO_PAST, type Past } from '../history/past.ts';
import { Recording } from '../history/recording.ts';
import type { Lab } from '../lab/schema.ts';
import type { RunReport } from '../runtime/figures.ts';
import { measureRun, type RunOptions } from '../runtime/run.ts';
import { type Moment, otherEngines, plainSnapshot, type Snapshot, THIS_ENGINE } from './snapshot.ts';

export interface RecordedRun {
  report: RunReport;
  /** Of the moment at which the run ended. */
  snapshot: Snapshot;
  /** Logged actions that a replay could not apply. */
  refused: Recording['refused'];
}

/** Nothing here rewinds. */
const NO_CHECKPOINTS = { spacingHops: Number.MAX_SAFE_INTEGER };

/** What a recording has reported so far, gathered as the app gathers it. */
export class Recorder {
  constructor(
    readonly recording: Recording,
    private past: Past = NO_PAST,
    private eventCount = 0,
  ) {}

  get history(): Past['history'] {
    return this.past.history;
  }

  /** Take steps of about a sample, so that the engine's own buffers do not overflow. */
  step(untilPs: bigint): void {
    this.recording.advanceTo(untilPs);
    const { simulation } = this.recording;
    const fresh = simulation.eventsSince(this.eventCount);
    this.eventCount = simulation.eventCount;
    const events = fresh.map((event, index) => ({ ...event, id: this.eventCount - fresh.length + index }));
    const news = { samples: simulation.takeSamples(), events, lines: simulation.takeConsoleOutput() };
    this.past = extendPast(this.past, news);
  }

  moment(): Moment {
    const { lab, simulation } = this.recording;
    this.step(simulation.nowPs);
    const saved = simulation.save();
    const { history, events, marks, transcripts } = this.past;
    return { lab, seed: saved.present.seed, saved, history, events, marks, transcripts };
  }
}

function record(recorder: Recorder, options: RunOptions, finish: (moment: Moment) => Snapshot): RecordedRun {
  const { simulation, refused } = recorder.recording;
  const report = measureRun(simulation, (untilPs) => recorder.step(untilPs), options);
  return { report, refused, snapshot: finish(recorder.moment()) };
}

/** Runs a lab from power-on. */
export function recordLab(lab: Lab, source: Snapshot['source'], options: RunOptions): RecordedRun {
  const recorder = new Recorder(new Recording(lab, { ...NO_CHECKPOINTS, seed: options.seed }));
  return record(recorder, options, (moment) => plainSnapshot(moment, source));
}

/** Goes on from a snapshot's moment, through a logged `resume`. */
export function resumeSnapshot(snapshot: Snapshot, options: Omit<RunOptions, 'seed'>): RecordedRun {
  const { lab, saved } = snapshot;
  const recorder = new Recorder(new Recording(lab, { ...NO_CHECKPOINTS, saved }), snapshot, saved.eventCount);
  const engines = { engine: THIS_ENGINE, earlierEngines: otherEngines(snapshot) };
  const window = { ...options, fromPs: options.fromPs ?? saved.present.atPs };
  const run = record(recorder, window, (moment) => ({ ...snapshot, ...moment, ...engines }));
  const earlier = snapshot.events.map(({ id: _id, ...event }) => event);
  return { ...run, report: { ...run.report, events: [...earlier, ...run.report.events] } };
}

/** Runs a snapshot's lab and log again from power-on. Past the snapshot's moment it runs straight on. */
export function replaySnapshot(snapshot: Snapshot, options: RunOptions): RecordedRun {
  const { lab, saved } = snapshot;
  const seed = options.seed ?? snapshot.seed;
  const recorder = new Recorder(Recording.replaying(lab, saved.log, { ...NO_CHECKPOINTS, seed }));
  return record(recorder, options, (moment) => ({
    ...snapshot,
    ...moment,
    engine: THIS_ENGINE,
    earlierEngines: [],
  }));
}
