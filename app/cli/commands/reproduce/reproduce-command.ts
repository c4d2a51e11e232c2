import type { Claim, ClaimResult } from '../../../../engine/analysis/reproduce/claim.ts';
import { EXPERIMENTS } from '../../../../engine/analysis/reproduce/experiments.ts';
import { refuse } from '../../../../engine/lab/problems.ts';
import { shown } from '../../../../engine/lab/wording.ts';
import { bundledFile, loadLab } from '../../../files/lab-files.ts';
import { seedFrom, workersFrom } from '../../../library/option-values.ts';
import { createPool } from '../../../pool/pool.ts';
import { type AddCommand, workersOption } from '../../command.ts';
import { Progress } from '../../output/progress.ts';
import { pageOf } from '../../output/table.ts';
import { jsonText, type Terminal } from '../../output/terminal.ts';
import { claimsText } from './claims-report.ts';

interface ReproduceOptions {
  json?: boolean;
  seed?: string;
  only?: string;
  workers?: string;
}

/** The ids of the claims that --only names, by report or one by one. */
function chosenIds(only: string | undefined): Set<string> {
  const claims = EXPERIMENTS.flatMap((experiment) => experiment.claims);
  const named = (word: string): Claim[] => {
    const name = word.trim().toUpperCase();
    const found = claims.filter(({ id, report }) => id === name || report === name);
    if (found.length > 0) return found;
    const ranges = [...new Set(claims.map(({ report }) => report))].map(
      (letter) => `${letter}1 to ${claims.findLast(({ report }) => report === letter)?.id}`,
    );
    return refuse(`--only names ${shown(word)}; write reports' letters or claims (${ranges.join(', ')})`);
  };
  return new Set((only?.split(',').flatMap(named) ?? claims).map(({ id }) => id));
}

async function simulate(
  ids: Set<string>,
  seed: number,
  workers: number | undefined,
  progress: Progress,
): Promise<ClaimResult[]> {
  // By its full path, so that a file of the same name can't stand in for a test bed.
  const jobs = EXPERIMENTS.filter(({ claims }) => claims.some(({ id }) => ids.has(id))).map(
    ({ id, lab }) => ({ kind: 'experiment', id, lab: loadLab(bundledFile(lab)).lab, seed }) as const,
  );
  const pool = createPool(workers);
  let finished = 0;
  try {
    const results = await Promise.all(
      jobs.map(async (job) => {
        const { claims } = await pool.run(job);
        progress.update(++finished / jobs.length);
        return claims;
      }),
    );
    return results.flat().filter(({ id }) => ids.has(id));
  } finally {
    pool.cancel();
  }
}

/** Prints the claims, and then fails if any is missed. */
async function reproduce(options: ReproduceOptions, terminal: Terminal): Promise<void> {
  const { stdout, stderr } = terminal;
  const seed = seedFrom(options.seed) ?? 1;
  const progress = new Progress(stderr);
  const claims = await simulate(
    chosenIds(options.only),
    seed,
    workersFrom(options.workers),
    progress,
  ).finally(() => progress.clear());
  const page = pageOf(terminal);
  stdout.write(options.json ? jsonText({ claims }) : claimsText(claims, seed, page));
  const missed = claims.filter(({ verdict }) => verdict === 'missed').map(({ id }) => id);
  if (missed.length > 0) throw new Error(`the simulation misses ${missed.join(', ')}`);
}

export const addReproduceCommand: AddCommand = (program, terminal) => {
  program
    .command('reproduce')
    .description('simulate every published claim, and print it beside the simulated value')
    .option('--only <list>', 'reports or claims, such as A,B1')
    .option('--seed <n>', 'the random seed (default: 1)')
    .addOption(workersOption())
    .option('--json', 'print JSON')
    .action((options: ReproduceOptions) => reproduce(options, terminal));
};
