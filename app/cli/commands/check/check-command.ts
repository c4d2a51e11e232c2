import { type Command, CommanderError } from 'commander';
import { healthReport } from '../../../../engine/explain/health/report.ts';
import { durationPs } from '../../../../engine/lab/fields.ts';
import { SAMPLE_PS, Simulation } from '../../../../engine/runtime/simulation.ts';
import { type LoadedLab, loadLab } from '../../files/lab-files.ts';
import { columnsOf, jsonText, painterFor, type Terminal } from '../../output/terminal.ts';
import { checkText } from './check-report.ts';

interface CheckOptions {
  json?: boolean;
  strict?: boolean;
}

/** The code of the error that ends a check which has printed its report and failed. */
export const CHECK_FAILED = 'fabriclab.checkFailed';

/** What a timeline does later is not the state to judge. */
function simulationOf({ lab, snapshot }: LoadedLab): Simulation {
  if (!snapshot)
    return new Simulation({ ...lab, timeline: lab.timeline.filter(({ at }) => durationPs(at) === 0n) });
  const { present } = snapshot.saved;
  return new Simulation({
    ...snapshot.saved,
    present: { ...present, lab: { ...present.lab, timeline: [] } },
  });
}

function check(argument: string, { json, strict }: CheckOptions, { stdout, env }: Terminal): void {
  const loaded = loadLab(argument);
  const simulation = simulationOf(loaded);
  // Logins finish in the first half, and load is measured over the second.
  simulation.advanceTo(simulation.nowPs + SAMPLE_PS / 2n);
  simulation.startMeasuring();
  simulation.advanceTo(simulation.nowPs + SAMPLE_PS / 2n);
  const figures = simulation.measured();
  const report = simulation.inspect((world) => healthReport(world, figures));
  const passed = report.counts.error === 0 && !(strict && report.counts.warning > 0);
  const result = { lab: loaded.lab.name, passed, ...report };
  const page = { paint: painterFor(stdout, env), columns: columnsOf(stdout) };
  stdout.write(json ? jsonText(result) : checkText(result, page));
  if (!passed) throw new CommanderError(1, CHECK_FAILED, 'the check failed');
}

export function addCheckCommand(program: Command, labHelp: string, terminal: Terminal): void {
  program
    .command('check')
    .description("validate a lab, and report its fabric's health")
    .argument('<lab>', labHelp)
    .option('--strict', 'fail on warnings as well as errors')
    .option('--json', 'print JSON, with every finding')
    .action((lab: string, options: CheckOptions) => check(lab, options, terminal));
}
