import { grouped, shown } from '../../../lab/wording.ts';
import type { Place, Reading, SourceLine } from '../reading.ts';

/** One `key=value` or `key=(a,b)`. */
export interface Parameter {
  /** In lower case. */
  key: string;
  values: string[];
  place: Place;
}

interface Scan {
  parameters: Parameter[];
  /** A parameter whose brackets are still open. */
  open?: { text: string; place: Place; depth: number };
}

const LONGEST_PARAMETER = 20_000;
const VARIABLE = /\$\{?([A-Za-z_]\w*)\}?/g;

/** A line up to its first blank outside quotes. */
function withoutComment({ text, place }: SourceLine, reading: Reading): string {
  const kept = /^(?:"[^"]*"?|[^ "])*/.exec(text)?.[0] ?? '';
  const rest = text.slice(kept.length).trim();
  const looksMeant = /^(,?\w+=|[=,)])/.test(rest) || (/^\d/.test(rest) && /[,(=]$/.test(kept));
  if (looksMeant)
    reading.warn(place, `Vdbench takes all after a blank as a comment, so ${shown(rest)} is left out`);
  return kept;
}

function finish(scan: Scan, reading: Reading, scanIncluded: (lines: SourceLine[]) => void): void {
  const { text, place } = scan.open ?? {};
  scan.open = undefined;
  if (!text || !place) return;
  if (text.length > LONGEST_PARAMETER) {
    reading.refuse(place, `the limit is ${grouped(LONGEST_PARAMETER)} characters a parameter`);
  }
  const [, name, value = ''] = /^(\w+)=(.*)$/.exec(text) ?? [];
  const values = (value.match(/(?:"[^"]*"|[^,()"])+/g) ?? []).map((each) => each.replaceAll('"', ''));
  const key = name?.toLowerCase();
  if (key === undefined) reading.warn(place, `${shown(text)} is not a key=value parameter, and is left out`);
  else if (key !== 'include') scan.parameters.push({ key, values, place });
  else for (const file of values) reading.include(file, place, scanIncluded);
}

function scanLines(lines: SourceLine[], scan: Scan, reading: Reading): void {
  const end = (): void => finish(scan, reading, (more) => scanLines(more, scan, reading));
  for (const line of lines) {
    if (/^([*#/]|$)/.test(line.text)) continue;
    const text = withoutComment(line, reading).replace(
      VARIABLE,
      (all, name: string) => reading.variable(name) ?? all,
    );
    if (text.toLowerCase() === 'eof') break;
    for (const [piece] of text.matchAll(/"[^"]*"?|[(),]|[^(),"]+/g)) {
      scan.open ??= { text: '', place: line.place, depth: 0 };
      scan.open.depth += Number(piece === '(') - Number(piece === ')');
      if (piece === ',' && scan.open.depth <= 0) end();
      else scan.open.text += piece;
    }
    if (scan.open && scan.open.depth > 0 && !text.endsWith(',')) break;
    if (!text.endsWith(',')) end();
  }
  if (scan.open && scan.open.depth > 0) {
    reading.refuse(
      scan.open.place,
      `the bracket in ${shown(scan.open.text)} is not closed; a blank ends a line`,
    );
  }
  end();
}

/** Vdbench sees a file as one stream of parameters, whatever its lines. */
export function scanParameters(text: string, reading: Reading): Parameter[] {
  const scan: Scan = { parameters: [] };
  scanLines(reading.linesOf(text), scan, reading);
  return scan.parameters;
}
