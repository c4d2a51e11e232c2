import { basename } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import {
  exportImported,
  type Imported,
  importFile,
  labFromZoning,
  type ZoningImport,
} from '../../../../engine/formats/import.ts';
import { labFromWorkloads, WORKLOAD_LAB_GUESSES } from '../../../../engine/formats/workloads/build-lab.ts';
import { describeProblem, refuse } from '../../../../engine/lab/problems.ts';
import { listed } from '../../../../engine/lab/wording.ts';
import { writeLab } from '../../../../engine/lab/write.ts';
import { includesBeside, STDIN } from '../../../files/includes.ts';
import { readNamedFile, readStdin, STDIN_NAME } from '../../../files/reading.ts';
import { checkWritable, isSameFile, saveFile } from '../../../files/saving.ts';
import { type AddCommand, LAB_HELP } from '../../command.ts';
import { jsonText, printable, type Terminal } from '../../output/terminal.ts';
import { curveNotes, type IntoOptions, importInto } from './import-into.ts';
import { summaryLines } from './import-report.ts';

interface ImportCommandOptions extends Omit<IntoOptions, 'source'> {
  json?: boolean;
  to?: 'fos' | 'nxos' | 'lab';
  into?: string;
  out?: string;
  fabric?: string;
}

const HIGHEST_VSAN = 4093;

function vsanNumber(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= HIGHEST_VSAN) return Number(text);
  throw new InvalidArgumentError(`A VSAN is a number from 1 to ${HIGHEST_VSAN}.`);
}

/** A fabric goes by its whole name, its VSAN or one of its switches. */
function fabricIndex({ fabrics }: ZoningImport, wanted: string): number {
  const named = fabrics.findIndex(({ name }) => name === wanted);
  const near = fabrics.findIndex(
    ({ vsan, switches }) => String(vsan) === wanted || switches.some(({ name }) => name === wanted),
  );
  if (named >= 0 || near >= 0) return named >= 0 ? named : near;
  return refuse(
    `the file has no fabric ${wanted}; it has ${listed(
      fabrics.map(({ name }) => `"${name}"`),
      'and',
    )}`,
  );
}

function checkOptions(imported: Imported, options: ImportCommandOptions): void {
  const { to, into } = options;
  const zoning = imported.kind === 'zoning';
  if (!zoning && to !== undefined && to !== 'lab')
    refuse(`--to ${to} needs zoning, and the file holds workloads`);
  const intoZoning = [zoning && into !== undefined, 'zoning and --into'] as const;
  const intoWorkloads = [!zoning && into !== undefined, 'workloads and --into'] as const;
  const needs: [flag: string, given: unknown, met: boolean, need: string][] = [
    ['--switch', options.switch, ...intoZoning],
    ['--replace', options.replace, ...intoZoning],
    ['--no-activate', options.activate === false, ...intoZoning],
    ['--host', options.host, ...intoWorkloads],
    ['--volume', options.volume, ...intoWorkloads],
    [
      '--vsan',
      options.vsan,
      zoning && (into !== undefined || to === 'nxos'),
      'zoning, and --into or --to nxos',
    ],
    ['--fabric', options.fabric, zoning && (into ?? to) !== undefined, 'zoning, and --into or --to'],
  ];
  for (const [flag, given, met, need] of needs) if (given && !met) refuse(`${flag} needs ${need}`);
}

function converted(
  imported: Imported,
  name: string,
  options: ImportCommandOptions,
): { text: string; notes: string[] } {
  const { to, into, fabric, vsan } = options;
  const source =
    imported.kind === 'zoning' && fabric !== undefined ? fabricIndex(imported, fabric) : undefined;
  if (into !== undefined) return importInto(into, imported, { ...options, source });
  if (to === undefined)
    return {
      text: options.json ? jsonText(imported) : `${summaryLines(imported).map(printable).join('\n')}\n`,
      notes: [],
    };
  if (imported.kind === 'workloads') {
    const notes = [...WORKLOAD_LAB_GUESSES, ...imported.guesses, ...curveNotes(imported)];
    return { text: writeLab(labFromWorkloads(imported, { name })), notes };
  }
  if (to !== 'lab') {
    const { text, warnings } = exportImported(imported, to, { source, vsan });
    return { text, notes: warnings };
  }
  const fabrics = imported.fabrics.filter((_, index) => (source ?? index) === index);
  const { lab, guesses } = labFromZoning({ ...imported, fabrics }, name);
  return { text: writeLab(lab), notes: guesses };
}

async function runImport(file: string, options: ImportCommandOptions, terminal: Terminal): Promise<void> {
  const { out } = options;
  const shownName = file === STDIN ? STDIN_NAME : file;
  const bytes = file === STDIN ? await readStdin(terminal.stdin) : readNamedFile(file);
  if (out !== undefined) checkWritable('--out', out);
  if (out !== undefined && isSameFile(out, file))
    refuse(`--out would overwrite ${file}, the file being imported; name another`);
  const imported = importFile(bytes, shownName, { include: includesBeside(file) });
  checkOptions(imported, options);
  const { text, notes } = converted(imported, printable(basename(shownName)), options);
  const warnings = (options.json ? [] : imported.warnings).map(
    ({ message, line, file: within = shownName }) =>
      describeProblem({ file: within, line, path: [], message: `warning: ${message}` }),
  );
  const remarks = [
    ...warnings,
    ...notes.map((note) => `${options.to === 'lab' ? 'guess' : 'note'}: ${note}`),
  ];
  if (out === undefined) terminal.stdout.write(text);
  else await saveFile(out, text);
  if (remarks.length > 0) terminal.stderr.write(`${remarks.map(printable).join('\n')}\n`);
}

export const addImportCommand: AddCommand = (program, terminal) => {
  program
    .command('import')
    .description('read zoning or workloads, and convert them or make a lab of them')
    .argument('<file>', 'a Fabric OS or NX-OS capture, or a fio or Vdbench file; - is standard input')
    .addOption(new Option('--json', 'print what was read as JSON').conflicts(['to', 'into']))
    .addOption(
      new Option('--to <format>', 'print a zoning script or a new lab')
        .choices(['fos', 'nxos', 'lab'])
        .conflicts('into'),
    )
    .option('--into <lab>', `print this lab with the import in it: ${LAB_HELP}`)
    .option('--out <file>', 'write to this file, not to standard output')
    .option('--fabric <name>', "which of the file's fabrics: a switch's name or a VSAN")
    .option('--switch <name>', "with --into: a switch of the lab's fabric to zone")
    .option('--vsan <n>', 'the VSAN to zone, with --into or --to nxos', vsanNumber)
    .option('--replace', "with --into: drop the lab's own zoning")
    .option('--no-activate', 'with --into: define the zoning, and enforce nothing new')
    .option('--host <name>', "with --into: the host that runs the workloads (default: the volume's first)")
    .option('--volume <name>', 'with --into: the volume that they run on (default: the first)')
    .action((file: string, options: ImportCommandOptions) => runImport(file, options, terminal));
};
