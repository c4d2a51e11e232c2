import { extendPast, NO_PAST, newsAfter } from '../../engine/history/past.ts';
import { Recording } from '../../engine/history/recording.ts';
import type { Action } from '../../engine/lab/actions.ts';
import { InputError } from '../../engine/lab/problems.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { faultText } from '../../engine/runtime/fault.ts';
import type { Figures } from '../../engine/runtime/figures.ts';
import { SAMPLE_PS, type SavedRun, type Simulation } from '../../engine/runtime/simulation.ts';
import { psFromUs, usFromPs } from '../../engine/runtime/units.ts';
import type { MigrationCheck } from '../../engine/runtime/view.ts';
import { INTERRUPT } from '../../engine/terminal/line-editor.ts';
import { COMMAND_LIMIT_US, endlessMessage, nextTickPs, sleepsUs } from '../../engine/terminal/waiting.ts';
import { ConsoleDesk } from './console-desk.ts';
import { Pacer } from './pacer.ts';
import type { Batch, RunStart, ScriptResult, Speed, WorkerMessage } from './protocol.ts';
import { Reporter } from './reporter.ts';

const PS_PER_US = 1_000_000n;
/** The longest that a command waits behind the simulation. */
const SLICE_MS = 20;
const BATCH_MS = 100;
const REST_MS = 12;
/** A seek may finish within this though a newer one waits, so that a drag shows moments on its way. */
const GRACE_MS = 250;

interface Seek {
  targetUs: number;
  /** The page keeps its samples and lines up to this moment. */
  keptUs: number;
}

/** Lets waiting commands in. A timer would do, but nested timers are held back 4 ms each. */
function breathe(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

const rest = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, REST_MS));

/** One run of one lab: paces it, takes commands, and reports in batches. */
export class Runner {
  readonly recording: Recording;
  private readonly reporter: Reporter;
  readonly consoles: ConsoleDesk;
  private pacer: Pacer | null = null;
  /** Adapts to the lab, so that the wall clock is read every few milliseconds. */
  private strideUs = 200;
  private sentMs = 0;
  private sentRewound = false;
  private nextSeek: Seek | undefined;
  /** The simulation is on its way to a moment, and the page must not hear of where it is. */
  private travelling = false;
  private advancing: Promise<unknown> = Promise.resolve();
  private turnsLeft = 0;
  private runningOn = false;
  private ended = false;

  constructor(
    private readonly runId: number,
    { lab, seed, saved, replay }: RunStart,
    private readonly post: (message: WorkerMessage) => void,
  ) {
    const options = { seed, saved };
    this.recording = replay ? Recording.replaying(lab, replay.log, options) : new Recording(lab, options);
    if (replay) this.recording.endPs = psFromUs(replay.endUs);
    this.travelling = replay !== undefined;
    this.reporter = new Reporter(this.recording);
    this.consoles = new ConsoleDesk(this.recording);
    this.flush();
  }

  private get simulation(): Simulation {
    return this.recording.simulation;
  }

  play(speed: Speed): void {
    this.pacer = new Pacer(speed, performance.now(), this.simulation.nowUs);
    this.flush();
    this.pace(this.pacer).catch((error: unknown) => this.fail(error));
  }

  pause(): void {
    this.pacer = null;
    this.flush();
    this.runOn();
  }

  giveWay(): void {
    this.pacer?.giveWay(performance.now());
  }

  end(): void {
    this.pacer = null;
    this.ended = true;
  }

  /** Pauses, and runs on to the end of the present sample. */
  step(): Promise<void> {
    return this.inTurn(() => this.runTo((this.simulation.nowPs / SAMPLE_PS + 1n) * SAMPLE_PS));
  }

  /** Pauses, runs on for a span, and gives its exact figures: with `joined`, together with the last span's. */
  advance(spanPs: bigint, joined = false): Promise<Figures> {
    return this.inTurn(async () => {
      if (!joined) this.simulation.startMeasuring();
      await this.runTo(this.simulation.nowPs + spanPs);
      return this.simulation.measured();
    });
  }

  /** Pauses, and goes to a moment of the recorded run. Of several that wait, only the newest is made. */
  seek(targetUs: number, keptUs: number): Promise<void> {
    this.nextSeek = { targetUs, keptUs };
    return this.inTurn(async () => {
      const seek = this.nextSeek;
      this.nextSeek = undefined;
      if (seek) await this.travel(seek);
    });
  }

  /** The page's stores show this very moment by the time that it has the answer. */
  save(): SavedRun {
    this.flush();
    return this.simulation.save();
  }

  /** The reason that the action was refused, or null when it was applied. */
  apply(action: Action): string | null {
    try {
      const branched = this.recording.isRewound;
      // The page must hear what was replayed apart from what is new.
      if (this.sentRewound) this.flush();
      this.recording.apply(action);
      this.reporter.forgetActions(this.recording.log.length - 1);
      this.flush({ branched });
      return null;
    } catch (error) {
      if (error instanceof InputError) return error.message;
      this.fail(error);
      throw error;
    }
  }

  watchConsole(device: string): void {
    this.consoles.watch(device);
    this.flush();
  }

  /** As `apply`, but a paused lab runs on until that console is idle. */
  typeInto(device: string, input: string): string | null {
    const refusal = this.apply({ do: 'console', device, input });
    if (refusal === null) this.consoles.await(device);
    this.runOn();
    return refusal;
  }

  /** Pauses, types, and runs until the console is idle or asks a question. */
  runScript(device: string, input: string): Promise<ScriptResult> {
    return this.inTurn(async () => {
      const { consoles, simulation } = this;
      this.pacer = null;
      this.flush();
      const lines: string[] = [];
      let lastUs = simulation.nowUs + COMMAND_LIMIT_US;
      consoles.listener = (entry): void => {
        if (entry.device !== device) return;
        if (entry.kind === 'output') lines.push(entry.text);
        else lastUs = entry.atUs + COMMAND_LIMIT_US + sleepsUs(entry.text);
      };
      let problem = this.apply({ do: 'console', device, input });
      const busy = (): boolean => problem === null && consoles.isBusy(device) && simulation.nowUs <= lastUs;
      while (!this.ended && busy()) {
        this.tick(busy);
        await breathe();
      }
      if (problem === null && consoles.isBusy(device)) {
        this.apply({ do: 'console', device, input: INTERRUPT });
        problem = endlessMessage(COMMAND_LIMIT_US);
      }
      consoles.listener = undefined;
      this.flush();
      return problem === null ? { output: lines.join('\n') } : { problem };
    });
  }

  checkMigration(vm: string, to: string): MigrationCheck[] {
    return this.simulation.checkMigration(vm, to);
  }

  labToSave(): Lab {
    return this.simulation.labToSave();
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    this.turnsLeft++;
    const result = this.advancing.then(work);
    this.advancing = result
      .catch((error: unknown) => this.fail(error))
      .then(() => {
        this.turnsLeft--;
        this.runOn();
      });
    return result;
  }

  private async travel(seek: Seek): Promise<void> {
    const { recording } = this;
    this.pacer = null;
    this.consoles.forgetMoment();
    this.flush();
    this.travelling = true;
    const within = (us: number): bigint => (us < usFromPs(recording.endPs) ? psFromUs(us) : recording.endPs);
    const [keptPs, targetPs] = [within(seek.keptUs), within(seek.targetUs)];
    const keptUs = usFromPs(keptPs);
    recording.jumpToward(keptPs);
    const { simulation } = this;
    const [startMs, fromPs] = [performance.now(), simulation.nowPs];
    let replayed = NO_PAST;
    for (;;) {
      const arrived = this.slice(targetPs);
      // Actions at power-on are due before the clock has moved.
      if (arrived) recording.advanceTo(targetPs);
      const news = { samples: simulation.takeSamples(), lines: simulation.takeConsoleOutput(), events: [] };
      replayed = extendPast(replayed, newsAfter(news, keptUs));
      if (arrived) break;
      await breathe();
      const isLong = performance.now() - startMs > GRACE_MS;
      if (this.ended || (isLong && this.nextSeek)) return;
      if (!isLong || performance.now() - this.sentMs < BATCH_MS) continue;
      this.sentMs = performance.now();
      const share = Number(simulation.nowPs - fromPs) / Number(targetPs - fromPs);
      this.post({ kind: 'progress', runId: this.runId, share });
    }
    this.travelling = false;
    this.reporter.forgetMoment();
    this.consoles.forgetMoment();
    const latest = simulation.inspect(({ state }) => state.lastSample);
    this.flush({ keptUs, latest, samples: replayed.history, consoleEntries: replayed.transcripts });
  }

  /** Moves a paused lab on for as long as the user waits for a console. */
  private runOn(): void {
    const { consoles, simulation } = this;
    const wanted = (): boolean => !this.ended && !this.pacer && this.turnsLeft === 0 && consoles.waiting;
    const due = (): boolean => wanted() && simulation.nowUs < consoles.dueUs();
    if (this.runningOn || !wanted()) return;
    this.runningOn = true;
    consoles.restartClock();
    const loop = async (): Promise<void> => {
      while (wanted()) {
        this.tick(due);
        if (wanted()) await (due() ? breathe() : rest());
      }
      this.runningOn = false;
      this.flush();
    };
    loop().catch((error: unknown) => this.fail(error));
  }

  /** Simulates for a moment of wall time, a millisecond at a go, while the test holds. */
  private tick(test: () => boolean): void {
    const startMs = performance.now();
    while (test() && performance.now() - startMs < SLICE_MS)
      this.recording.advanceTo(nextTickPs(this.simulation.nowPs));
    if (performance.now() - this.sentMs >= BATCH_MS) this.flush();
  }

  private async runTo(untilPs: bigint): Promise<void> {
    this.pacer = null;
    while (!this.ended && !this.slice(untilPs)) await breathe();
    this.flush();
  }

  private async pace(pacer: Pacer): Promise<void> {
    while (this.pacer === pacer) {
      const dueUs = pacer.dueUs(performance.now(), this.simulation.nowUs);
      const caughtUp = this.slice(
        Number.isFinite(dueUs)
          ? BigInt(Math.floor(dueUs)) * PS_PER_US
          : this.simulation.nowPs + 10n * SAMPLE_PS,
      );
      await (caughtUp ? rest() : breathe());
    }
  }

  /** Simulates for a moment of wall time. True when it got as far as `untilPs`. */
  private slice(untilPs: bigint): boolean {
    const { simulation } = this;
    const startMs = performance.now();
    let wallMs = startMs;
    while (simulation.nowPs < untilPs && wallMs - startMs < SLICE_MS) {
      const nextPs = simulation.nowPs + BigInt(this.strideUs) * PS_PER_US;
      this.recording.advanceTo(nextPs < untilPs ? nextPs : untilPs);
      const tookMs = performance.now() - wallMs;
      wallMs += tookMs;
      if (tookMs > SLICE_MS / 2) this.strideUs = Math.ceil(this.strideUs / 2);
      else if (tookMs < SLICE_MS / 8) this.strideUs = Math.min(this.strideUs * 2, 10_000);
    }
    if (this.consoles.justFinished() || wallMs - this.sentMs >= BATCH_MS) this.flush();
    return simulation.nowPs >= untilPs;
  }

  private flush(extra: Partial<Batch> = {}): void {
    if (this.ended || this.travelling) return;
    const { simulation, recording } = this;
    const batch = {
      runId: this.runId,
      nowUs: simulation.nowUs,
      endUs: usFromPs(recording.endPs),
      rewound: recording.isRewound,
      playing: this.pacer !== null,
      runningOn: this.runningOn || this.consoles.listener !== undefined,
      achievedSpeed: this.pacer?.achievedSpeed ?? null,
      samples: simulation.takeSamples(),
      ...this.reporter.changes(),
      ...this.consoles.report(),
      ...extra,
    };
    this.sentMs = performance.now();
    this.sentRewound = batch.rewound;
    this.post({ kind: 'batch', batch });
  }

  private fail(error: unknown): void {
    this.end();
    this.post({ kind: 'failure', runId: this.runId, reason: faultText(error) });
  }
}
