import { availableParallelism } from 'node:os';
import { refuse } from '../../../../engine/lab/problems.ts';
import type { GradeJob } from '../../../../engine/training/grade.ts';
import { bundledFile, bundledNames, loadLab } from '../../../files/lab-files.ts';
import { checkWritable, isSameFile, saveFile } from '../../../files/saving.ts';
import { wholeNumberFrom, workersFrom } from '../../../library/option-values.ts';
import { type AddCommand, CheckFailed, workersOption } from '../../command.ts';
import { pageOf } from '../../output/table.ts';
import { jsonText, type Terminal } from '../../output/terminal.ts';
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
  // `--csv *.labsnap` would take the first student's work for the name.
  if (/\.(labsnap|ya?ml)$/i.test(csv) || inputs.some((each) => isSameFile(each, csv)))
    refuse(`--csv would replace a lab or a snapshot; name another file, such as marks.csv`);
}

async function grade(paths: string[], options: GradeOptions, terminal: Terminal): Promise<void> {
  const { stdout, stderr } = terminal;
  const { csv, exercise } = options;
  const settings = {
    budgetSeconds: wholeNumberFrom('--budget', options.budget, 1, MOST_BUDGET_SECONDS) ?? BUDGET_SECONDS,
    against: standardFrom(exercise),
  };
  const workers = workersFrom(options.workers) ?? availableParallelism();
  const files = snapshotFiles(paths);
  if (csv !== undefined) checkCsvTarget(csv, exercise === undefined ? files : [...files, exercise]);
  const grades = await gradeFiles(files, settings, workers, (done) => {
    if (stderr.isTTY) stderr.write(done < files.length ? `\rGraded ${done} of ${files.length}` : '\r\x1b[K');
  });
  const page = pageOf(terminal);
  stdout.write(options.json ? jsonText({ students: grades }) : gradesText(grades, page));
  if (csv !== undefined) await saveFile(csv, gradesCsv(grades));
  if (grades.some(({ status }) => status !== 'graded')) throw new CheckFailed();
}

export const addGradeCommand: AddCommand = (program, terminal) => {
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
    .addOption(workersOption())
    .option('--json', 'print JSON')
    .action((paths: string[], options: GradeOptions) => grade(paths, options, terminal));
};
