// Our own control law. Vendors keep theirs in closed firmware, so these figures are modelling choices.

export interface ThrottleLaw {
  /** Each notification multiplies the limit by this, */
  cut: number;
  /** but never takes it below this share of the capacity. */
  floor: number;
  /** Polls without a notification before the limit starts to rise. */
  holdPolls: number;
  /** The share of the capacity given back at each poll after that. */
  rise: number;
}

export const THROTTLE_LAWS = {
  conservative: { cut: 0.93, floor: 0.75, holdPolls: 3, rise: 0.03 },
  moderate: { cut: 0.85, floor: 0.55, holdPolls: 5, rise: 0.02 },
  aggressive: { cut: 0.7, floor: 0.3, holdPolls: 10, rise: 0.02 },
} satisfies Record<string, ThrottleLaw>;

/** Past the old capacity the cause has evidently gone, and the limit grows by this factor at each poll. */
const RECOVERY_FACTOR = 1.25;

export interface Throttle {
  limitMbPerSec: number;
  /** The rate at which the port congests. */
  capacityMbPerSec: number;
  quietPolls: number;
}

export function tightened(
  throttle: Throttle | undefined,
  law: ThrottleLaw,
  capacityMbPerSec: number,
): Throttle {
  const from = Math.min(throttle?.limitMbPerSec ?? capacityMbPerSec, capacityMbPerSec);
  return {
    limitMbPerSec: Math.max(law.floor * capacityMbPerSec, law.cut * from),
    capacityMbPerSec,
    quietPolls: 0,
  };
}

export function relaxed(throttle: Throttle, law: ThrottleLaw, ceilingMbPerSec: number): Throttle {
  const { limitMbPerSec: limit, capacityMbPerSec: capacity } = throttle;
  const quietPolls = throttle.quietPolls + 1;
  const raised = limit < 1.1 * capacity ? limit + law.rise * capacity : limit * RECOVERY_FACTOR;
  const limitMbPerSec = Math.min(ceilingMbPerSec, quietPolls > law.holdPolls ? raised : limit);
  return { limitMbPerSec, capacityMbPerSec: capacity, quietPolls };
}
