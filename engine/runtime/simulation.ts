import { zoningEntries } from '../fabric/zoning.ts';
import type { Action } from '../lab/actions.ts';
import { parseAction } from '../lab/check-action.ts';
import { refuse } from '../lab/problems.ts';
import type { Lab } from '../lab/schema.ts';
import { migrationChecks } from '../storage/migration-checks.ts';
import { advance } from './advance.ts';
import { type Audit, audit } from './audit.ts';
import { buildView } from './build-view.ts';
import { Core } from './core.ts';
import type { Figures, LabEvent } from './figures.ts';
import { readMeter } from './meters.ts';
import { perform } from './perform.ts';
import { initialState, type State } from './state.ts';
import { powerOn } from './sync.ts';
import type { LabView, MigrationCheck } from './view.ts';
import { World } from './world.ts';

export { SAMPLE_PS } from './poll.ts';

export interface SimulationOptions {
  /** In place of the lab's own. */
  seed?: number;
  /** Use the build with assertions and bounds checks. It is slower, and gives the same results. */
  assertions?: boolean;
}

/** A simulation at one moment. It is good only for the engine build that made it. */
export interface Checkpoint {
  readonly assertions: boolean;
  readonly memory: Uint8Array;
  readonly state: State;
}

/** A running lab. What it does depends only on the lab, the seed, and the actions with their times. */
export class Simulation {
  private readonly world: World;

  /** Powers a lab on at time 0, or continues from a checkpoint. */
  constructor(from: Lab | Checkpoint, options: SimulationOptions = {}) {
    if ('memory' in from) {
      this.world = new World(new Core(from.assertions), structuredClone(from.state));
      this.world.core.load(from.memory);
      return;
    }
    this.world = new World(
      new Core(options.assertions ?? false),
      initialState(from, options.seed ?? from.seed),
    );
    powerOn(this.world);
    advance(this.world, 0n);
  }

  static restore(checkpoint: Checkpoint): Simulation {
    return new Simulation(checkpoint);
  }

  get nowPs(): bigint {
    return this.world.nowPs;
  }

  get nowUs(): number {
    return this.world.nowUs;
  }

  advanceTo(untilPs: bigint): void {
    if (untilPs < this.nowPs) refuse('simulated time cannot run backwards');
    advance(this.world, untilPs);
  }

  /** Applies an action now. If it is refused, this throws an `InputError` and nothing changes. */
  apply(action: Action): void {
    perform(this.world, action, true);
    advance(this.world, this.nowPs);
  }

  /** Rises whenever `view()` would differ. */
  get revision(): number {
    return this.world.state.revision;
  }

  view(): LabView {
    return buildView(this.world);
  }

  /** The samples finished since the last call. */
  takeSamples(): Figures[] {
    return this.world.state.samples.splice(0);
  }

  get eventCount(): number {
    return this.world.state.droppedEvents + this.world.state.events.length;
  }

  eventsSince(count: number): LabEvent[] {
    return this.world.state.events.slice(Math.max(0, count - this.world.state.droppedEvents));
  }

  startMeasuring(): void {
    readMeter(this.world, this.world.state.meters.window, true);
  }

  /** Exact figures from `startMeasuring`, or from time 0, until now. */
  measured(): Figures {
    return readMeter(this.world, this.world.state.meters.window, false);
  }

  checkMigration(vm: string, to: string): MigrationCheck[] {
    parseAction(this.world.state.lab, { do: 'migrate-vm', vm, to });
    return migrationChecks(this.world, vm, to);
  }

  /** The lab as it was opened, with the user's changes. The timeline's are left for it to make again. */
  labToSave(): Lab {
    const { authored, zoningEdited } = this.world.state;
    return zoningEdited ? { ...authored, zones: {}, zoning: zoningEntries(this.world) } : authored;
  }

  get counts(): { frameHops: number; ios: number } {
    const { call } = this.world.core;
    return { frameHops: call.frameHops(), ios: call.finishedIos() };
  }

  /** Counts credits and I/Os afresh, for checks of conservation. Slow. */
  audit(): Audit {
    return audit(this.world);
  }

  checkpoint(): Checkpoint {
    const { core, state } = this.world;
    return {
      assertions: core.assertions,
      memory: core.save(),
      state: structuredClone({ ...state, samples: [] }),
    };
  }
}
