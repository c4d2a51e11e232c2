import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { type Command, CommanderError } from 'commander';
import { refuse } from '../../../../engine/lab/problems.ts';
import { shown } from '../../../../engine/lab/wording.ts';
import { exerciseProblems } from '../../../../engine/training/check-exercise.ts';
import type { GradeJob } from '../../../../engine/training/grade.ts';
import { verifyExercise } from '../../../../engine/training/solve.ts';
import { writeAtomically } from '../../../desktop/atomic-write.ts';
import { fileError } from '../../../server/lab-bytes.ts';
import { bundledFile, bundledNames, loadLab } from '../../files/lab-files.ts';
import { checkWritable } from '../../files/writable.ts';
import { tableLines } from '../../output/table.ts';
import { columnsOf, jsonText, painterFor, type Terminal } from '../../output/terminal.ts';
import { workersFrom } from '../../pool/pool.ts';
import { CHECK_FAILED } from '../check/check-command.ts';
import { gradeFiles, snapshotFiles } from './grade-files.ts';
import { gradesCsv, gradesText } from './grade-report.ts';

const BUDGET_SECONDS = 600;
const MOST_BUDGET_SECONDS = 86_400;

interface GradeOptions {
  exercise?: string;
  csv?: string;
  json?: boolean;
  budget?: string;
  workers?: string;
}

function budgetFrom(text = String(BUDGET_SECONDS)): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MOST_BUDGET_SECONDS) return Number(text);
  return refuse(`--budget is ${shown(text)}; write whole seconds from 1 to ${MOST_BUDGET_SECONDS}`);
}

function standardFrom(exercise: string | undefined): GradeJob['against'] {
  if (exercise === undefined)
    return {
      bundled: Object.fromEntries(bundledNames().map((name) => [name, loadLab(bundledFile(name)).lab])),
    };
  const { lab, snapshot } = loadLab(exercise);
  return snapshot
    ? refuse('--exercise is a snapshot; name the lab file that the students were given')
    : { lab };
}

function checkCsvTarget(csv: string, inputs: string[]): void {
  checkWritable('--csv', csv);
  const identity = (path: string): string | undefined => {
    try {
      const { dev, ino } = statSync(path, { bigint: true });
      return `${dev} ${ino}`;
    } catch {
      return undefined;
    }
  };
  const target = identity(csv);
  // `--csv *.labsnap` would take the first student's work for the name.
  if (/\.(labsnap|ya?ml)$/i.test(csv) || (target && inputs.some((each) => identity(each) === target)))
    refuse(`--csv would replace a lab or a snapshot; name another file, such as marks.csv`);
}

async function grade(
  paths: string[],
  options: GradeOptions,
  { stdout, stderr, env }: Terminal,
): Promise<void> {
  const { csv, exercise } = options;
  const settings = { budgetSeconds: budgetFrom(options.budget), against: standardFrom(exercise) };
  const workers = workersFrom(options.workers) ?? availableParallelism();
  const files = snapshotFiles(paths);
  if (csv !== undefined) checkCsvTarget(csv, [...files, exercise ?? '']);
  const grades = await gradeFiles(files, settings, workers, (done) => {
    if (stderr.isTTY) stderr.write(done < files.length ? `\rGraded ${done} of ${files.length}` : '\r\x1b[K');
  });
  const page = { paint: painterFor(stdout, env), columns: columnsOf(stdout) };
  stdout.write(options.json ? jsonText({ students: grades }) : gradesText(grades, page));
  if (csv !== undefined)
    await writeAtomically(csv, gradesCsv(grades)).catch((error: unknown) =>
      refuse(fileError('save', csv, error).message),
    );
  if (grades.some(({ status }) => status !== 'graded'))
    throw new CommanderError(1, CHECK_FAILED, 'a file was not graded');
}

function verify(argument: string, { json }: { json?: boolean }, { stdout, env }: Terminal): void {
  const loaded = loadLab(argument);
  const lab = loaded.snapshot?.lab ?? loaded.lab;
  // A draft is read unchecked.
  const [fault] = exerciseProblems(lab);
  if (fault) refuse(`the exercise is a draft: at ${fault.path.join('.')}, ${fault.message}`);
  const reports = verifyExercise(lab);
  const steps = (lab.exercise?.steps ?? []).map(
    ({ title }, at) => reports[at] ?? { title, problem: 'It cannot be reached.' },
  );
  const passed = steps.every(({ problem }) => problem === undefined);
  const rows = steps.map(({ title, problem }, at) => [
    String(at + 1),
    title,
    { text: problem ?? 'Sound', tone: problem ? ('red' as const) : ('green' as const) },
  ]);
  const page = { paint: painterFor(stdout, env), columns: columnsOf(stdout) };
  const text = `${tableLines({ align: 'rlw', rows }, page).join('\n')}\n`;
  stdout.write(json ? jsonText({ lab: lab.name, passed, steps }) : text);
  if (!passed) throw new CommanderError(1, CHECK_FAILED, 'the exercise is not sound');
}

export function addGradeCommands(program: Command, labHelp: string, terminal: Terminal): void {
  program
    .command('grade')
    .description("score students' snapshots by replaying their actions against your exercise")
    .argument('<snapshots...>', 'snapshot files, or folders of them')
    .option(
      '--exercise <lab>',
      "your lab, or a ticket's base lab (default: the bundled lesson of that title)",
    )
    .option('--csv <file>', 'also save the rows as CSV')
    .option('--budget <seconds>', `about the most CPU time for one file (default: ${BUDGET_SECONDS})`)
    .option('--workers <n>', 'threads to simulate on (default: one for each core)')
    .option('--json', 'print JSON')
    .action((paths: string[], options: GradeOptions) => grade(paths, options, terminal));
  program
    .command('verify')
    .description("check that each of an exercise's steps starts unsolved, and that its solution passes")
    .argument('<lab>', labHelp)
    .option('--json', 'print JSON')
    .action((lab: string, options: { json?: boolean }) => verify(lab, options, terminal));
}
