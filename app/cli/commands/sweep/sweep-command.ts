import { Option } from 'commander';
import { PRESETS, type PresetId } from '../../../../engine/analysis/presets.ts';
import { AXIS_IDS, type AxisId, readValues } from '../../../../engine/analysis/sweep/axes.ts';
import { planSweep, type SweepRequest } from '../../../../engine/analysis/sweep/plan.ts';
import { PROTOCOLS } from '../../../../engine/analysis/sweep/series.ts';
import { runSweep } from '../../../../engine/analysis/sweep/sweep.ts';
import type { Protocol } from '../../../../engine/lab/fields.ts';
import { refuse } from '../../../../engine/lab/problems.ts';
import { listed, shown } from '../../../../engine/lab/wording.ts';
import { loadLab } from '../../../files/lab-files.ts';
import { seedFrom, workersFrom } from '../../../library/option-values.ts';
import { createPool } from '../../../pool/pool.ts';
import { type AddCommand, LAB_HELP, seedOption, workersOption } from '../../command.ts';
import { Progress } from '../../output/progress.ts';
import { pageOf } from '../../output/table.ts';
import { jsonText, type Terminal } from '../../output/terminal.ts';
import { sweepText } from './sweep-report.ts';

interface SweepOptions {
  over: AxisId;
  values?: string;
  preset?: PresetId;
  protocol?: string[];
  seed?: string;
  workers?: string;
  json?: boolean;
}

function protocolsFrom(lists: string[]): Protocol[] | undefined {
  if (lists.length === 0) return undefined;
  return lists
    .flatMap((list) => list.split(',').map((word) => word.trim()))
    .map(
      (word) =>
        PROTOCOLS.find((protocol) => protocol === word.toLowerCase()) ??
        refuse(`there is no protocol ${shown(word)}; choose from ${listed(PROTOCOLS, 'and')}`),
    );
}

function requestFrom({ over, values, preset, protocol = [], seed }: SweepOptions): SweepRequest {
  const given = values === undefined ? [] : [values];
  const byProtocol = over === 'protocol';
  return {
    over,
    preset,
    values: values === undefined || byProtocol ? undefined : readValues(over, values),
    protocols: protocolsFrom(byProtocol ? [...protocol, ...given] : protocol),
    seed: seedFrom(seed),
  };
}

async function sweep(argument: string, options: SweepOptions, terminal: Terminal): Promise<void> {
  const { stdout, stderr } = terminal;
  const request = requestFrom(options);
  const pool = createPool(workersFrom(options.workers));
  const plan = planSweep(loadLab(argument).lab, request);
  const progress = new Progress(stderr);
  const result = await runSweep(
    plan,
    (job) => pool.run({ kind: 'point', job }),
    ({ progress: { done, total } }) => progress.update(done / (total || 1)),
  ).finally(() => {
    pool.cancel();
    progress.clear();
  });
  const page = pageOf(terminal);
  stdout.write(options.json ? jsonText(result) : sweepText(result, page));
}

export const addSweepCommand: AddCommand = (program, terminal) => {
  program
    .command('sweep')
    .description('measure a lab over a range of loads or settings')
    .argument('<lab>', LAB_HELP)
    .addOption(new Option('--over <axis>', 'what to vary').choices(AXIS_IDS).default('load'))
    .option('--values <list>', 'the values to try, such as 4K,8K,64K')
    .addOption(
      new Option('--preset <name>', "the I/O to run, in place of the lab's").choices(Object.keys(PRESETS)),
    )
    .option(
      '--protocol <list>',
      `a series for each of these: ${PROTOCOLS.join(', ')} (default: the lab's)`,
      (list: string, earlier: string[] = []) => [...earlier, list],
    )
    .addOption(seedOption())
    .addOption(workersOption())
    .option('--json', 'print JSON')
    .action((lab: string, options: SweepOptions) => sweep(lab, options, terminal));
};
