import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Option } from 'commander';
import { refuse } from '../../../../engine/lab/problems.ts';
import type { Lab } from '../../../../engine/lab/schema.ts';
import { writeLab } from '../../../../engine/lab/write.ts';
import { DIFFICULTIES, type Difficulty } from '../../../../engine/training/break-fix/schema.ts';
import { issueTicket, suitability, type Ticket } from '../../../../engine/training/break-fix/ticket.ts';
import { loadLab } from '../../../files/lab-files.ts';
import { readNamedFile } from '../../../files/reading.ts';
import { checkWritable, isSameFile, saveFile } from '../../../files/saving.ts';
import { seedFrom } from '../../../library/option-values.ts';
import { type AddCommand, LAB_HELP } from '../../command.ts';
import { jsonText, printable, type Terminal } from '../../output/terminal.ts';
import { readStudents } from './break-fix-students.ts';

const CLASS_SEED = 1;

interface BreakFixOptions {
  seed?: string;
  students?: string;
  difficulty: Difficulty;
  exam?: boolean;
  fault?: string;
  out?: string;
  list?: boolean;
  json?: boolean;
}

function listFaults(lab: Lab, json: boolean | undefined, { stdout }: Terminal): void {
  const faults = suitability(lab);
  const width = Math.max(...faults.map(({ id }) => id.length));
  const lines = faults.map(
    ({ id, variants, needs }) => `${id.padEnd(width)}  ${variants.join(', ') || `(needs ${needs})`}\n`,
  );
  stdout.write(json ? jsonText({ faults }) : lines.join(''));
}

function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch {
    refuse(`with --students, --out names a folder, and ${path} cannot be made one`);
  }
}

function answerOf({ planted }: Ticket): { fault: string; cause: string }[] {
  return planted.map(({ fault, planting }) => ({
    fault: `${fault.id}/${planting.variant}`,
    cause: planting.cause,
  }));
}

async function writeTickets(argument: string, options: BreakFixOptions, terminal: Terminal): Promise<void> {
  const { lab, file: source } = loadLab(argument);
  const { students, difficulty, exam, fault, out, json } = options;
  if (options.list) {
    listFaults(lab, json, terminal);
    return;
  }
  if (options.seed === undefined && students === undefined)
    refuse('give --seed for one ticket, or --students for a class');
  if (out === undefined) refuse('give --out: a file for one ticket, or a folder for a class');
  const seed = seedFrom(options.seed) ?? CLASS_SEED;
  const wanted: { student?: string; file: string }[] =
    students === undefined
      ? [{ file: out }]
      : readStudents(readNamedFile(students), students).map(({ name, stem }) => ({
          student: name,
          file: join(out, `${stem}.lab.yaml`),
        }));
  if (wanted.some(({ file }) => isSameFile(file, source))) refuse(`--out would overwrite ${argument}`);
  // Nothing is written until every ticket has been made.
  const made = wanted.map((each) => ({
    ...each,
    ticket: issueTicket(lab, { seed, difficulty, exam, fault, student: each.student }),
  }));
  if (students !== undefined) makeFolder(out);
  for (const { file } of made) checkWritable('--out', file);
  for (const { file, ticket } of made) await saveFile(file, writeLab(ticket.lab));
  const rows = made.map(({ file, student, ticket }) => ({ file, student, seed, faults: answerOf(ticket) }));
  const lines = rows.map(
    ({ file, faults }) => `${printable(file)}  ${faults.map((each) => each.fault).join(', ')}\n`,
  );
  terminal.stdout.write(json ? jsonText({ tickets: rows }) : lines.join(''));
}

export const addBreakFixCommand: AddCommand = (program, terminal) => {
  program
    .command('break-fix')
    .description('plant faults in a healthy lab, and write trouble tickets')
    .argument('<lab>', LAB_HELP)
    .option('--seed <n>', `decides the faults and the WWNs (default for a class: ${CLASS_SEED})`)
    .option('--students <file>', 'a ticket for each name in this list or CSV')
    .addOption(
      new Option('--difficulty <level>', 'one, two or three faults').choices(DIFFICULTIES).default('easy'),
    )
    .option('--exam', 'no hints or explainers')
    .option('--fault <id>', 'a fault that every ticket must have, as id or id/variant')
    .option('--out <path>', "the ticket's file, or the folder for a class")
    .option('--list', 'list the faults, and which of them this lab has room for')
    .option('--json', 'print JSON')
    .action((lab: string, options: BreakFixOptions) => writeTickets(lab, options, terminal));
};
