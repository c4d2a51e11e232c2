// A bundled lab, run and recorded as the app runs it.
import { readFileSync } from 'node:fs';
import { Recording } from '../engine/history/recording.ts';
import { readLab } from '../engine/lab/read.ts';
import { Recorder } from '../engine/snapshot/run.ts';

const PS_PER_US = 1_000_000n;
/** The worker's longest step, and how often it reports. */
const STEP_US = 10_000;
const REPORT_US = 100_000;

export const psOf = (us: number): bigint => BigInt(us) * PS_PER_US;

export class WatchedRun {
  readonly recording: Recording;
  /** Holds the history, events and transcripts that the page would. */
  readonly recorder: Recorder;

  constructor(name: string) {
    const file = new URL(`../public/labs/${name}.lab.yaml`, import.meta.url);
    this.recording = new Recording(readLab(readFileSync(file, 'utf8'), name));
    this.recorder = new Recorder(this.recording);
  }

  get nowUs(): number {
    return this.recording.simulation.nowUs;
  }

  /** Reports nothing on the way, as in a rewind. */
  travelTo(untilUs: number): void {
    while (this.nowUs < untilUs) this.recording.advanceTo(psOf(Math.min(untilUs, this.nowUs + STEP_US)));
  }

  runTo(untilUs: number): void {
    while (this.nowUs < untilUs) {
      this.travelTo(Math.min(untilUs, this.nowUs + REPORT_US));
      this.recorder.step(this.recording.simulation.nowPs);
    }
  }
}
