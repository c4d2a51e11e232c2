// The one way in for switch captures and workload files. Their kind is told from their content.
import { hasMoreLines, hasMoreMatches } from '../lab/lines.ts';
import { grouped } from '../lab/wording.ts';
import type { ImportOptions, ZoningDialect, ZoningImport } from './result.ts';
import { screenRows, screenText } from './screen.ts';
import { plainText, refuseFile } from './text.ts';
import { looksLikeFio, readFio } from './workloads/fio/fio.ts';
import type { ImportedWorkloads, WorkloadReadOptions } from './workloads/model.ts';
import { MOST_JOB_LINES, TOO_MANY_JOB_LINES } from './workloads/reading.ts';
import { looksLikeVdbench, readVdbench } from './workloads/vdbench/vdbench.ts';
import type { Line } from './zoning/lines.ts';
import { readZoning, signsOf, zoningLines } from './zoning/read.ts';

export type * from './result.ts';
export { type ApplyOptions, wwpnsNamedIn, zoningActions } from './zoning/actions.ts';
export { exportImported, exportZoning } from './zoning/export.ts';
export { labFromZoning } from './zoning/lab/lab.ts';

export type Imported = ZoningImport | ImportedWorkloads;

interface Source {
  file: string;
  text: string;
  lines: Line[];
  options: WorkloadReadOptions;
}

interface Format {
  title: string;
  /** How much of the file speaks for this format; 0 for nothing. The highest wins, and of equals the first. */
  detect(source: Source): number;
  read(source: Source): Imported;
}

/** Outweighs a stray line that looks like zoning, but not a zone database. */
const WORKLOAD_WEIGHT = 2;

function zoningFormat(dialect: ZoningDialect, title: string): Format {
  return {
    title,
    detect: ({ lines }) => signsOf(dialect, lines).length,
    read: ({ lines, file }) => readZoning(dialect, lines, file),
  };
}

export const FORMATS: Record<Imported['format'], Format> = {
  fos: zoningFormat('fos', 'Fabric OS zoning'),
  nxos: zoningFormat('nxos', 'NX-OS zoning'),
  vdbench: {
    title: 'Vdbench parameter file',
    detect: ({ text }) => (looksLikeVdbench(text) ? WORKLOAD_WEIGHT : 0),
    read: ({ text, options }) => readVdbench(text, options),
  },
  fio: {
    title: 'fio job file',
    detect: ({ text }) => (looksLikeFio(text) ? WORKLOAD_WEIGHT : 0),
    read: ({ text, options }) => readFio(text, options),
  },
};

function whyUnknown(text: string): string {
  if (text.trim() === '') return 'the file is empty';
  if (/^[ {]{0,8}"?fabriclab"?: ?\d/m.test(text)) return 'this is a lab file; open it instead';
  return 'it holds no Fabric OS or NX-OS zoning, and is no fio job file or Vdbench parameter file';
}

/** A WWN, a member after a semicolon, or a line that defines something. */
const ZONING_ENTRY = /(?::[\da-f]{2}){3}(?![:\da-f])|;|\b(?:zone|fcalias|device-alias|member) /gi;
/** Several times the largest zone database that a switch can hold. */
const MOST_ZONING_ENTRIES = 500_000;
const HEAD_CHARS = 100_000;

/** Refuses what is plainly past a limit, without the many seconds that telling its format would take. */
function screenSize(text: string, file: string): void {
  if (text.length <= HEAD_CHARS) return;
  const head = text.slice(0, HEAD_CHARS);
  const isJobFile =
    (looksLikeFio(head) || looksLikeVdbench(head)) && !head.match(ZONING_ENTRY)?.some((each) => each !== ';');
  if (isJobFile && hasMoreLines(text, MOST_JOB_LINES)) refuseFile(file, TOO_MANY_JOB_LINES);
  if (hasMoreMatches(text, ZONING_ENTRY, MOST_ZONING_ENTRIES))
    refuseFile(file, `the limit is ${grouped(MOST_ZONING_ENTRIES)} zones, aliases, members and WWNs a file`);
}

/** Reads a file or a paste, and runs nothing. Throws an InputError that names the cause if it can't be read. */
export function importFile(content: Uint8Array | string, file: string, given: ImportOptions = {}): Imported {
  const text = plainText(content, file);
  screenSize(text, file);
  const include = (name: string): string | undefined => {
    const included = given.include?.(name);
    return included === undefined ? undefined : plainText(included, name);
  };
  const rows = screenRows(text);
  const options = { ...given, fileName: file, include };
  const source = { file, text: screenText(rows), lines: zoningLines(rows), options };
  const scored = Object.values(FORMATS).map((format) => ({ format, score: format.detect(source) }));
  const [best] = scored.sort((a, b) => b.score - a.score);
  return best?.score ? best.format.read(source) : refuseFile(file, whyUnknown(text));
}
