import { refuse } from '../../../../engine/lab/problems.ts';
import { exerciseProblems } from '../../../../engine/training/check-exercise.ts';
import { verifyExercise } from '../../../../engine/training/solve.ts';
import { loadLab } from '../../../files/lab-files.ts';
import { type AddCommand, CheckFailed, LAB_HELP } from '../../command.ts';
import { pageOf, tableLines } from '../../output/table.ts';
import { jsonText, type Terminal } from '../../output/terminal.ts';

function verify(argument: string, { json }: { json?: boolean }, terminal: Terminal): void {
  const { stdout } = terminal;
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
  const page = pageOf(terminal);
  const text = `${tableLines({ align: 'rlw', rows }, page).join('\n')}\n`;
  stdout.write(json ? jsonText({ lab: lab.name, passed, steps }) : text);
  if (!passed) throw new CheckFailed();
}

export const addVerifyCommand: AddCommand = (program, terminal) => {
  program
    .command('verify')
    .description("check that each of an exercise's steps starts unsolved, and that its solution passes")
    .argument('<lab>', LAB_HELP)
    .option('--json', 'print JSON')
    .action((lab: string, options: { json?: boolean }) => verify(lab, options, terminal));
};
