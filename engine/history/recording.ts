// A run that can be rewound: its action log, and checkpoints spaced by the work between them.

import type { Action } from '../lab/actions.ts';
import { InputError } from '../lab/problems.ts';
import type { Lab } from '../lab/schema.ts';
import { SAMPLE_PS, type SavedRun, Simulation, type SimulationOptions } from '../runtime/simulation.ts';
import type { LoggedAction } from '../runtime/state.ts';
import { type Mark, type MarkOptions, Marks } from './marks.ts';

export interface RecordingOptions extends SimulationOptions, MarkOptions {
  /** Goes on from this run of the lab, in place of power-on. */
  saved?: SavedRun;
}

/** Other work, in the frame hops that take as long. */
const HOPS_PER_POLLED_PORT = 100;
const HOPS_PER_ACTION = 20_000;

export class Recording {
  /** Replaced by `jumpToward`. Read from it freely, but move it and act on it only through the recording. */
  simulation: Simulation;
  /** The furthest that this branch has run. */
  endPs: bigint;
  /** Logged actions that this engine refused on replay, which only a log from elsewhere can hold. */
  readonly refused: { entry: LoggedAction; reason: string }[] = [];
  private entries: LoggedAction[];
  private readonly marks: Marks;
  private work = 0;

  constructor(
    readonly lab: Lab,
    private readonly options: RecordingOptions = {},
  ) {
    this.simulation = new Simulation(options.saved ?? lab, options);
    this.entries = [...this.simulation.log];
    this.endPs = this.simulation.nowPs;
    this.marks = new Marks(this.endPs, options);
    // What came before a saved run is at least a checkpoint's worth.
    if (!options.saved) return;
    this.work = this.marks.spacingHops(this.simulation);
    this.marks.take(this.simulation, this.work);
  }

  /** Replays a log as the clock reaches each entry: from power-on, or from a saved run that the log goes on from. */
  static replaying(lab: Lab, log: readonly LoggedAction[], options: RecordingOptions = {}): Recording {
    const recording = new Recording(lab, options);
    recording.entries = [...log];
    recording.endPs = log.at(-1)?.atPs ?? 0n;
    return recording;
  }

  /** The whole branch's actions, those still ahead too. */
  get log(): readonly LoggedAction[] {
    return this.entries;
  }

  get checkpointBytes(): number {
    return this.marks.bytes;
  }

  get checkpointTimesPs(): bigint[] {
    return this.marks.timesPs;
  }

  /** Acting now would start a branch. */
  get isRewound(): boolean {
    return this.simulation.nowPs < this.endPs || this.simulation.log.length < this.entries.length;
  }

  /** Runs on, doing again whatever was done on the way. Checkpoints fall between calls, so take short steps. */
  advanceTo(untilPs: bigint): void {
    for (;;) {
      const index = this.simulation.log.length;
      const entry = this.entries[index];
      if (!entry || entry.atPs > untilPs) break;
      this.run(entry.atPs);
      try {
        this.simulation.apply(entry.action);
        this.work += HOPS_PER_ACTION;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.entries.splice(index, 1);
        this.refused.push({ entry, reason: error.message });
      }
    }
    this.run(untilPs);
  }

  /** Applies an action now. In the past, that drops what came after; a refused action drops nothing. */
  apply(action: Action): void {
    const { simulation } = this;
    simulation.apply(action);
    this.work += HOPS_PER_ACTION;
    this.entries.length = simulation.log.length - 1;
    this.entries.push(...simulation.log.slice(-1));
    this.endPs = simulation.nowPs;
    this.marks.dropFrom(simulation.nowPs);
  }

  /**
   * Moves to the best place from which `advanceTo` can reach a moment. A checkpoint holds all that happened up to
   * and at its time, and the rest will be reported again; from power-on, everything will.
   */
  jumpToward(targetPs: bigint): 'stayed' | 'checkpoint' | 'power-on' {
    const { nowPs } = this.simulation;
    const mark = this.marks.before(targetPs);
    if (targetPs >= nowPs && (!mark || mark.atPs <= nowPs)) return 'stayed';
    // Going back to the end should cost nothing.
    if (!this.isRewound) this.marks.take(this.simulation, this.work);
    const watcher = this.simulation.inspect((world) => world.watcher);
    this.simulation = this.scratchBefore(targetPs);
    this.simulation.inspect((world) => watcher?.enter(world));
    this.work = mark?.work ?? 0;
    return mark ? 'checkpoint' : 'power-on';
  }

  /** The last checkpoint that is no later than a moment. */
  markBefore(atPs: bigint): Mark | undefined {
    return this.marks.before(atPs);
  }

  /** Takes in a checkpoint that another recording of this same run has made. */
  adopt(mark: Mark): void {
    this.marks.dropFrom(mark.atPs);
    this.marks.add(mark);
  }

  /** A simulation of its own, at the last checkpoint that is no later than the moment, or else at power-on. */
  scratchBefore(targetPs: bigint): Simulation {
    const mark = this.marks.before(targetPs);
    const seed = this.options.saved?.present.seed ?? this.options.seed;
    return new Simulation(mark?.checkpoint ?? this.lab, { ...this.options, seed });
  }

  private run(untilPs: bigint): void {
    const { simulation } = this;
    const { nowPs } = simulation;
    if (untilPs <= nowPs) return;
    // Just before the clock moves, so that every action of this instant is in it.
    if (this.marks.isDue(simulation, this.work)) this.marks.take(simulation, this.work);
    const hopsBefore = simulation.counts.frameHops;
    simulation.advanceTo(untilPs);
    const polls = Number(untilPs / SAMPLE_PS - nowPs / SAMPLE_PS);
    const ports = simulation.inspect(({ state }) => state.ports.size);
    this.work += simulation.counts.frameHops - hopsBefore + polls * ports * HOPS_PER_POLLED_PORT;
    if (untilPs > this.endPs) this.endPs = untilPs;
  }
}
