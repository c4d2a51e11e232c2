import type { ConsoleOutput } from '../../engine/console/session.ts';
import { cutPast, extendPast, keptUntilUs, NO_PAST, type Past } from '../../engine/history/past.ts';
import { Recording } from '../../engine/history/recording.ts';
import type { Action } from '../../engine/lab/actions.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { type Checkpoint, SAMPLE_PS, Simulation } from '../../engine/runtime/simulation.ts';
import { psFromUs, usFromPs } from '../../engine/runtime/units.ts';
import type { Moment, Snapshot } from '../../engine/snapshot/snapshot.ts';

export interface TrackMark {
  checkpoint: Checkpoint;
  log: Recording['log'];
  past: Past;
}

/** A run that can go back, with all that it has reported up to the present moment. */
export class Track {
  past: Past;
  private recording: Recording;
  private eventCount: number;

  constructor(
    private readonly lab: Lab,
    private readonly seed: number,
    from?: Snapshot,
  ) {
    this.recording = new Recording(lab, { seed, saved: from?.saved });
    this.past = from ?? NO_PAST;
    this.eventCount = from?.saved.eventCount ?? 0;
    this.gather();
  }

  get simulation(): Simulation {
    return this.recording.simulation;
  }

  get endPs(): bigint {
    return this.recording.endPs;
  }

  /** Gives what the consoles printed, as does `advanceTo`. */
  apply(action: Action): ConsoleOutput[] {
    this.recording.apply(action);
    return this.gather();
  }

  advanceTo(untilPs: bigint): ConsoleOutput[] {
    const lines: ConsoleOutput[][] = [];
    this.inSamples(untilPs, () => lines.push(this.gather()));
    return lines.flat();
  }

  seek(targetPs: bigint): void {
    if (targetPs < this.simulation.nowPs) {
      const targetUs = usFromPs(targetPs);
      const keptUs = keptUntilUs(this.past.history, targetUs);
      const keptPs = keptUs === targetUs ? targetPs : psFromUs(keptUs);
      this.recording.jumpToward(keptPs);
      // The past holds all of this already.
      this.inSamples(keptPs, () => [this.simulation.takeSamples(), this.simulation.takeConsoleOutput()]);
      this.eventCount = this.simulation.eventCount;
      this.past = cutPast(this.past, keptUs, this.eventCount);
    }
    this.advanceTo(targetPs);
  }

  mark(): TrackMark {
    const { simulation, past } = this;
    return { checkpoint: simulation.checkpoint(), log: [...simulation.log], past };
  }

  restore({ checkpoint, log, past }: TrackMark): void {
    this.recording = Recording.replaying(this.lab, log, { seed: this.seed });
    this.recording.simulation = new Simulation(checkpoint);
    this.recording.endPs = this.simulation.nowPs;
    this.past = past;
    this.eventCount = this.simulation.eventCount;
  }

  moment(): Moment {
    const { history, events, marks, transcripts } = this.past;
    return {
      lab: this.lab,
      seed: this.seed,
      saved: this.simulation.save(),
      history,
      events,
      marks,
      transcripts,
    };
  }

  /** Longer steps would overflow the engine's buffers, and leave no room for checkpoints. */
  private inSamples(untilPs: bigint, afterEach: () => unknown): void {
    do {
      const nextPs = this.simulation.nowPs + SAMPLE_PS;
      this.recording.advanceTo(nextPs < untilPs ? nextPs : untilPs);
      afterEach();
    } while (this.simulation.nowPs < untilPs);
  }

  private gather(): ConsoleOutput[] {
    const { simulation } = this;
    const fresh = simulation.eventsSince(this.eventCount);
    this.eventCount = simulation.eventCount;
    const events = fresh.map((event, index) => ({ ...event, id: this.eventCount - fresh.length + index }));
    const lines = simulation.takeConsoleOutput();
    this.past = extendPast(this.past, { samples: simulation.takeSamples(), events, lines });
    return lines;
  }
}
