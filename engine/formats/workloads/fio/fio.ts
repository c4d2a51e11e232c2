import { grouped, listed, shown } from '../../../lab/wording.ts';
import { meanBytes, rounded } from '../io-settings.ts';
import {
  type ImportedWorkload,
  type ImportedWorkloads,
  type IoSettings,
  MOST_WORKLOADS,
  type Phase,
  type WorkloadReadOptions,
} from '../model.ts';
import { plainLine, Reading } from '../reading.ts';
import { jobSettings } from './job.ts';
import { READ } from './options.ts';
import { FIO_COMMAND, type FioJob, fioJobs } from './sections.ts';
import { amountOf, isOn, secondsOf } from './values.ts';

/** For a job that others wait for, when its length depends on the storage's speed. */
const ASSUMED_SEC = 30;

interface Run {
  job: FioJob;
  settings: IoSettings;
  /** It waits for every job above it, and so do those below. */
  walled: boolean;
  startSec: number;
  durationSec: number | null;
}

/** How long a capped job takes to move its data, if that is known. */
function transferSec(
  { options }: FioJob,
  { blockBytes, rateIops }: IoSettings,
  reading: Reading,
): number | undefined {
  if (rateIops === null) return undefined;
  const amount = (key: string): number | undefined => {
    const option = options.get(key);
    return option && !option.value.includes('%') ? amountOf(option.value, option, reading) : undefined;
  };
  const bytes = amount('io_size') ?? amount('size');
  const ios =
    amount('number_ios') ||
    (bytes && bytes / (typeof blockBytes === 'number' ? blockBytes : meanBytes(blockBytes)));
  const seconds = ios ? (ios * (amount('loops') || 1) * (amount('numjobs') || 1)) / rateIops : undefined;
  return seconds !== undefined && seconds < 1e9 ? Math.max(seconds, 0.001) : undefined;
}

function durationOf(job: FioJob, settings: IoSettings, reading: Reading): number | null {
  const { options } = job;
  const runtimeSec = secondsOf(options.get('runtime'), reading) || undefined;
  const timeBased = runtimeSec !== undefined && isOn(options.get('time_based'));
  const dataSec = timeBased ? undefined : transferSec(job, settings, reading);
  if (runtimeSec !== undefined && !timeBased && dataSec === undefined) {
    reading.guesses.add(
      'Jobs last their whole runtime. Without time_based, fio ends one sooner if its data runs out.',
    );
  }
  const limits = [runtimeSec, dataSec].filter((seconds) => seconds !== undefined);
  return limits.length === 0
    ? null
    : rounded(Math.min(...limits) + secondsOf(options.get('ramp_time'), reading));
}

function endOf(awaited: Run[], reading: Reading): number {
  for (const run of awaited.filter(({ durationSec }) => durationSec === null)) {
    run.durationSec = ASSUMED_SEC;
    reading.warn(
      run.job.place,
      `${shown(run.job.name)} has no runtime, and a later job waits for it: it is given ${ASSUMED_SEC} s`,
    );
  }
  return Math.max(0, ...awaited.map(({ startSec, durationSec }) => startSec + (durationSec ?? 0)));
}

function schedule(runs: Run[], reading: Reading): void {
  let wallSec = 0;
  for (const [index, run] of runs.entries()) {
    const earlier = runs.slice(0, index);
    if (run.walled) wallSec = endOf(earlier, reading);
    const waitFor = run.job.options.get('wait_for');
    const awaited = earlier.filter(({ job }) => job.name === waitFor?.value);
    if (waitFor && awaited.length === 0)
      reading.warn(waitFor.place, `there is no job ${shown(waitFor.value)} above to wait for`);
    // fio counts a start delay from its own start, not from the end of the wait.
    const delaySec = secondsOf(run.job.options.get('startdelay'), reading);
    run.startSec = rounded(Math.max(wallSec, endOf(awaited, reading), delaySec));
  }
}

function phasesOf(runs: Run[]): Phase[] {
  const phases = new Map<string, Phase>();
  for (const [index, { job, settings, startSec, durationSec }] of runs.entries()) {
    const key = `${startSec} ${durationSec}`;
    const phase = phases.get(key) ?? { name: '', startSec, durationSec, workloads: [] };
    phase.workloads.push({ name: job.name, index, ...settings });
    phases.set(key, phase);
  }
  return [...phases.values()]
    .map((phase) => ({ ...phase, name: phase.workloads.map(({ name }) => name).join(' + ') }))
    .sort((a, b) => a.startSec - b.startSec);
}

function workloadOf({ job, settings }: Run): ImportedWorkload {
  const named = (job.options.get('filename') ?? job.options.get('directory'))?.value ?? '';
  const targets = named.split(/(?<!\\):/).map((target) => target.replaceAll('\\:', ':'));
  return { name: job.name, ...settings, targets: targets.filter(Boolean) };
}

/** Whether text is a fio job file or command. */
export function looksLikeFio(text: string): boolean {
  const lines = text.split(/\r\n?|\n/, 5000).map((line) => plainLine(line.slice(0, 500)));
  const isOption = (line: string): boolean => {
    const key = /^(\w+) *(?:=|$)/.exec(line)?.[1] ?? '';
    return (READ.has(key) && key !== 'name') || /^(readwrite *=|blocksize *=|include \S+$)/.test(line);
  };
  const hasSection = lines.some((line) => /^\[[^\]]+\]\s*([;#]|$)/.test(line));
  return (
    lines.some((line) => FIO_COMMAND.test(line)) || lines.filter(isOption).length >= (hasSection ? 1 : 3)
  );
}

/** Reads a fio job file, or a pasted `fio` command. Throws an InputError where fio would refuse the job. */
export function readFio(text: string, options: WorkloadReadOptions = {}): ImportedWorkloads {
  const reading: Reading = new Reading(options);
  const runs: Run[] = [];
  const leftOut: FioJob[] = [];
  let walled = false;
  for (const job of fioJobs(text, reading)) {
    if (runs.length + leftOut.length >= MOST_WORKLOADS)
      reading.refuse(job.place, `the limit is ${grouped(MOST_WORKLOADS)} jobs a file`);
    walled ||= isOn(job.options.get('stonewall'));
    const settings = jobSettings(job, reading);
    if (settings)
      runs.push({ job, settings, walled, startSec: 0, durationSec: durationOf(job, settings, reading) });
    else leftOut.push(job);
    walled &&= !settings;
  }
  if (leftOut[0] && runs.length === 0) {
    reading.refuse(
      leftOut[0].place,
      `no job reads or writes a disk (${listed(
        leftOut.map(({ name }) => name),
        'and',
      )}); trims and other work are not simulated`,
    );
  }
  if (runs.length === 0)
    reading.refuse(undefined, 'there is no job: add a section with its name, such as [job1]');
  schedule(runs, reading);
  if (runs.some(({ durationSec }) => durationSec === null))
    reading.guesses.add('A job with no runtime runs until it is stopped.');
  if (runs.some(({ job }) => !isOn(job.options.get('direct')))) {
    reading.guesses.add(
      'Every I/O reaches the storage: the page cache that fio uses without direct=1 is not simulated.',
    );
  }
  const { warnings, guesses } = reading;
  return {
    kind: 'workloads',
    format: 'fio',
    workloads: runs.map(workloadOf),
    phases: phasesOf(runs),
    warnings,
    guesses: [...guesses],
  };
}
