/** Logins are over, and the traffic is steady, well within this. */
export const WARM_UP_MS = 100;

/** The work done in a span of simulated time, and what it cost. */
export interface Trial {
  simulatedMs: number;
  frameHops: number;
  ios: number;
  cpuSeconds: number;
}

export const hopsPerCpuSecond = (trial: Trial): number => trial.frameHops / trial.cpuSeconds;
export const millionHopsPerCpuSecond = (trial: Trial): number => hopsPerCpuSecond(trial) / 1e6;
export const hopsPerIo = (trial: Trial): number => trial.frameHops / trial.ios;
export const iops = (trial: Trial): number => (trial.ios * 1000) / trial.simulatedMs;
export const realTimeFactor = (trial: Trial): number => trial.simulatedMs / 1000 / trial.cpuSeconds;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** ns-3's switch stores a frame before it forwards it, which adds 0.7 µs to a read of 104. */
const CHECKS = [
  { name: 'IOPS', measure: iops, tolerance: 0.01 },
  { name: 'hops per I/O', measure: hopsPerIo, tolerance: 0.001 },
];

/** The ways in which two trials did not move the same traffic. A ratio of speeds means nothing unless none. */
export function disagreements(ours: Trial, theirs: Trial): string[] {
  return CHECKS.filter(
    ({ measure, tolerance }) => !(Math.abs(measure(ours) / measure(theirs) - 1) <= tolerance),
  ).map(
    ({ name, measure }) =>
      `${name} differ: ${measure(ours).toFixed(3)} here, ${measure(theirs).toFixed(3)} in ns-3`,
  );
}

export type Measure = (trial: Trial) => number;

export const typical = (trials: Trial[], measure: Measure): number => median(trials.map(measure));

/** The median, then the least and the most. */
export function withRange(trials: Trial[], measure: Measure, digits: number = 2): string {
  const values = trials.map(measure);
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map((value) =>
    value.toFixed(digits),
  );
  return `${middle} (${least} to ${most})`;
}
