import type { Speed } from './protocol.ts';

/** A run that falls further behind than this gives up the lost time, so it never races to catch up. */
const MOST_LAG_MS = 200;
const MEASURE_MS = 1000;
/** Longer than the gaps within one turn of a wheel or one drag. */
const GIVE_WAY_MS = 250;

/** Relates simulated time to the wall clock, from the moment that play starts or the speed changes. */
export class Pacer {
  achievedSpeed: number | null = null;
  private anchor: { wallMs: number; simUs: number };
  private measuredFrom: { wallMs: number; simUs: number };
  private givesWayUntilMs = 0;

  constructor(
    private readonly speed: Speed,
    wallMs: number,
    simUs: number,
  ) {
    this.anchor = { wallMs, simUs };
    this.measuredFrom = this.anchor;
  }

  /** Holds the run still for a moment. The time is given up, not made good afterwards. */
  giveWay(wallMs: number): void {
    this.givesWayUntilMs = wallMs + GIVE_WAY_MS;
  }

  /** The simulated time that the run should have reached. */
  dueUs(wallMs: number, simUs: number): number {
    const measuredMs = wallMs - this.measuredFrom.wallMs;
    if (measuredMs >= MEASURE_MS) {
      this.achievedSpeed = (simUs - this.measuredFrom.simUs) / 1000 / measuredMs;
      this.measuredFrom = { wallMs, simUs };
    }
    if (wallMs < this.givesWayUntilMs) {
      this.anchor = { wallMs, simUs };
      return simUs;
    }
    if (this.speed === 'max') return Number.POSITIVE_INFINITY;
    const usPerMs = this.speed * 1000;
    const dueUs = this.anchor.simUs + (wallMs - this.anchor.wallMs) * usPerMs;
    const latestUs = simUs + MOST_LAG_MS * usPerMs;
    if (dueUs > latestUs) this.anchor = { wallMs, simUs: latestUs };
    return Math.min(dueUs, latestUs);
  }
}
