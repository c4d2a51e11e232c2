import { grouped, shown } from '../../../lab/wording.ts';
import { blockBytesOf, meanBytes, type SizeShare, sizesBetween, withinLimits } from '../io-settings.ts';
import type { IoSettings } from '../model.ts';
import type { Reading } from '../reading.ts';
import { DISKLESS_ENGINES, SYNCHRONOUS_ENGINES, UNSIMULATED_SUBJECTS } from './options.ts';
import type { FioJob, FioOption } from './sections.ts';
import { directionsOf, isOn, numberOf, refuseValue, written } from './values.ts';

/** For reads, then for writes. */
type Both<Value> = [Value, Value];

const POSITIVE: [number, number] = [1, Number.MAX_SAFE_INTEGER];
const DEFAULT_SIZES: SizeShare[] = [{ bytes: 4096, percent: 100 }];
/** fio's own limit. */
const MOST_SPLITS = 256;
const SLOT = /[,:-]/;

function both<Value>(make: (direction: 0 | 1) => Value): Both<Value> {
  return [make(0), make(1)];
}

/** The pattern without its `rand`, and whether it had one. */
function patternOf({ options }: FioJob, reading: Reading): { pattern: string; random: boolean } {
  const option = options.get('rw');
  if (!option) return { pattern: 'read', random: false };
  const form = /^(rand)?(readwrite|read|write|rw|trimwrite|trim)(:\S+)?(?: .*)?$/;
  const [, rand, pattern, modifier] = form.exec(option.value.toLowerCase()) ?? [];
  if (!pattern) refuseValue(option, 'read, write, randread, randwrite, rw or randrw', reading);
  if (modifier && !rand)
    reading.warn(option.place, `the gaps of ${written(option)} are not simulated: it is sequential`);
  if (pattern === 'trimwrite')
    reading.warn(option.place, 'trims are not simulated: only the writes are kept');
  return { pattern, random: rand !== undefined };
}

function readPercentOf({ options }: FioJob, pattern: string, reading: Reading): number {
  if (pattern === 'read') return 100;
  if (pattern !== 'rw' && pattern !== 'readwrite') return 0;
  const mix = [...options.values()].findLast(({ key }) => key.startsWith('rwmix'));
  if (!mix) return 50;
  const percent = numberOf(mix.value, mix, [0, 100], reading);
  return mix.key === 'rwmixread' ? percent : 100 - percent;
}

function randomPercentsOf({ options }: FioJob, reading: Reading): Both<number> {
  const option = options.get('percentage_random');
  // `randread:8` seeks once in every 8 I/Os.
  const run = Math.max(1, Number(/:(\d{1,9})/.exec(options.get('rw')?.value ?? '')?.[1] ?? 1));
  return both((direction) => {
    const part = option && directionsOf(option, SLOT)[direction];
    return (option && part ? numberOf(part, option, [0, 100], reading) : 100) / run;
  });
}

function splitSizes(part: string, option: FioOption, reading: Reading): SizeShare[] {
  if (part.split(':').length > MOST_SPLITS) refuseValue(option, `at most ${MOST_SPLITS} sizes`, reading);
  const entries = part
    .split(':')
    .filter(Boolean)
    .map((entry) => {
      const [size = '', share] = entry.split('/');
      const percent = share ? numberOf(share, option, [0, 100], reading) : undefined;
      return { bytes: numberOf(size, option, POSITIVE, reading), percent };
    });
  const given = entries.reduce((sum, { percent }) => sum + (percent ?? 0), 0);
  if (given > 100)
    reading.refuse(option.place, `the percentages of bssplit add up to ${given}, which is over 100`);
  const blanks = entries.filter(({ percent }) => percent === undefined).length;
  const sizes = entries.map(({ bytes, percent }) => ({ bytes, percent: percent ?? (100 - given) / blanks }));
  const commonest = sizes.toSorted((a, b) => a.percent - b.percent).at(-1);
  if (!commonest) refuseValue(option, 'sizes and percentages, such as 4k/70:64k/30', reading);
  if (blanks === 0 && given < 100) {
    reading.warn(
      option.place,
      `the percentages of bssplit add up to ${given}; the commonest size takes the rest`,
    );
    commonest.percent += 100 - given;
  }
  return sizes;
}

function rangeSizes(part: string, option: FioOption, reading: Reading): SizeShare[] {
  const ends = part.split(/[-:]/);
  if (ends.length !== 2) refuseValue(option, 'two sizes, such as 4k-16k', reading);
  const bytes = ends.map((end) => numberOf(end, option, POSITIVE, reading));
  return sizesBetween(Math.min(...bytes), Math.max(...bytes), Math.min(...bytes));
}

/** `bssplit` overrides `bsrange`, which overrides `bs`, whatever their order. */
function sizesOf({ options }: FioJob, direction: 0 | 1, reading: Reading): SizeShare[] {
  for (const key of ['bssplit', 'bsrange', 'bs']) {
    const option = options.get(key);
    if (option?.value === '') refuseValue(option, 'a size', reading);
    const part = option && directionsOf(option, key === 'bs' ? SLOT : /,/)[direction];
    if (!option || !part) continue;
    if (key === 'bs') return [{ bytes: numberOf(part, option, POSITIVE, reading), percent: 100 }];
    return (key === 'bssplit' ? splitSizes : rangeSizes)(part, option, reading);
  }
  return DEFAULT_SIZES;
}

function depthOf({ options }: FioJob, reading: Reading): number {
  const option = options.get('iodepth');
  if (!option) return 1;
  const depth = numberOf(option.value, option, POSITIVE, reading);
  const named = options.get('ioengine');
  const engine = named?.value.split(' ')[0] ?? 'psync';
  if (named && engine.includes('${'))
    reading.warn(named.place, `${written(named)} is taken as an asynchronous engine`);
  const caching = [...options.values()].findLast(({ key }) => key === 'direct' || key === 'buffered');
  const direct = caching !== undefined && isOn(caching) === (caching.key === 'direct');
  const cause = SYNCHRONOUS_ENGINES.has(engine)
    ? `the ${engine} engine is synchronous`
    : engine === 'libaio' && !direct && 'libaio queues only with direct=1';
  if (!cause || depth === 1) return depth;
  reading.warn(
    option.place,
    `${written(option)} has no effect, since ${cause}: each clone keeps one I/O in flight`,
  );
  return 1;
}

/** One clone's cap. fio caps reads and writes apart, and sends whichever is due. */
function rateOf(
  { options }: FioJob,
  shares: Both<number>,
  sizes: Both<SizeShare[]>,
  reading: Reading,
): number | null {
  const [inIos, inBytes] = [options.get('rate_iops'), options.get('rate')];
  const capOf = (option: FioOption | undefined, direction: 0 | 1): number => {
    const part = option && directionsOf(option, SLOT)[direction];
    return (option && part && numberOf(part, option, [0, POSITIVE[1]], reading)) || Number.POSITIVE_INFINITY;
  };
  const caps = both((way) =>
    shares[way] === 0 ? 0 : Math.min(capOf(inIos, way), capOf(inBytes, way) / meanBytes(sizes[way])),
  );
  const total = caps[0] + caps[1];
  const place = (inIos ?? inBytes)?.place;
  if (!place) return null;
  if (!Number.isFinite(total)) {
    const halfCapped = caps.some((cap) => cap > 0 && Number.isFinite(cap));
    if (halfCapped)
      reading.warn(place, 'a cap on one direction of a mix is not simulated: the job is uncapped');
    return null;
  }
  const cappedPercent = Math.round((caps[0] / total) * 100);
  if (Math.abs(cappedPercent - shares[0] * 100) > 1) {
    reading.warn(
      place,
      `fio caps reads and writes apart, so at the cap it sends ${cappedPercent}% reads; the mix as written is kept`,
    );
  }
  return total;
}

function warnOfUnsimulated({ options }: FioJob, writes: boolean, reading: Reading): void {
  for (const option of options.values()) {
    const subject = UNSIMULATED_SUBJECTS.get(option.key);
    if (!subject || /^(0|none|random|null)$/.test(option.value)) continue;
    if (option.key === 'verify' && (!writes || options.get('do_verify')?.value === '0')) continue;
    reading.warn(option.place, `${written(option)}: ${subject} not simulated`);
  }
  if (options.get('rate_process')?.value === 'poisson') {
    reading.guesses.add(
      'Capped I/Os are evenly spaced, where rate_process=poisson would space them at random.',
    );
  }
}

/** What a job sends, or undefined if it sends no reads or writes. */
export function jobSettings(job: FioJob, reading: Reading): IoSettings | undefined {
  const { options, place } = job;
  const { pattern, random } = patternOf(job, reading);
  const engine = options.get('ioengine');
  const idle = pattern === 'trim' ? options.get('rw') : DISKLESS_ENGINES.has(engine?.value ?? '') && engine;
  if (idle) {
    reading.warn(
      idle.place,
      `the job ${shown(job.name)} is left out: ${written(idle)} sends no reads or writes to a disk`,
    );
    return undefined;
  }
  const readPercent = readPercentOf(job, pattern, reading);
  const shares: Both<number> = [readPercent / 100, 1 - readPercent / 100];
  const randoms: Both<number> = random ? randomPercentsOf(job, reading) : [0, 0];
  const randomPercent = randoms[0] * shares[0] + randoms[1] * shares[1];
  const sizes = both((direction) => sizesOf(job, direction, reading));
  const sizePlace = (options.get('bssplit') ?? options.get('bsrange') ?? options.get('bs'))?.place ?? place;
  // With this option the two sizes are for sequential and random I/O.
  const weights = isOn(options.get('bs_is_seq_rand'))
    ? [1 - randomPercent / 100, randomPercent / 100]
    : shares;
  const mixed = sizes.flatMap((list, way) =>
    list.map((size) => ({ ...size, percent: size.percent * (weights[way] ?? 0) })),
  );
  if (!weights.includes(0) && JSON.stringify(sizes[0]) !== JSON.stringify(sizes[1])) {
    reading.warn(
      sizePlace,
      `the two kinds of I/O draw from one mix of their sizes, ${grouped(Math.round(meanBytes(mixed)))} bytes on average`,
    );
  }
  const numjobs = options.get('numjobs');
  const clones = numjobs ? numberOf(numjobs.value, numjobs, POSITIVE, reading) : 1;
  const cloneIops = rateOf(job, shares, sizes, reading);
  warnOfUnsimulated(job, readPercent < 100, reading);
  const settings = {
    blockBytes: blockBytesOf(mixed, sizePlace, reading),
    readPercent,
    randomPercent,
    outstanding: depthOf(job, reading) * clones,
    rateIops: cloneIops === null ? null : cloneIops * clones,
  };
  return withinLimits(settings, (numjobs ?? options.get('iodepth'))?.place ?? place, reading);
}
