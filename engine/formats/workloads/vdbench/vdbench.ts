import { grouped, shown } from '../../../lab/wording.ts';
import { rounded } from '../io-settings.ts';
import {
  type ImportedWorkload,
  type ImportedWorkloads,
  type IoSettings,
  MOST_PHASES,
  type Phase,
  type WorkloadReadOptions,
} from '../model.ts';
import { Reading } from '../reading.ts';
import { type Definition, type Definitions, defineAll } from './definitions.ts';
import { References } from './references.ts';
import { type Member, type Overrides, passSettings, sharesOf } from './run.ts';
import { scanParameters } from './scan.ts';
import { loopValuesOf, PERCENT, POSITIVE, type Range, secondsOf } from './values.ts';

const LOOPS = new Map<string, Range>([
  ['xfersize', POSITIVE],
  ['threads', POSITIVE],
  ['iorate', [0.001, 1e15]],
  ['rdpct', PERCENT],
  ['wrpct', PERCENT],
  ['seekpct', PERCENT],
]);
const DEFAULT_ELAPSED_SEC = 30;
const DEFAULT_CURVE = [10, 50, 70, 80, 90, 100];
/** Workloads times their volumes, over all phases. */
const MOST_PAIRS = 1_000_000;
const MOST_ENTRIES = 20_000;

interface Pass {
  overrides: Overrides;
  /** The values that tell it from the run's other passes. */
  labels: string[];
}

/** Phases as they are laid end to end, and the workloads that they have named so far. */
interface Schedule {
  phases: Phase[];
  workloads: Map<Definition, ImportedWorkload & { index: number }>;
  endSec: number;
  pairs: number;
  entries: number;
}

const rateWord = (rd: Definition): string | undefined =>
  rd.parameters.get('iorate')?.values.join().toLowerCase();

/** Every combination of a run's loops, the first outermost; at most one more than can be kept. */
function passesOf(rd: Definition, reading: Reading): Pass[] {
  let passes: Pass[] = [{ overrides: {}, labels: [] }];
  for (const [key, parameter] of rd.parameters) {
    const range = LOOPS.get(key);
    if (!range || (key === 'iorate' && /^(max|curve)$/.test(rateWord(rd) ?? ''))) continue;
    const values = loopValuesOf(parameter, key, range, reading);
    passes = passes.slice(0, Math.ceil((MOST_PHASES + 1) / values.length)).flatMap(({ overrides, labels }) =>
      values.map((value) => ({
        overrides: { ...overrides, [key]: value },
        labels: values.length > 1 ? [...labels, `${key}=${rounded(value)}`] : labels,
      })),
    );
  }
  return passes;
}

function membersOf(rd: Definition, sds: References, wds: References, reading: Reading): Member[] {
  const [wdNames, sdNames] = [rd.parameters.get('wd'), rd.parameters.get('sd')];
  if (!wdNames && !sdNames)
    reading.warn(rd.place, `the run ${shown(rd.name)} names no wd or sd, and is left out`);
  // A run that names only volumes is a workload of its own.
  const named = wdNames ? wds.of(wdNames) : sdNames ? [{ ...rd, parameters: new Map() }] : [];
  return named.map((wd) => {
    const reference = sdNames ?? wd.parameters.get('sd');
    const found = reference ? sds.of(reference) : [];
    if (found.length > 0) return { wd, sds: found };
    reading.warn(wd.place, `${shown(wd.name)} has no sd; it is taken to run on one volume`);
    return { wd, sds: [{ name: '', place: wd.place, parameters: new Map() }] };
  });
}

function noteLimits(rd: Definition, members: Member[], reading: Reading): void {
  if (!rd.parameters.has('iorate') && members.some(({ wd }) => !wd.parameters.has('iorate'))) {
    reading.warn(rd.place, `the run ${shown(rd.name)} has no iorate; it is taken as max`);
  }
  const endsEarly =
    [...rd.parameters.keys()].some((key) => key.startsWith('maxdata')) ||
    [rd, ...members.map(({ wd }) => wd)].some(({ parameters }) =>
      /^eof$/i.test(parameters.get('seekpct')?.values[0] ?? ''),
    );
  if (endsEarly)
    reading.guesses.add(
      'Runs last their whole elapsed time, though maxdata or seekpct=eof may end one sooner.',
    );
  const capped = !/^(max|curve)$/.test(rateWord(rd) ?? 'max');
  if (capped && !/^d/i.test(rd.parameters.get('distribution')?.values[0] ?? '')) {
    reading.guesses.add('Capped I/Os are evenly spaced, where Vdbench would space them at random.');
  }
  if (!capped && members.length > 1 && members.some(({ wd }) => wd.parameters.has('skew'))) {
    reading.warn(
      rd.place,
      `with no fixed iorate, the skews in ${shown(rd.name)} only divide the threads of shared volumes`,
    );
  }
}

function indexOf({ wd, sds }: Member, settings: IoSettings, schedule: Schedule): number {
  const known = schedule.workloads.get(wd);
  if (known) return known.index;
  const index = schedule.workloads.size;
  const targets = sds.flatMap(({ parameters }) => parameters.get('lun')?.values[0] ?? []);
  schedule.workloads.set(wd, { name: wd.name, ...settings, targets, index });
  return index;
}

/** False once the schedule is full. */
function addRun(rd: Definition, members: Member[], schedule: Schedule, reading: Reading): boolean {
  const time = (key: string): number | undefined => secondsOf(rd.parameters.get(key), reading);
  const durationSec = (time('elapsed') || DEFAULT_ELAPSED_SEC) + (time('warmup') ?? 0);
  const shares = sharesOf(members, rd, reading);
  const curve = rd.parameters.get('curve');
  const points =
    rateWord(rd) !== 'curve'
      ? []
      : curve
        ? loopValuesOf(curve, 'curve', [0.001, 1000], reading)
        : DEFAULT_CURVE;
  for (const { overrides, labels } of passesOf(rd, reading)) {
    schedule.pairs += members.reduce((sum, { sds }) => sum + sds.length, 0);
    const settings = passSettings(members, shares, overrides, reading);
    for (const point of [undefined, ...points]) {
      const { phases } = schedule;
      schedule.entries += members.length;
      if (phases.length >= MOST_PHASES || schedule.pairs > MOST_PAIRS || schedule.entries > MOST_ENTRIES)
        return false;
      const workloads = members.flatMap((member, at) => {
        const own = settings[at];
        const fraction = shares[at]?.fraction;
        const part = point && fraction ? { percentOfPeak: rounded(point * fraction) } : {};
        return own ? [{ name: member.wd.name, index: indexOf(member, own, schedule), ...own, ...part }] : [];
      });
      const details = point === undefined ? labels : [...labels, `${point}% of peak`];
      const name = details.length > 0 ? `${rd.name} (${details.join(', ')})` : rd.name;
      const startSec = rounded(schedule.endSec + (phases.length > 0 ? (time('pause') ?? 0) : 0));
      phases.push({ name, startSec, durationSec, workloads });
      schedule.endSec = startSec + durationSec;
    }
  }
  return true;
}

function scheduleOf(definitions: Definitions, reading: Reading): Schedule {
  const schedule: Schedule = { phases: [], workloads: new Map(), endSec: 0, pairs: 0, entries: 0 };
  const [sds, wds] = [new References(definitions.sd, reading), new References(definitions.wd, reading)];
  for (const rd of definitions.rd) {
    const members = membersOf(rd, sds, wds, reading);
    if (members.length === 0) continue;
    noteLimits(rd, members, reading);
    if (addRun(rd, members, schedule, reading)) continue;
    reading.warn(
      rd.place,
      `there are too many runs; only the first ${grouped(schedule.phases.length)} are kept`,
    );
    return schedule;
  }
  for (const wd of definitions.wd.filter((each) => !schedule.workloads.has(each))) {
    reading.warn(wd.place, `no run names ${shown(wd.name)}, so it is left out`);
  }
  return schedule;
}

/** Whether text is a Vdbench parameter file. */
export function looksLikeVdbench(text: string): boolean {
  return /^[^\S\n]{0,80}(?:sd|wd|rd|fsd|fwd)=[^\s,]{1,200},/im.test(text);
}

/** Reads a Vdbench parameter file. Throws an InputError if it gives nothing to run. */
export function readVdbench(text: string, options: WorkloadReadOptions = {}): ImportedWorkloads {
  const reading: Reading = new Reading(options);
  const parameters = scanParameters(text, reading);
  const definitions = defineAll(parameters, reading);
  const [firstRun] = definitions.rd;
  if (!firstRun)
    reading.refuse(
      undefined,
      'there is no run, so nothing would happen: add one, such as rd=run1,wd=*,iorate=max',
    );
  const concatenates = parameters.some(
    ({ key, values }) => key.startsWith('concat') && /^y/i.test(values[0] ?? ''),
  );
  for (const wd of definitions.wd) {
    const threads = wd.parameters.get('threads');
    if (threads && !concatenates)
      reading.warn(
        threads.place,
        'Vdbench takes threads on a wd only with concatenatesds=yes; it is used as if that were set',
      );
  }
  const schedule = scheduleOf(definitions, reading);
  if (schedule.phases.length === 0) {
    const cause = reading.warnings[0];
    reading.refuse(cause ?? firstRun.place, `no run has a workload${cause ? `: ${cause.message}` : ''}`);
  }
  const workloads = [...schedule.workloads.values()].map(({ index: _, ...workload }) => workload);
  const { warnings, guesses } = reading;
  return {
    kind: 'workloads',
    format: 'vdbench',
    workloads,
    phases: schedule.phases,
    warnings,
    guesses: [...guesses],
  };
}
