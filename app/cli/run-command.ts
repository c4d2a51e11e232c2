import { DURATION_HINT, durationPs } from '../../engine/lab/fields.ts';
import { refuse } from '../../engine/lab/problems.ts';
import { shown } from '../../engine/lab/wording.ts';
import { runLab } from '../../engine/runtime/run.ts';
import { loadLab } from './lab-files.ts';
import { Progress } from './progress.ts';
import { reportText } from './report.ts';
import { columnsOf, jsonText, painterFor, type Terminal } from './terminal.ts';

export interface RunOptions {
  until: string;
  from?: string;
  seed?: string;
  json?: boolean;
}

function timePs(option: string, text: string): bigint {
  if (text === '0') return 0n;
  return durationPs(text) ?? refuse(`${option} is ${shown(text)}; ${DURATION_HINT}`);
}

export function seedFrom(text: string): number {
  if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  return refuse(`--seed is ${shown(text)}; write a whole number from 0 to ${Number.MAX_SAFE_INTEGER}`);
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export function run(argument: string, options: RunOptions, { stdout, stderr, env }: Terminal): void {
  const untilPs = timePs('--until', options.until);
  const fromPs = timePs('--from', options.from ?? '0');
  if (untilPs === 0n) refuse('--until must be later than 0, such as 2s');
  if (fromPs >= untilPs) refuse(`--from (${options.from}) must be earlier than --until (${options.until})`);
  const givenSeed = options.seed === undefined ? undefined : seedFrom(options.seed);
  const { lab } = loadLab(argument);
  const seed = givenSeed ?? lab.seed;
  const progress = new Progress(stderr);
  try {
    const report = runLab(lab, {
      untilPs,
      fromPs,
      seed,
      cpuSeconds,
      onProgress: (fraction) => progress.update(fraction),
    });
    progress.clear();
    const page = { paint: painterFor(stdout, env), columns: columnsOf(stdout) };
    stdout.write(options.json ? jsonText(report) : reportText({ ...lab, seed }, report, page));
  } catch (error) {
    progress.clear();
    throw error;
  }
}
