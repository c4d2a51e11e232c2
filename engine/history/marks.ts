// Which checkpoints a run keeps: enough for a quick rewind, and after its first minutes never more.
import type { Checkpoint, Simulation } from '../runtime/simulation.ts';
import type { State } from '../runtime/state.ts';

export interface MarkOptions {
  budgetBytes?: number;
  /** Frame hops, or work that takes as long, between checkpoints. With it, time alone never makes one due. */
  spacingHops?: number;
}

/** A checkpoint, with its place in the run. Plain data. */
export interface Mark {
  atPs: bigint;
  work: number;
  bytes: number;
  checkpoint: Checkpoint;
}

const BUDGET_BYTES = 96 * 2 ** 20;
/** Even of a lab so large that these pass the budget. */
const FEWEST_KEPT = 2;
/** About a quarter of a second to replay. */
const SPACING_HOPS = 1_000_000;
/** A large lab is slow to copy, and should spend no more than a tenth of its time on that. */
const SPACING_HOPS_PER_PORT_OR_PATH = 2000;
/** After this much of a run, a new checkpoint only takes another's place, so memory stays flat. */
const GROWTH_PS = 240_000_000_000_000n;
/** By then even a quiet lab has this many, which it will need if it grows busy. */
const RESERVE = 64;
const RESERVE_SPACING_PS = 3_500_000_000_000n;
/** The TypeScript half's size, roughly, as measured on the bundled labs. */
const BYTES_PER_PORT_OR_PATH = 4000;
const BYTES_PER_LOG_ENTRY = 8;

const portsAndPaths = ({ ports, paths }: State): number => ports.size + paths.size;

function bytesOf({ memory, state }: Checkpoint): number {
  const entries = state.events.length + state.log.length;
  return memory.length + portsAndPaths(state) * BYTES_PER_PORT_OR_PATH + entries * BYTES_PER_LOG_ENTRY;
}

export class Marks {
  /** Oldest first. */
  private marks: Mark[] = [];
  /** Set when the time for growth is over. */
  private mostKept?: number;

  constructor(
    private readonly startPs: bigint,
    private readonly options: MarkOptions,
  ) {}

  get bytes(): number {
    return this.marks.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  get timesPs(): bigint[] {
    return this.marks.map(({ atPs }) => atPs);
  }

  /** The last that is no later than a moment. */
  before(atPs: bigint): Mark | undefined {
    return this.marks.findLast((mark) => mark.atPs <= atPs);
  }

  dropFrom(atPs: bigint): void {
    this.marks = this.marks.filter((mark) => mark.atPs < atPs);
  }

  spacingHops(simulation: Simulation): number {
    const size = simulation.inspect(({ state }) => portsAndPaths(state));
    return this.options.spacingHops ?? Math.max(SPACING_HOPS, size * SPACING_HOPS_PER_PORT_OR_PATH);
  }

  isDue(simulation: Simulation, work: number): boolean {
    const { nowPs } = simulation;
    const last = this.before(nowPs);
    if (Math.abs(work - (last?.work ?? 0)) >= this.spacingHops(simulation)) return true;
    const wantsMore = this.options.spacingHops === undefined && this.marks.length < RESERVE;
    return wantsMore && nowPs - (last?.atPs ?? 0n) >= RESERVE_SPACING_PS;
  }

  take(simulation: Simulation, work: number): void {
    const { nowPs: atPs } = simulation;
    if (this.before(atPs)?.atPs === atPs) return;
    const checkpoint = simulation.checkpoint();
    this.add({ atPs, work, bytes: bytesOf(checkpoint), checkpoint });
  }

  add(mark: Mark): void {
    if (mark.atPs - this.startPs >= GROWTH_PS) this.mostKept ??= Math.max(RESERVE, this.marks.length);
    this.marks.splice(this.marks.findLastIndex(({ atPs }) => atPs <= mark.atPs) + 1, 0, mark);
    const { budgetBytes = BUDGET_BYTES } = this.options;
    const isOver = (): boolean => this.bytes > budgetBytes || this.marks.length > (this.mostKept ?? Infinity);
    while (this.marks.length > FEWEST_KEPT && isOver()) this.thin();
  }

  /** Drops the checkpoint whose loss leaves the shortest replay. The newest stays. */
  private thin(): void {
    const { marks } = this;
    const gaps = marks
      .slice(0, -1)
      .map((_, at) => Math.abs((marks[at + 1]?.work ?? 0) - (marks[at - 1]?.work ?? 0)));
    marks.splice(gaps.indexOf(Math.min(...gaps)), 1);
  }
}
