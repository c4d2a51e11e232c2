import type { Place } from '../console/dialect.ts';
import { dialectOf } from '../console/dialects.ts';
import { type Completion, completeLine, describeNext } from '../console/parsing/completion.ts';
import {
  type ConsoleOutput,
  type ConsoleState,
  consoleState,
  placeToLook,
  printable,
} from '../console/session.ts';
import { withLiveZoning } from '../fabric/zoning-edits.ts';
import type { Action } from '../lab/actions.ts';
import { parseAction } from '../lab/check-action.ts';
import { refuse } from '../lab/problems.ts';
import type { Lab } from '../lab/schema.ts';
import { migrationChecks } from '../storage/migration-checks.ts';
import { withDraftMarked } from '../story/check.ts';
import { withExerciseMarked } from '../training/check-exercise.ts';
import { presentAtStep } from '../training/jump.ts';
import { beginLesson, beginStep } from '../training/lesson.ts';
import { advance } from './advance.ts';
import { type Audit, audit } from './audit.ts';
import { buildView, wiringOf } from './build-view.ts';
import { Core } from './core.ts';
import { describeAction } from './describe-action.ts';
import type { Figures, LabEvent } from './figures.ts';
import { initialState } from './initial-state.ts';
import { readMeter } from './meters.ts';
import { perform } from './perform.ts';
import { type Present, presentOf, resumedWorld } from './resume.ts';
import type { LoggedAction, State } from './state.ts';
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

/** Going on from it is the same as applying `resume` at that moment. */
export interface SavedRun {
  present: Present;
  log: LoggedAction[];
  eventCount: number;
}

/** What is only ever replaced or added to is shared, which keeps a checkpoint small however long the run. */
function copyOf(state: State): State {
  const { lab, authored, synced, lastSample, events, log, undo, redo, ...changing } = state;
  const steps = (stack: State['undo']): State['undo'] => stack.map((step) => ({ ...step }));
  const shared = {
    lab,
    authored,
    synced,
    lastSample,
    events: [...events],
    log: [...log],
    undo: steps(undo),
    redo: steps(redo),
  };
  return { ...structuredClone(changing), ...shared };
}

/** A running lab. What it does depends only on the lab, the seed, and the actions with their times. */
export class Simulation {
  private world: World;

  /** Powers a lab on at time 0, or continues from a checkpoint or a saved run. */
  constructor(from: Lab | Checkpoint | SavedRun, options: SimulationOptions = {}) {
    if ('present' in from) {
      const { atPs } = from.present;
      this.world = resumedWorld(from.present, options.assertions ?? false);
      this.carryOver({
        log: [...from.log, { atPs, action: { do: 'resume' } }],
        droppedEvents: from.eventCount,
        events: [],
      });
      advance(this.world, atPs);
      return;
    }
    if ('memory' in from) {
      this.world = new World(new Core(from.assertions), copyOf(from.state));
      this.world.core.load(from.memory);
      this.world.core.call.removeTaps();
      return;
    }
    this.world = new World(
      new Core(options.assertions ?? false),
      initialState(from, options.seed ?? from.seed),
    );
    powerOn(this.world);
    beginLesson(this.world);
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
    const { state } = this.world;
    const checked = perform(this.world, action, { byUser: true });
    const present =
      checked.do === 'go-to-step'
        ? presentAtStep(this.world, checked.step - 1)
        : checked.do === 'resume'
          ? presentOf(this.world)
          : undefined;
    state.log.push({ atPs: this.nowPs, action: checked });
    if (present) {
      const { watcher } = this.world;
      this.world = resumedWorld(present, this.world.core.assertions, describeAction(checked)[1]);
      watcher?.enter(this.world);
      const { log, droppedEvents, events, samples, consoleOutput, edits } = state;
      this.carryOver({ log, droppedEvents, events, samples, consoleOutput, edits });
      this.world.state.revision += state.revision;
      if (checked.do === 'go-to-step') beginStep(this.world, checked.step - 1);
    }
    advance(this.world, this.nowPs);
  }

  private carryOver(past: Pick<State, 'events'> & Partial<State>): void {
    const { state } = this.world;
    Object.assign(state, past, { events: [...past.events, ...state.events] });
  }

  /** What a later engine needs to go on from this moment. */
  save(): SavedRun {
    return { present: presentOf(this.world), log: [...this.log], eventCount: this.eventCount };
  }

  /** For code that explains or judges the state. It must change nothing. */
  inspect<Result>(look: (world: World) => Result): Result {
    return look(this.world);
  }

  /** Every action that `apply` has taken, oldest first. With the lab and the seed, it gives this very run again. */
  get log(): readonly LoggedAction[] {
    return this.world.state.log;
  }

  /** Rises with each of the user's changes, but not with a command that only looks. */
  get editCount(): number {
    return this.world.state.edits;
  }

  /** Types lines at a device's console. Ctrl+C is \x03. */
  typeInto(device: string, input: string): void {
    this.apply({ do: 'console', device, input });
  }

  consoleState(device: string): ConsoleState {
    return consoleState(this.world, this.consoleAt(device).device.name);
  }

  /** What the consoles have printed since the last call. */
  takeConsoleOutput(): ConsoleOutput[] {
    return this.world.state.consoleOutput.splice(0);
  }

  complete(device: string, line: string): Completion {
    const place = this.consoleAt(device);
    return completeLine(dialectOf(place.device), place, line);
  }

  describeNext(device: string, line: string): string[] {
    const place = this.consoleAt(device);
    return describeNext(dialectOf(place.device), place, line).map(printable);
  }

  private consoleAt(device: string): Place {
    if (!this.world.state.devices.has(device))
      parseAction(this.world.state.lab, { do: 'console', device, input: '' });
    return placeToLook(this.world, device);
  }

  /** Rises whenever `view()` would differ. */
  get revision(): number {
    return this.world.state.revision;
  }

  view(): LabView {
    return buildView(this.world);
  }

  /** For one who asks at each new `revision`: parts that cannot have changed are the very objects given before. */
  revisedView(): LabView {
    this.world.wiring ??= wiringOf(this.world);
    return buildView(this.world, this.world.wiring);
  }

  /** The samples finished since the last call. */
  takeSamples(): Figures[] {
    return this.world.state.samples.splice(0);
  }

  get eventCount(): number {
    return this.world.state.droppedEvents + this.world.state.events.length;
  }

  eventsSince(count: number): LabEvent[] {
    const { events, droppedEvents } = this.world.state;
    return events.slice(Math.max(0, count - droppedEvents)).map(({ fact: _, ...event }) => event);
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
    return withExerciseMarked(withDraftMarked(withLiveZoning(this.world, this.world.state.authored)));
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
      state: copyOf({ ...state, samples: [], consoleOutput: [] }),
    };
  }
}
