import { ascending, scaleLinear } from 'd3';

export interface ValueRange {
  domain: [number, number];
  /** The highest value, when it is off the top of the scale. */
  clippedPeak?: number;
}

/** A value this many times its series' usual top would flatten everything else. */
const SPIKE_RATIO = 8;
const USUAL_QUANTILE = 0.9;
const HEADROOM = 1.08;

/** From zero to a round number above the data. */
export function linearRange(peak: number, tickCount: number): ValueRange {
  const [, top = 1] = scaleLinear()
    .domain([0, peak > 0 ? peak * HEADROOM : 1])
    .nice(tickCount)
    .domain();
  return { domain: [0, top] };
}

/** Leaves brief spikes off the scale. Each series is judged alone, so a steadily slow one always fits. */
export function rangeWithoutSpikes(series: number[][], tickCount: number): ValueRange {
  let peak = 0;
  let shownPeak = 0;
  for (const values of series) {
    const sorted = values.toSorted(ascending);
    const usual = sorted[Math.floor((sorted.length - 1) * USUAL_QUANTILE)] ?? 0;
    peak = Math.max(peak, sorted.at(-1) ?? 0);
    const ceiling = usual * SPIKE_RATIO;
    shownPeak = Math.max(shownPeak, sorted.findLast((value) => value <= ceiling) ?? 0);
  }
  const { domain } = linearRange(shownPeak, tickCount);
  return peak > domain[1] ? { domain, clippedPeak: peak } : { domain };
}

/** Whole powers of ten around positive data. */
export function logRange(lowest: number, highest: number): ValueRange {
  if (!(lowest > 0 && highest >= lowest)) return { domain: [1, 10] };
  return {
    domain: [
      10 ** Math.floor(Math.log10(lowest / HEADROOM)),
      10 ** Math.ceil(Math.log10(highest * HEADROOM)),
    ],
  };
}
