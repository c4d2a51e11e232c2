// A capture on some links. It lives outside the simulation's state and log, and follows it through rewinds.
import { refuse } from '../lab/problems.ts';
import { closest, shown } from '../lab/wording.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import type { Simulation } from '../runtime/simulation.ts';
import type { Watcher, World } from '../runtime/world.ts';
import { RecordReader, type Wire } from './read-record.ts';
import type { CapturedFrame, TapOptions, TapStatus } from './types.ts';

const DEFAULT_LIMIT = 10_000;
/** About 500 bytes each. */
const MOST_HELD = 200_000;

/** An R_RDY is known before it arrives, and waits here so that records stay in order of time. */
interface Returning {
  frame: CapturedFrame;
  port: wasm.Port;
  epoch: number;
}

export function checkTapPorts(ports: readonly string[], cabled: readonly string[]): void {
  if (ports.length === 0) refuse('a tap needs a port, such as host1:p0');
  for (const port of ports.filter((each) => !cabled.includes(each))) {
    const likely = closest(port, cabled);
    const hint = likely
      ? `did you mean ${likely}?`
      : `write device:port${cabled[0] ? `, such as ${cabled[0]}` : ''}`;
    refuse(`there is no cable at ${shown(port)} to tap; ${hint}`);
  }
}

export class Tap implements Watcher {
  readonly ports: string[];
  private readonly limit: number;
  private held: CapturedFrame[] = [];
  private lastNumber = 0;
  private generation = 0;
  private gaps: TapStatus['gaps'] = [];
  /** Nothing before this time is captured. */
  private fromPs = 0;
  private seenPs = 0;
  private world?: World;
  private reader?: RecordReader;
  private wires = new Map<number, Wire>();
  private returning: Returning[] = [];
  private readonly credits = new Map<string, number>();

  /** With a `sink`, records go to it and none is held. */
  constructor(
    readonly options: TapOptions,
    private readonly sink?: (frame: CapturedFrame) => void,
  ) {
    this.ports = [...new Set(options.ports)];
    this.limit = options.limit ?? DEFAULT_LIMIT;
    const most = sink ? Number.MAX_SAFE_INTEGER : MOST_HELD;
    if (!Number.isInteger(this.limit) || this.limit < 1 || this.limit > most)
      refuse(`a tap's limit is ${this.limit}; give a whole number from 1 to ${most}`);
  }

  /** Captures from now on, in place of any other tap of this simulation. */
  start(simulation: Simulation): this {
    checkTapPorts(
      this.ports,
      simulation.inspect(({ state }) => [...state.ports.keys()]),
    );
    return this.startUnchecked(simulation);
  }

  /** For a replay, in which the ports may be cabled only later. */
  startUnchecked(simulation: Simulation): this {
    simulation.inspect((world) => {
      if (world.watcher instanceof Tap) world.watcher.stop();
      if (this.lastNumber === 0) this.fromPs = this.seenPs = Number(world.nowPs);
      this.enter(world);
    });
    return this;
  }

  stop(): void {
    const { world } = this;
    if (world?.watcher === this) {
      world.watcher = undefined;
      world.core.call.removeTaps();
    }
    this.world = undefined;
  }

  /** After a rewind to before its start, it would otherwise wait for the clock to get back there. */
  includeFrom(atPs: bigint): void {
    this.fromPs = Math.min(this.fromPs, Number(atPs));
  }

  private get full(): boolean {
    return this.options.keep !== 'last' && this.lastNumber >= this.limit;
  }

  get status(): TapStatus {
    const { ports, full, lastNumber, generation } = this;
    const firstNumber = lastNumber - Math.min(this.held.length, this.limit) + 1;
    const running = this.world !== undefined && !full;
    return { ports, running, full, firstNumber, lastNumber, generation, gaps: [...this.gaps] };
  }

  frames(afterNumber = 0): CapturedFrame[] {
    const count = Math.min(this.limit, this.lastNumber - afterNumber);
    return count > 0 ? this.held.slice(-count) : [];
  }

  enter(world: World): void {
    this.stop();
    const nowPs = Number(world.nowPs);
    const kept = this.held.findLastIndex(({ atPs }) => atPs <= nowPs) + 1;
    if (kept < this.held.length) {
      this.lastNumber -= this.held.length - kept;
      this.held.length = kept;
      this.generation++;
    }
    this.gaps = this.gaps.flatMap(({ fromPs, toPs }) =>
      fromPs < nowPs ? { fromPs, toPs: Math.min(toPs, nowPs) } : [],
    );
    const missedFromPs = Math.max(this.seenPs, this.fromPs);
    if (nowPs > missedFromPs && !this.full) this.gaps.push({ fromPs: missedFromPs, toPs: nowPs });
    this.seenPs = nowPs;
    this.world = world;
    this.reader = new RecordReader(world);
    this.wires = new Map();
    this.returning = [];
    this.credits.clear();
    world.watcher = this;
    this.arm(world);
  }

  /** Looks each time, since an edit can take a link away or make it anew. */
  private arm({ core, state }: World): void {
    if (this.full) return;
    for (const tap of this.ports) {
      const port = state.ports.get(tap);
      const peer = port && state.ports.get(port.peer);
      if (!port || !peer || this.wires.has(port.ref)) continue;
      this.wires.set(port.ref, { tap, from: port, to: peer }).set(peer.ref, { tap, from: peer, to: port });
      core.call.tapPort(port.ref);
      core.call.tapPort(peer.ref);
    }
  }

  collect(world: World): void {
    const { core } = world;
    const count = core.call.takeTapRecords();
    if (count > 0) this.reader?.refresh();
    // A reset loses the credits that were on the link.
    if (this.returning.length > 0)
      this.returning = this.returning.filter(({ port, epoch }) => port.epoch === epoch);
    for (let index = 0; index < count && !this.full; index++)
      this.take(world, core.at(wasm.TapRecord, core.call.tapRecordAt(index)));
    this.seenPs = Number(world.nowPs);
    this.release(this.seenPs);
    if (!this.full) this.arm(world);
    else if (this.wires.size > 0) {
      core.call.removeTaps();
      this.wires.clear();
    }
  }

  private take(world: World, record: wasm.TapRecord): void {
    const credit = record.record === wasm.RecordKind.Credit;
    const wire = this.wires.get(record.port);
    if (!wire || (credit && this.options.credits === false)) return;
    if (world.state.ports.get(wire.from.id) !== wire.from) return;
    const frame = this.reader?.read(record, wire);
    if (!frame) return;
    if (credit) {
      const place = this.returning.findLastIndex((other) => other.frame.atPs <= frame.atPs) + 1;
      this.returning.splice(place, 0, {
        frame,
        port: world.core.at(wasm.Port, record.port),
        epoch: record.epoch,
      });
      return;
    }
    this.release(frame.atPs);
    if (frame.credits) this.credits.set(`${frame.from} ${frame.lane} ${record.epoch}`, frame.credits.left);
    this.keep(frame);
  }

  private release(untilPs: number): void {
    for (let next = this.returning[0]; next && next.frame.atPs <= untilPs; next = this.returning[0]) {
      const { frame, epoch } = next;
      this.returning.shift();
      if (!frame.credits) continue;
      const key = `${frame.to} ${frame.lane} ${epoch}`;
      frame.credits.left = Math.min(frame.credits.granted, (this.credits.get(key) ?? frame.credits.left) + 1);
      this.credits.set(key, frame.credits.left);
      this.keep(frame);
    }
  }

  private keep(frame: CapturedFrame): void {
    if (this.full || frame.atPs < this.fromPs) return;
    frame.number = ++this.lastNumber;
    if (this.sink) this.sink(frame);
    // Dropping the oldest in batches spares a move of them all for each record.
    else if (this.held.push(frame) > this.limit * 1.25) this.held.splice(0, this.held.length - this.limit);
  }
}
