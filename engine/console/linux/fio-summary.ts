// fio's closing summary, from the counts of every I/O that its jobs finished.

import * as wasm from '../../runtime/generated/bindings.ts';
import { emptyTally, ratio, type Tally, tallyFigures } from '../../runtime/tally.ts';
import { PS_PER_US } from '../../runtime/units.ts';
import type { World } from '../../runtime/world.ts';
import { dateParts } from '../clock.ts';
import { inRows } from '../layout.ts';
import { hasFailed, type JobRun, workloadOf } from './fio-jobs.ts';

const PERCENTILES = [1, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 95, 99, 99.5, 99.9, 99.95, 99.99];
const DIRECTIONS = { read: 'reads', write: 'writes' } as const;
type Direction = keyof typeof DIRECTIONS;

interface Side {
  tally: Tally;
  squaresPs: number;
}

function sideOf(world: World, runs: JobRun[], direction: Direction): Side {
  const { core } = world;
  const side = { tally: emptyTally(), squaresPs: 0 };
  const { tally } = side;
  for (const run of runs) {
    const workload = workloadOf(world, run);
    if (!workload) continue;
    const job = core.at(wasm.Job, workload.job);
    const { count, bytes, latencyPs, squaresPs, spread } = core.at(
      wasm.Completions,
      job[DIRECTIONS[direction]],
    );
    if (count === 0 || !spread) continue;
    const histogram = core.at(wasm.Histogram, spread);
    for (const [offset, ios] of core.buckets(histogram).entries()) {
      const bucket = histogram.first + offset;
      tally.buckets.set(bucket, (tally.buckets.get(bucket) ?? 0) + ios);
    }
    tally.sums.completed += count;
    tally.sums.bytes += bytes;
    tally.sums.latencyPs += latencyPs;
    side.squaresPs += squaresPs;
    tally.minPs = Math.min(tally.minPs, histogram.minPs);
    tally.maxPs = Math.max(tally.maxPs, histogram.maxPs);
    const endPs = Math.max(job.lastDonePs, (run.stoppedUs ?? 0) * PS_PER_US);
    tally.spanPs = Math.max(tally.spanPs, endPs - run.sinceUs * PS_PER_US);
  }
  return side;
}

/** As fio shortens a number: at most four digits, and one decimal below 100. */
function short(value: number, base: number, units: string[]): string {
  let [amount, unit] = [value, 0];
  for (; Math.round(amount) > 9999 && unit < units.length - 1; unit++) amount /= base;
  return `${unit > 0 && amount < 99.95 ? amount.toFixed(1) : Math.round(amount)}${units[unit]}`;
}

const binary = (bytes: number): string => short(bytes, 1024, ['B', 'KiB', 'MiB', 'GiB', 'TiB']);
const decimal = (bytes: number): string => short(bytes, 1000, ['B', 'kB', 'MB', 'GB', 'TB']);

function rates({ sums, spanPs }: Tally): { iops: number; bandwidth: string; ms: number } {
  const bytesPerSec = ratio(sums.bytes, spanPs / 1e12);
  const bandwidth = `${binary(bytesPerSec)}/s (${decimal(bytesPerSec)}/s)`;
  return { iops: ratio(sums.completed, spanPs / 1e12), bandwidth, ms: Math.round(spanPs / 1e9) };
}

/** The latency below which a share of the I/Os fall is the median of twice that many. */
function percentileUs(tally: Tally, percent: number): number {
  const completed = (2 * tally.sums.completed * percent) / 100;
  return tallyFigures({ ...tally, sums: { ...tally.sums, completed } }).latencyUs.p50;
}

function sideLines(direction: Direction, { tally, squaresPs }: Side): string[] {
  const { completed, bytes, latencyPs } = tally.sums;
  if (completed === 0) return [];
  const { iops, bandwidth, ms } = rates(tally);
  const meanPs = latencyPs / completed;
  const deviationPs = Math.sqrt(Math.max(0, squaresPs / completed - meanPs * meanPs));
  const us = (ps: number, digits: number): string => (ps / PS_PER_US).toFixed(digits);
  const cells = PERCENTILES.map(
    (percent) =>
      `${percent.toFixed(2).padStart(5)}th=[${percentileUs(tally, percent).toFixed(0).padStart(5)}]`,
  );
  return [
    `  ${direction}: IOPS=${short(iops, 1000, ['', 'k', 'M'])}, BW=${bandwidth}(${binary(bytes)}/${ms}msec)`,
    `     lat (usec): min=${us(tally.minPs, 0)}, max=${us(tally.maxPs, 0)}, avg=${us(meanPs, 2)}, stdev=${us(deviationPs, 2)}`,
    '    lat percentiles (usec):',
    ...inRows(cells, 4).map((some, at, all) => `     | ${some.join(', ')}${at < all.length - 1 ? ',' : ''}`),
  ];
}

function reportLines(world: World, runs: JobRun[], pid: number): string[] {
  const [first] = runs;
  if (!first) return [];
  const [read, write] = [sideOf(world, runs, 'read'), sideOf(world, runs, 'write')];
  const failed = runs.filter((run) => hasFailed(world, run));
  const clones = runs.reduce((sum, run) => sum + run.clones, 0);
  const error = failed.length > 0 ? ' 5 (func=io_u error, error=Input/output error)' : ' 0';
  const { weekday, day, month, year, time } = dateParts(world);
  return [
    ...failed.map(({ file }) => `fio: io_u error on file ${file}: Input/output error`),
    `${first.name}: (groupid=${first.group}, jobs=${clones}): err=${error}: pid=${pid}: ${weekday} ${month} ${day} ${time} ${year}`,
    ...sideLines('read', read),
    ...sideLines('write', write),
    `     issued rwts: total=${read.tally.sums.completed},${write.tally.sums.completed},0,0 short=0,0,0,0 dropped=0,0,0,0`,
  ];
}

function statusLines(world: World, runs: JobRun[], group: number): string[] {
  const lines = (['read', 'write'] as const).flatMap((direction) => {
    const { tally } = sideOf(world, runs, direction);
    const { bandwidth, ms } = rates(tally);
    const { bytes } = tally.sums;
    if (bytes === 0) return [];
    return `${direction.toUpperCase().padStart(7)}: bw=${bandwidth}, io=${binary(bytes)} (${decimal(bytes)}), run=${ms}msec`;
  });
  return ['', `Run status group ${group} (all jobs):`, ...lines];
}

export function summary(world: World, all: JobRun[], pid: number): string[] {
  const started = all.filter(({ phase }) => phase !== 'waiting');
  const groups = [...new Set(started.map(({ group }) => group))].map((group) => ({
    group,
    runs: started.filter((run) => run.group === group),
  }));
  const reports = groups.flatMap(({ runs }) =>
    runs[0]?.reportsWithGroup ? [runs] : runs.map((run) => [run]),
  );
  return [
    '',
    ...reports.flatMap((runs) => reportLines(world, runs, pid)),
    ...groups.flatMap(({ runs, group }) => statusLines(world, runs, group)),
  ];
}
