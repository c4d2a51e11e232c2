// A class list: one student on each line, or in a column of a CSV.
import { decodeText } from '../../../../engine/lab/decode.ts';
import { InputError } from '../../../../engine/lab/problems.ts';
import { MOST_NAME_LENGTH } from '../../../../engine/training/break-fix/schema.ts';

const MOST_STUDENTS = 2000;
const MOST_CHARS = 2_000_000;
const MOST_TITLE_ROWS = 6;
const MOST_STEM_LENGTH = 50;
const HEADING = /^(students?|(student |full )?names?)$/i;

/** The summary that a spreadsheet or a grade book puts under its rows. */
const FOOTER = /^((grand |sub)?totals?|sum|count|(class )?average|mean)( students)?\s*(:.*|[\d (),.%]*)$/i;

interface Student {
  name: string;
  /** For its file, and unique on a file system that ignores case. */
  stem: string;
}

const tidy = (name: string): string => name.normalize().replace(/\s+/g, ' ').trim();

function cellsOf(line: string, separator: string): string[] {
  const cell = new RegExp(`${separator} *(?:"((?:[^"]|"")*)"|([^${separator}]*))`, 'g');
  return [...(separator + line).matchAll(cell)].map(([, quoted, plain = '']) =>
    tidy(quoted?.replaceAll('""', '"') ?? plain),
  );
}

interface Layout {
  first: number;
  nameIn(row: string): string;
  isFooter(row: string): boolean;
}

/** Names are under a heading such as Name, which titles may precede, or else in the first column. */
function layoutOf(rows: string[], separators: string[]): Layout {
  const splits = (each: string): number => rows.filter((row) => cellsOf(row, each).length > 1).length;
  const [separator = ','] = separators.toSorted((a, b) => splits(b) - splits(a) || (a === ',' ? -1 : 0));
  const columns = rows
    .slice(0, MOST_TITLE_ROWS)
    .map((row) => cellsOf(row, separator).findIndex((cell) => HEADING.test(cell)));
  const heading = columns.findIndex((column) => column >= 0);
  return {
    first: heading + 1,
    nameIn: (row) => cellsOf(row, separator)[columns[heading] ?? 0] ?? '',
    isFooter: (row) => FOOTER.test(cellsOf(row, separator).find(Boolean) ?? ''),
  };
}

function stemOf(name: string, taken: Set<string>): string {
  const letters = [...name.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')].slice(0, MOST_STEM_LENGTH);
  const wanted = `ticket-${letters.join('').replace(/^-|-$/g, '') || 'student'}`;
  let stem = wanted;
  for (let count = 2; taken.has(stem); count++) stem = `${wanted}-${count}`;
  taken.add(stem);
  return stem;
}

export function readStudents(content: Uint8Array, file: string): Student[] {
  const fail = (message: string, line?: number): never => {
    throw new InputError([{ file, line, path: [], message }]);
  };
  const whole = decodeText(content, file);
  if (whole.length > MOST_CHARS)
    fail(`the list is too large; the limit is ${MOST_STUDENTS} students and 2 MB`);
  const rows = whole
    .split(/\r\n|\r|\n/)
    .map((text, index) => ({ text, line: index + 1 }))
    .filter(({ text }) => !/^[\s,;]*$|^\s*(#|```)/.test(text));
  // In a plain list a comma belongs to the name, which may be written family name first.
  const { first, nameIn, isFooter } = layoutOf(
    rows.map(({ text }) => text),
    /\.[ct]sv$/i.test(file) ? ['\t', ';', ','] : ['\n'],
  );
  const lines = new Map<string, number>();
  const stems = new Set<string>();
  const last = rows.findLastIndex(({ text }) => !isFooter(text));
  const students = rows.slice(first, last + 1).map(({ text, line }) => {
    const name = nameIn(text);
    const earlier = lines.get(name.toLowerCase());
    if (name === '') fail('this row has no name', line);
    if (name.startsWith('"')) fail('a quoted name must end on its own line', line);
    if (/\p{Cc}/u.test(name)) fail('this is not text; the file should have one name on each line', line);
    if (name.length > MOST_NAME_LENGTH) fail(`a name has at most ${MOST_NAME_LENGTH} characters`, line);
    if (earlier) fail(`${name} is also on line ${earlier}, and would get the same ticket`, line);
    lines.set(name.toLowerCase(), line);
    return { name, stem: stemOf(name, stems) };
  });
  if (students.length === 0) fail('it names no student; put one on each line');
  if (students.length > MOST_STUDENTS) fail(`a class has at most ${MOST_STUDENTS} students`);
  return students;
}
