import { basename } from 'node:path';
import type { Action } from '../../engine/lab/actions.ts';
import { refuse } from '../../engine/lab/problems.ts';
import { writeLab } from '../../engine/lab/write.ts';
import type { Figures, LabEvent } from '../../engine/runtime/figures.ts';
import { spanPs } from '../../engine/runtime/span.ts';
import { usFromPs } from '../../engine/runtime/units.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import { otherEngines, plainSnapshot, type Snapshot, THIS_ENGINE } from '../../engine/snapshot/snapshot.ts';
import { writeSnapshot } from '../../engine/snapshot/write.ts';
import type { LoadedLab } from '../files/lab-files.ts';
import { typeAndWait } from './console.ts';
import { readSource } from './read-source.ts';
import { saveFile } from './save-file.ts';
import { checkSeed, type LabSource, type OpenOptions } from './source.ts';
import { Track, type TrackMark } from './track.ts';
import { stepsUntil, type UntilOptions } from './until.ts';

/** A moment that the run which gave it can return to. It lives in memory; a snapshot is the one for files. */
export interface Checkpoint {
  readonly atUs: number;
}

/** A running lab. Spans and times are written as in a lab file: "500ms", "2s". Bad input throws an `InputError`. */
export interface LabRun {
  /** Simulates a span. */
  advance(span: string): void;
  /** Advances, and gives the exact figures of that span. */
  measure(span: string): Figures;
  /** Advances in steps until the test passes. Throws if it has not `within` the time allowed. */
  advanceUntil(test: (view: LabView) => boolean, options?: UntilOptions): void;
  /** Applies an action now. One that is refused changes nothing. */
  send(action: Action): void;
  /** Types the lines at a device, simulates until its console is idle or asks, and gives what it printed. */
  console(device: string, input: string): string;
  view(): LabView;
  /** The latest 5,000, oldest first. */
  events(): LabEvent[];
  nowUs(): number;
  /** Goes to a moment of the run so far. Advancing then repeats the actions that followed; a new action drops them. */
  rewind(time: string): void;
  checkpoint(): Checkpoint;
  /** Returns to a checkpoint, and forgets all that was done after it. Each may be used many times. */
  restore(checkpoint: Checkpoint): void;
  /** Writes the run, up to this moment, to a snapshot file. */
  snapshot(path: string): Promise<void>;
  /** Writes the lab, with the changes made to it, to a lab file. */
  saveAs(path: string): Promise<void>;
}

function snapshotOf(track: Track, loaded: LoadedLab): Snapshot {
  const { snapshot: opened } = loaded;
  if (!opened) return plainSnapshot(track.moment(), { fileName: basename(loaded.file), text: loaded.text });
  return { ...opened, ...track.moment(), engine: THIS_ENGINE, earlierEngines: otherEngines(opened) };
}

/** What it gives out is copied, and what it takes in too, so that no script can reach into the simulation. */
function runOf(track: Track, loaded: LoadedLab): LabRun {
  const marks = new WeakMap<Checkpoint, TrackMark>();
  const advance = (span: string): void => void track.advanceTo(track.simulation.nowPs + spanPs(span));
  const view = (): LabView => structuredClone(track.simulation.view());
  return {
    advance,
    measure(span) {
      track.simulation.startMeasuring();
      advance(span);
      return track.simulation.measured();
    },
    advanceUntil(test, options = {}) {
      const steps = stepsUntil(test, options);
      while (!test(view())) advance(steps.next().value);
    },
    send: (action) => void track.apply(structuredClone(action)),
    console: (device, input) => typeAndWait(track, device, input),
    view,
    events: () => structuredClone(track.past.events.map(({ id: _id, ...event }) => event)),
    nowUs: () => track.simulation.nowUs,
    rewind(time) {
      const atPs = spanPs(time);
      if (atPs > track.endPs)
        refuse(`the run has not reached ${time}; it ends at ${usFromPs(track.endPs) / 1e6} s`);
      track.seek(atPs);
    },
    checkpoint() {
      const checkpoint = Object.freeze({ atUs: track.simulation.nowUs });
      marks.set(checkpoint, track.mark());
      return checkpoint;
    },
    restore: (checkpoint) =>
      track.restore(marks.get(checkpoint) ?? refuse('that is no checkpoint of this run')),
    snapshot: async (path) => saveFile(path, writeSnapshot(snapshotOf(track, loaded))),
    saveAs: async (path) => saveFile(path, writeLab(track.simulation.labToSave(), loaded.text)),
  };
}

/** Opens a lab at power-on, or a snapshot at its time. */
export function openLab(source: LabSource, { seed }: OpenOptions = {}): LabRun {
  checkSeed(seed);
  const loaded = readSource(source);
  const { lab, snapshot } = loaded;
  if (snapshot && seed !== undefined) refuse('a snapshot goes on with its own seed');
  return runOf(new Track(snapshot?.lab ?? lab, seed ?? lab.seed, snapshot), loaded);
}
