import { Option } from 'commander';
import { THEMES } from '../../../../engine/export/palette.ts';
import type { AddCommand } from '../../command.ts';
import { type ExportOptions, exportSnapshot } from './export-files.ts';

const EXAMPLES = `
Examples:
  fabriclab run vm-migration --until 5s --snapshot run.labsnap
  fabriclab export run.labsnap --to lab.html
  fabriclab export run.labsnap --to report.html --report
  fabriclab export run.labsnap --to latency.svg --chart latency
  fabriclab export run.labsnap --to ports.csv --table ports`;

export const addExportCommand: AddCommand = (program, terminal) => {
  program
    .command('export')
    .description('make a live leave-behind, a report, a picture or a table of a snapshot')
    .argument('<snapshot>', 'a .labsnap file')
    .requiredOption('--to <file>', 'the file to write: .html, .svg, .csv or .json')
    .option('--report', '.html: a printable report, in place of the live lab')
    .option('--title <text>', "the report's title (default: the snapshot's name)")
    .option(
      '--around <times>',
      'the changes that the report compares, such as 2s,4.5s (default: migrations, or the last four)',
    )
    .option('--chart <name>', '.svg: a chart, such as latency, heatmap or study (default: topology)')
    .addOption(new Option('--theme <theme>', '.svg: its colours (default: light)').choices(THEMES))
    .option(
      '--table <name>',
      '.csv, .json: a table, such as ports or study (default: workloads for .csv, all for .json)',
    )
    .addHelpText('after', EXAMPLES)
    .action((snapshot: string, options: ExportOptions) => exportSnapshot(snapshot, options, terminal));
};
