// One pass of a run definition: how its rate and its volumes' threads fall to its workloads.
import { grouped, shown } from '../../../lab/wording.ts';
import { blockBytesOf, withinLimits } from '../io-settings.ts';
import type { IoSettings } from '../model.ts';
import type { Reading } from '../reading.ts';
import type { Definition } from './definitions.ts';
import { firstNumber, PERCENT, POSITIVE, seekPercentOf, transferSizesOf } from './values.ts';

/** A workload in a run, on its volumes. */
export interface Member {
  wd: Definition;
  sds: Definition[];
}

/** The values of a run's loops in one pass, by key. */
export type Overrides = Partial<Record<string, number>>;

export interface Share {
  /** Its own `iorate`, which it takes before the run's is shared. */
  ownIops: number | undefined;
  /** Of what is left. */
  fraction: number;
}

const DEFAULT_THREADS = 8;

export function sharesOf(members: Member[], rd: Definition, reading: Reading): Share[] {
  const given = members.map(({ wd }) => ({
    ownIops: firstNumber(wd.parameters.get('iorate'), [0, 1e15], reading) || undefined,
    skew: firstNumber(wd.parameters.get('skew'), PERCENT, reading) ?? 0,
  }));
  const sharing = given.filter(({ ownIops }) => ownIops === undefined);
  const skewed = sharing.reduce((sum, { skew }) => sum + skew, 0);
  const unskewed = sharing.filter(({ skew }) => skew === 0).length;
  if (
    skewed > 100.01 ||
    (unskewed > 0 && skewed >= 100) ||
    (unskewed === 0 && skewed > 0 && skewed < 99.99)
  ) {
    const rest = unskewed > 0 ? ', leaving nothing for the others' : ', not 100';
    reading.warn(
      rd.place,
      `the skews in ${shown(rd.name)} add up to ${grouped(skewed)}${rest}; Vdbench would refuse this, and they are scaled to fit`,
    );
  }
  const fallback = skewed < 100 ? (100 - skewed) / unskewed : 100 / sharing.length;
  const total = sharing.reduce((sum, { skew }) => sum + (skew || fallback), 0);
  return given.map(({ ownIops, skew }) => ({ ownIops, fraction: ownIops ? 0 : (skew || fallback) / total }));
}

function ratesOf(shares: Share[], totalIops: number | undefined): (number | null)[] {
  const takenIops = shares.reduce((sum, { ownIops }) => sum + (ownIops ?? 0), 0);
  const limitIops = totalIops ?? Number.POSITIVE_INFINITY;
  return shares.map(({ ownIops, fraction }) => {
    if (ownIops !== undefined) return ownIops * Math.min(1, limitIops / takenIops);
    return totalIops === undefined ? null : Math.max(0, totalIops - takenIops) * fraction;
  });
}

/** A volume's threads are shared by its workloads, in the ratio of what each sends to it. */
function threadsOf(members: Member[], weights: number[], overrides: Overrides, reading: Reading): number[] {
  const weightOn = members.map(({ sds }, index) => (weights[index] || 1e-9) / sds.length);
  const load = new Map<Definition, number>();
  for (const [index, { sds }] of members.entries()) {
    for (const sd of sds) {
      if (load.has(sd))
        reading.guesses.add(
          'Workloads on one sd share its threads; each is given a fixed part, in the ratio of their I/O.',
        );
      load.set(sd, (load.get(sd) ?? 0) + (weightOn[index] ?? 0));
    }
  }
  const threads = new Map(
    [...load.keys()].map((sd) => [
      sd,
      overrides.threads ?? firstNumber(sd.parameters.get('threads'), POSITIVE, reading) ?? DEFAULT_THREADS,
    ]),
  );
  let carried = 0;
  return members.map(({ wd, sds }, index) => {
    const own = firstNumber(wd.parameters.get('threads'), POSITIVE, reading);
    if (own !== undefined) return Math.round(overrides.threads ?? own);
    const exact = sds.reduce(
      (sum, sd) => sum + ((threads.get(sd) ?? 0) * (weightOn[index] ?? 0)) / (load.get(sd) ?? 1),
      0,
    );
    // What rounding takes from one goes to the next that has a fraction, so that the total holds.
    if (Math.abs(exact - Math.round(exact)) < 1e-6) return Math.max(1, Math.round(exact));
    const whole = Math.max(1, Math.round(exact + carried));
    carried += exact - whole;
    return whole;
  });
}

function mixOf(
  { parameters, place }: Definition,
  overrides: Overrides,
  reading: Reading,
): Omit<IoSettings, 'outstanding' | 'rateIops'> {
  const [size, seek] = [parameters.get('xfersize'), parameters.get('seekpct')];
  const sizes =
    overrides.xfersize === undefined && size
      ? transferSizesOf(size, reading)
      : [{ bytes: Math.floor(overrides.xfersize ?? 4096), percent: 100 }];
  const inverse = (percent: number | undefined): number | undefined =>
    percent === undefined ? undefined : 100 - percent;
  return {
    blockBytes: blockBytesOf(sizes, size?.place ?? place, reading),
    readPercent:
      overrides.rdpct ??
      inverse(overrides.wrpct) ??
      firstNumber(parameters.get('rdpct'), PERCENT, reading) ??
      inverse(firstNumber(parameters.get('wrpct'), PERCENT, reading)) ??
      100,
    randomPercent: overrides.seekpct ?? (seek ? seekPercentOf(seek, reading) : 100),
  };
}

export function passSettings(
  members: Member[],
  shares: Share[],
  overrides: Overrides,
  reading: Reading,
): IoSettings[] {
  const rates = ratesOf(shares, overrides.iorate);
  const weights = shares.map(({ fraction }, index) =>
    rates.includes(null) ? fraction || 1 / shares.length : (rates[index] ?? 0),
  );
  const threads = threadsOf(members, weights, overrides, reading);
  return members.map(({ wd }, index) => {
    const settings = {
      ...mixOf(wd, overrides, reading),
      outstanding: threads[index] ?? 1,
      rateIops: rates[index] ?? null,
    };
    return withinLimits(settings, wd.place, reading);
  });
}
