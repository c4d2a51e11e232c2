import { check } from '../../../library/check.ts';
import { type AddCommand, CheckFailed, LAB_HELP } from '../../command.ts';
import { pageOf } from '../../output/table.ts';
import { jsonText, type Terminal } from '../../output/terminal.ts';
import { checkText } from './check-report.ts';

interface CheckOptions {
  json?: boolean;
  strict?: boolean;
}

function printCheck(argument: string, { json, strict }: CheckOptions, terminal: Terminal): void {
  const { stdout } = terminal;
  const result = check(argument, { strict });
  const page = pageOf(terminal);
  stdout.write(json ? jsonText(result) : checkText(result, page));
  if (!result.passed) throw new CheckFailed();
}

export const addCheckCommand: AddCommand = (program, terminal) => {
  program
    .command('check')
    .description("validate a lab, and report its fabric's health")
    .argument('<lab>', LAB_HELP)
    .option('--strict', 'fail on warnings as well as errors')
    .option('--json', 'print JSON, with every finding')
    .action((lab: string, options: CheckOptions) => printCheck(lab, options, terminal));
};
