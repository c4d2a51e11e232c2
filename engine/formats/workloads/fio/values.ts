import { grouped, shown } from '../../../lab/wording.ts';
import type { Reading } from '../reading.ts';
import type { FioOption } from './sections.ts';

/** What fio would ask of the machine that it runs on. */
const KEYWORDS: Record<string, number> = { pagesize: 4096, ncpus: 8, mb_memory: 16_384 };
const UNIT_SEC: Record<string, number> = { us: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600, d: 86_400 };
const LONGEST_EXPRESSION = 200;

function scaled(value: number, unit: string, kbBase: number): number {
  const power = 'kmgtp'.indexOf(unit[0] ?? ' ') + 1;
  // fio has it backwards: "KiB" is whichever of 1000 and 1024 kb_base is not.
  const base = unit.endsWith('ib') ? 2024 - kbBase : kbBase;
  return Array.from({ length: power }).reduce<number>((product) => product * base, value);
}

/** Works out + - * / and brackets, innermost first. NaN if it is anything else. */
function calculated(expression: string, kbBase: number): number {
  if (expression.length > LONGEST_EXPRESSION) return Number.NaN;
  const factorOf = (text: string): number => {
    const [, digits, unit = ''] = /^(\d+(?:\.\d+)?)([kmgtp](?:ib|i|b)?)?$/.exec(text) ?? [];
    return scaled(Number(digits), unit, kbBase);
  };
  const productOf = (term: string): number =>
    `*${term}`.split(/(?=[*/])/).reduce((product, part) => {
      const factor = factorOf(part.slice(1));
      return part[0] === '*' ? product * factor : product / factor;
    }, 1);
  const sumOf = (terms: string): number =>
    `+${terms}`
      .split(/(?=[+-])/)
      .reduce((sum, part) => sum + (part[0] === '+' ? 1 : -1) * productOf(part.slice(1)), 0);
  let text = expression.replaceAll(' ', '');
  while (/\([^()]*\)/.test(text))
    text = text.replace(/\(([^()]*)\)/, (_, inner: string) => String(sumOf(inner)));
  return Math.floor(sumOf(text));
}

export function written({ key, value }: FioOption): string {
  return shown(value === '' ? key : `${key}=${value}`);
}

export function refuseValue(option: FioOption, wanted: string, reading: Reading): never {
  const variable = /\$\{(\w+)\}/.exec(option.value)?.[1];
  const cause = variable
    ? `the variable ${shown(variable)} has no value; write one in its place`
    : `it needs ${wanted}`;
  return reading.refuse(option.place, `${written(option)} can't be read: ${cause}`);
}

/** A size or a count, as fio reads it; undefined if it is neither. */
export function amountOf(part: string, option: FioOption, reading: Reading): number | undefined {
  const text = part.toLowerCase().trim();
  const filled = text.replace(/\$(pagesize|ncpus|mb_memory)/g, (_, name: string) => {
    if (name !== 'pagesize')
      reading.warn(option.place, `$${name} is taken as ${grouped(KEYWORDS[name] ?? 0)}`);
    return String(KEYWORDS[name]);
  });
  if (filled !== text || text.startsWith('(')) {
    const result = calculated(filled, option.kbBase);
    return result >= 0 && Number.isFinite(result) ? result : undefined;
  }
  const [, digits, unit = '', rest = ''] = /^(0x[\da-f]+|\d+)([kmgtp](?:ib|i|b)?|b)?(.*)$/.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const dropsUnit = option.spaced && option.value.startsWith(part) && unit !== '' && unit !== 'b';
  const amount = dropsUnit ? Number(digits) : scaled(Number(digits), unit, option.kbBase);
  if (dropsUnit) {
    reading.warn(
      option.place,
      `fio reads ${option.key} = ${shown(part)} as ${amount}, without its unit; remove the blank after =`,
    );
  } else if (rest !== '' && !rest.trim().startsWith('//')) {
    reading.warn(
      option.place,
      `fio reads ${shown(part)} in ${option.key} as ${grouped(amount)}, and ignores the rest`,
    );
  }
  return Number.isFinite(amount) ? amount : undefined;
}

export function numberOf(part: string, option: FioOption, range: [number, number], reading: Reading): number {
  const amount = amountOf(part, option, reading);
  const [least, most] = range;
  if (amount !== undefined && amount >= least && amount <= most) return amount;
  const wanted = most === 100 ? `a number from ${least} to 100` : `a number of ${least} or more`;
  return refuseValue(
    option,
    amount !== undefined && amount > most && most > 100 ? 'a smaller number' : wanted,
    reading,
  );
}

/** The read and write parts of `read,write,trim`. One value serves both; an empty part is undefined. */
export function directionsOf(option: FioOption, separator: RegExp): [string | undefined, string | undefined] {
  const value = option.value.replace(/ \/\/.*/, '');
  const parts = value.startsWith('(') ? value.split(',') : value.split(separator);
  return [parts[0]?.trim() || undefined, (parts[1] ?? parts[0])?.trim() || undefined];
}

/** A time, in seconds unless it has a unit. A range, from which fio draws, gives its middle. */
export function secondsOf(option: FioOption | undefined, reading: Reading): number {
  if (!option) return 0;
  const { value } = option;
  // In an expression, fio counts microseconds.
  const times = value.startsWith('(')
    ? [calculated(value, option.kbBase) / 1e6]
    : value.split(/[-:,]/, 2).map((part) => {
        const [, digits, unit = 's', rest] =
          /^(\d+)(us|ms|[smhd])?[a-z]*(\.\d)?/.exec(part.trim().toLowerCase()) ?? [];
        if (rest) reading.warn(option.place, `fio ignores the fraction in ${written(option)}`);
        return Number(digits) * (UNIT_SEC[unit] ?? 1);
      });
  const valid = times.filter((time) => time >= 0 && time < 1e9);
  if (valid[0] !== undefined && valid[0] === times[0]) return (valid[0] + (valid[1] ?? valid[0])) / 2;
  reading.warn(option.place, `${written(option)} is not a time, and is left out`);
  return 0;
}

export function isOn(option: FioOption | undefined): boolean {
  return option !== undefined && !/^0\b/.test(option.value);
}
