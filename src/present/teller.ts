// Tells a story on the side run. Whatever the presenter does, each step starts from the true end of the last.

import { runSweep } from '../../engine/analysis/sweep/sweep.ts';
import { Cancelled, type JobPool } from '../../engine/jobs/job-pool.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { labUnderStory, playStep } from '../../engine/story/play.ts';
import type { Step } from '../../engine/story/schema.ts';
import { planStudy } from '../../engine/story/study.ts';
import { liveLab } from '../state/engine.ts';
import { sentence } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { createPool } from '../studies/pool.ts';
import { asideLog, pauseAside, STAGE, seekAside, startAside } from './aside.ts';
import { pointAt, setScene } from './scene-setting.ts';
import { type Phase, usePresent } from './state.ts';

const ONE_US_PS = 1_000_000n;
const POLL_MS = 20;

const rest = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, POLL_MS));
const reasonOf = (error: unknown): string => sentence(error instanceof Error ? error.message : String(error));

export class Teller {
  /** Where each step ended, for those that ran as written. */
  private ends: { atUs: number; logLength: number }[] = [];
  private wanted = 0;
  /** Rises with each move, so that a move to the step on show starts it again. */
  private moves = 0;
  private hurried = false;
  private held = false;
  /** Whether a held step waits at one of its moments, and whether it may go on to the next. */
  private parked = false;
  private nudged = false;
  private ended = false;
  private work: Promise<void> = Promise.resolve();
  private pool: JobPool | undefined;
  private readonly studies = new Map<number, Promise<void>>();

  constructor(
    private readonly lab: Lab,
    private readonly seed: number,
    private readonly steps: Step[],
  ) {}

  /** Resolves once that step has ended, or another move has taken over. */
  goTo(index: number, { hurried = false, held = false } = {}): Promise<void> {
    const move = ++this.moves;
    [this.wanted, this.hurried, this.held] = [index, hurried, held];
    [this.parked, this.nudged] = [false, false];
    usePresent.setState({ index, phase: 'catching-up', share: 0, problem: null, offScript: false });
    this.work = this.work.then(() => this.reach(move));
    return this.work;
  }

  /** Runs the rest of the step at full speed, and waits for every study that has begun. */
  async finish(): Promise<void> {
    [this.hurried, this.held] = [true, false];
    await this.work;
    await Promise.all(this.studies.values());
  }

  /** The step is held, and nothing on screen will change until it is nudged or let go. */
  get isStill(): boolean {
    return this.parked && this.held;
  }

  /** Lets a held step run one more sample. */
  nudge(): void {
    [this.parked, this.nudged] = [false, true];
    if (!this.held) this.toggleHold();
  }

  toggleHold(): void {
    this.held = !this.held;
    this.show(this.held ? 'held' : 'running');
  }

  end(): void {
    this.ended = true;
    this.pool?.cancel();
  }

  private show(phase: Phase): void {
    usePresent.setState({ phase });
    useLive.setState({ playing: phase === 'running' });
  }

  private async reach(move: number): Promise<void> {
    const isCurrent = (): boolean => move === this.moves && !this.ended;
    try {
      while (isCurrent()) {
        const index = Math.min(this.wanted, this.ends.length);
        await this.goToStart(index);
        if (!this.ended) await this.run(index, move);
        if (index === this.wanted) break;
      }
      if (isCurrent()) this.show('ended');
    } catch (error) {
      if (!isCurrent()) return;
      usePresent.setState({ problem: reasonOf(error) });
      this.show('ended');
    }
  }

  private async goToStart(index: number): Promise<void> {
    this.ends.length = index;
    usePresent.setState(({ moments }) => ({ moments: moments.slice(0, index) }));
    const end = this.ends[index - 1];
    if (!end) return startAside(labUnderStory(this.lab), this.seed);
    await pauseAside();
    const { length } = await asideLog();
    if (length === end.logLength && useLive.getState().nowUs === end.atUs) return;
    // A seek takes in the actions of its own instant, so it stops just short. An empty edit there drops the future.
    await seekAside(end.atUs - 1);
    await STAGE.apply({ do: 'edit-lab', label: `Return to step ${index + 1}` });
    await STAGE.advance(ONE_US_PS);
  }

  private async run(index: number, move: number): Promise<void> {
    const step = this.steps[index] as Step;
    const isOnShow = (): boolean => move === this.moves && index === this.wanted;
    // Next lets a step finish out of sight; any other move gives it up.
    const isDropped = (): boolean => this.ended || (move !== this.moves && this.wanted <= index);
    const logLength = (await asideLog()).length + (step.actions?.length ?? 0);
    if (step.study && !this.studies.has(index)) this.study(index, step, await liveLab());
    if (isOnShow()) setScene(step);
    if (isOnShow()) this.show(this.held ? 'held' : 'running');
    let [atUs, dueMs] = [useLive.getState().nowUs, performance.now()];
    let isTrue = true;
    for await (const { moment, share } of playStep(STAGE, usePresent.getState(), index)) {
      if (isDropped()) return;
      const hadAlerts = usePresent.getState().moments[index]?.view.alerts.length;
      usePresent.setState(({ moments }) => ({ moments: [...moments.slice(0, index), moment] }));
      if (isOnShow()) usePresent.setState({ share });
      if (isOnShow() && step.trace && hadAlerts !== moment.view.alerts.length) pointAt(step);
      dueMs = Math.max(performance.now(), dueMs + (moment.atUs - atUs) / 1000 / (step.speed ?? 1));
      atUs = moment.atUs;
      await this.wait(index, dueMs, isOnShow);
      if (isDropped()) return;
      isTrue &&= useLive.getState().nowUs === atUs;
    }
    if (isTrue && (await asideLog()).length === logLength) this.ends[index] = { atUs, logLength };
    else if (isOnShow()) usePresent.setState({ offScript: true });
  }

  private async wait(index: number, dueMs: number, isOnShow: () => boolean): Promise<void> {
    const mayWait = (): boolean => isOnShow() && !this.ended && !this.hurried && !this.nudged;
    let studied = false;
    void Promise.resolve(this.studies.get(index)).then(() => {
      studied = true;
    });
    while (mayWait() && (this.held || performance.now() < dueMs)) {
      await rest();
      this.parked = studied && mayWait();
    }
    [this.parked, this.nudged] = [false, false];
  }

  /** Once only: the lab at a step's start is the same each time. */
  private study(index: number, { study }: Step, lab: Lab): void {
    if (!study) return;
    const plan = planStudy({ ...lab, seed: this.seed }, study);
    this.pool ??= createPool();
    const { pool } = this;
    const sweep = runSweep(
      plan,
      (job) => pool.run({ kind: 'point', job }),
      (result) => {
        if (this.ended) return;
        usePresent.setState(({ studies }) => ({ studies: Object.assign([...studies], { [index]: result }) }));
      },
    );
    const fail = (error: unknown): void => {
      this.studies.delete(index);
      if (!(error instanceof Cancelled)) usePresent.setState({ problem: reasonOf(error) });
    };
    this.studies.set(
      index,
      sweep.then(() => {}, fail),
    );
  }
}
