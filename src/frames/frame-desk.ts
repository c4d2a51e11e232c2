// The worker's side of the Frames panel. The page pulls records from here, so a closed tap costs nothing.

import { writePcapng } from '../../engine/frames/pcapng.ts';
import { nextFramePs, sampleExchanges } from '../../engine/frames/replay.ts';
import { Tap } from '../../engine/frames/tap.ts';
import type { CapturedFrame, Conversation, TapOptions, TapStatus } from '../../engine/frames/types.ts';
import { Recording } from '../../engine/history/recording.ts';
import { Simulation } from '../../engine/runtime/simulation.ts';
import { psFromUs } from '../../engine/runtime/units.ts';
import type { Runner } from '../worker/runner.ts';

/** The longest that the lab waits behind a replay. */
const SLICE_MS = 40;
const STRIDE_PS = 1_000_000_000n;

export interface Reading {
  status: TapStatus;
  frames: CapturedFrame[];
  /** They replace what the page holds. */
  afresh: boolean;
  /** How far an unfinished replay has come, from 0 to 1. */
  progress?: number;
}

export interface ReadRequest {
  generation: number;
  afterNumber: number;
  most: number;
  /** Of more than `most`, give the latest. */
  latest: boolean;
}

export interface Exchanges {
  fcp?: Conversation;
  nvme?: Conversation;
  /** Stopped workloads that were started in the copy, for want of a running one. */
  started?: string[];
}

interface Replay {
  copy: Recording;
  startPs: bigint;
  fromPs: bigint;
  untilPs: bigint;
  tapped: boolean;
}

/** The run so far, in a simulation of its own that stands no later than a moment. */
function copyBefore(recording: Recording, atPs: bigint): Recording {
  const copy = Recording.replaying(recording.lab, recording.log, { spacingHops: Number.POSITIVE_INFINITY });
  copy.simulation = recording.scratchBefore(atPs);
  return copy;
}

/** A lab may run one protocol at a time. Then the copy that is sampled starts a workload of the other. */
function exchangesOf(recording: Recording): Exchanges {
  const found = sampleExchanges(recording);
  const workloads = Object.entries(recording.simulation.view().workloads);
  const started = [!found.fcp && 'fcp', !found.nvme && 'nvme-fc'].flatMap(
    (lacking) =>
      workloads.find(([, { protocol, status }]) => protocol === lacking && status === 'stopped')?.[0] ?? [],
  );
  if (started.length === 0) return found;
  const copy = new Recording(recording.lab);
  copy.simulation = Simulation.restore(recording.simulation.checkpoint());
  for (const workload of started) copy.simulation.apply({ do: 'start-workload', workload });
  return { ...sampleExchanges(copy), started };
}

class FrameDesk {
  private tap: Tap | undefined;
  private replay: Replay | undefined;

  constructor(private readonly runner: () => Runner) {}

  /** Taps the running lab, or with `fromUs` a replay from then until now. Gives the time on the lab's clock. */
  start(options: TapOptions, fromUs?: number): number {
    const { recording } = this.runner();
    const { nowPs, nowUs } = recording.simulation;
    this.stop();
    this.tap = new Tap(options);
    if (fromUs === undefined) this.tap.start(recording.simulation);
    else {
      const fromPs = psFromUs(fromUs);
      const copy = copyBefore(recording, fromPs);
      this.replay = { copy, startPs: copy.simulation.nowPs, fromPs, untilPs: nowPs, tapped: false };
    }
    return nowUs;
  }

  /** What has been captured can still be read. */
  stop(): void {
    this.tap?.stop();
    this.replay = undefined;
  }

  close(): void {
    this.stop();
    this.tap = undefined;
  }

  /** Each call also moves a replay on a little. */
  read({ generation, afterNumber, most, latest }: ReadRequest): Reading | undefined {
    const { tap } = this;
    if (!tap) return undefined;
    const progress = this.replay && this.replayOn(this.replay, tap);
    const { status } = tap;
    const known = generation === status.generation ? afterNumber : 0;
    const frames = tap.frames(latest ? Math.max(known, status.lastNumber - most) : known).slice(0, most);
    const afresh = known === 0 || (frames[0]?.number ?? 0) > known + 1;
    return { status, frames, afresh, progress };
  }

  /** Pauses, and runs the lab until the tap has another record. False if none is coming soon. */
  async step(): Promise<boolean> {
    const runner = this.runner();
    runner.pause();
    const atPs = this.tap && nextFramePs(runner.recording, this.tap);
    if (atPs === undefined) return false;
    await runner.advance(atPs - runner.recording.simulation.nowPs);
    return true;
  }

  private replayOn(replay: Replay, tap: Tap): number | undefined {
    const { copy, startPs, fromPs, untilPs } = replay;
    const startMs = performance.now();
    do {
      const { nowPs } = copy.simulation;
      if (!replay.tapped && nowPs >= fromPs) {
        replay.tapped = true;
        tap.startUnchecked(copy.simulation);
      }
      if (nowPs >= untilPs || tap.status.full) {
        this.stop();
        return undefined;
      }
      const goalPs = replay.tapped ? untilPs : fromPs;
      copy.advanceTo(nowPs + STRIDE_PS < goalPs ? nowPs + STRIDE_PS : goalPs);
    } while (performance.now() - startMs < SLICE_MS);
    return Number(copy.simulation.nowPs - startPs) / Number(untilPs - startPs);
  }
}

interface FrameCalls {
  startTap: FrameDesk['start'];
  stopTap: FrameDesk['stop'];
  closeTap: FrameDesk['close'];
  readTap: FrameDesk['read'];
  stepTap: FrameDesk['step'];
  sampleExchanges(): Exchanges;
  writePcapng(frames: CapturedFrame[]): Uint8Array;
}

/** What the panel adds to the worker's interface. */
export function frameCalls(runner: () => Runner): FrameCalls {
  const desk = new FrameDesk(runner);
  return {
    startTap: (options, fromUs) => desk.start(options, fromUs),
    stopTap: () => desk.stop(),
    closeTap: () => desk.close(),
    readTap: (request) => desk.read(request),
    stepTap: () => desk.step(),
    sampleExchanges: () => exchangesOf(runner().recording),
    writePcapng: (frames) => writePcapng(frames),
  };
}
