import { grouped, shown } from '../../../lab/wording.ts';
import { type SizeShare, sizesBetween } from '../io-settings.ts';
import { MOST_PHASES } from '../model.ts';
import type { Reading } from '../reading.ts';
import type { Parameter } from './scan.ts';

export type Range = [least: number, most: number];
export const POSITIVE: Range = [1, 1e15];
export const PERCENT: Range = [0, 100];

const MOST_SIZES = 128;
const UNITS: Record<string, number> = { '': 1, k: 1024, m: 1024 * 1024, g: 2 ** 30, t: 2 ** 40 };
const UNIT_SEC: Record<string, number> = { '': 1, s: 1, m: 60, h: 3600, d: 86_400 };

export function written({ key, values }: Parameter): string {
  return shown(values.length > 1 ? `${key}=(${values.join()})` : `${key}=${values.join()}`);
}

export function refuseValue(parameter: Parameter, wanted: string, reading: Reading): never {
  const variable = /\$\{?(\w+)/.exec(parameter.values.join())?.[1];
  const cause = variable
    ? `the variable ${shown(variable)} has no value; write one in its place`
    : `it needs ${wanted}`;
  return reading.refuse(parameter.place, `${written(parameter)} can't be read: ${cause}`);
}

function amountOf(text: string): number {
  const [, digits, unit = ''] = /^(-?\d+(?:\.\d*)?|\.\d+)([kmgt]?)b?$/.exec(text.toLowerCase()) ?? [];
  return Number(digits) * (UNITS[unit] ?? 1);
}

function inRange(amount: number, parameter: Parameter, [least, most]: Range, reading: Reading): number {
  if (amount >= least && amount <= most) return amount;
  const bounded = most <= 100 || amount > most;
  return refuseValue(
    parameter,
    `a number ${bounded ? `from ${least} to ${grouped(most)}` : `of ${least} or more`}`,
    reading,
  );
}

export function numberOf(text: string, parameter: Parameter, range: Range, reading: Reading): number {
  return inRange(amountOf(text), parameter, range, reading);
}

export function firstNumber(
  parameter: Parameter | undefined,
  range: Range,
  reading: Reading,
): number | undefined {
  return parameter && numberOf(parameter.values[0] ?? '', parameter, range, reading);
}

export function secondsOf(parameter: Parameter | undefined, reading: Reading): number | undefined {
  if (!parameter) return undefined;
  const [, digits, unit = ''] =
    /^(\d{1,9}(?:\.\d+)?)([smhd]?)$/.exec(parameter.values.join().toLowerCase()) ?? [];
  if (digits !== undefined) return Number(digits) * (UNIT_SEC[unit] ?? 1);
  reading.warn(parameter.place, `${written(parameter)} is not a time, and is left out`);
  return undefined;
}

/** The percentage that a word of `seekpct` stands for. */
function seekWord(text: string): number | undefined {
  const word = text.toLowerCase();
  if (word === 'eof' || word === '-1' || 'sequential'.startsWith(word)) return 0;
  return 'random'.startsWith(word) || 'poisson'.startsWith(word) ? 100 : undefined;
}

export function seekPercentOf(parameter: Parameter, reading: Reading): number {
  const [first = ''] = parameter.values;
  if (parameter.values.some((value) => /^po/i.test(value))) {
    reading.warn(parameter.place, `${written(parameter)} is not simulated: access is even across the volume`);
  }
  return seekWord(first) ?? numberOf(first, parameter, PERCENT, reading);
}

/** A size, pairs of size and percentage, or a minimum, maximum and alignment. */
export function transferSizesOf(parameter: Parameter, reading: Reading): SizeShare[] {
  const { values } = parameter;
  const size = (index: number): number =>
    Math.floor(numberOf(values[index] ?? '', parameter, POSITIVE, reading));
  if (values.length === 1) return [{ bytes: size(0), percent: 100 }];
  if (values.length === 3 && size(0) < size(1)) return sizesBetween(size(0), size(1), size(2));
  const pairs = 'pairs of size and percentage that add up to 100, or (min,max,alignment)';
  if (values.length > MOST_SIZES * 2) refuseValue(parameter, `at most ${MOST_SIZES} sizes`, reading);
  if (values.length % 2 === 1) refuseValue(parameter, pairs, reading);
  const sizes = Array.from({ length: values.length / 2 }, (_, pair) => ({
    bytes: size(pair * 2),
    percent: amountOf(values[pair * 2 + 1] ?? ''),
  }));
  const total = sizes.reduce((sum, { percent }) => sum + (percent < 0 ? Number.NaN : percent), 0);
  return Math.round(total) === 100 ? sizes : refuseValue(parameter, pairs, reading);
}

/** `(10-50,10)` and the doubling `(1-64,d)`, up or down. It stops one past the most phases that are kept. */
function steps(from: number, to: number, step: string): number[] {
  const up = to >= from;
  const stride = Math.abs(amountOf(step));
  const doubles = step.toLowerCase() === 'd';
  if (doubles ? Math.min(from, to) <= 0 : !(stride > 0)) return [Number.NaN];
  const result: number[] = [];
  for (let value = from; (up ? value <= to : value >= to) && result.length <= MOST_PHASES; ) {
    result.push(value);
    value = doubles ? value * (up ? 2 : 0.5) : value + (up ? stride : -stride);
  }
  return result;
}

/** The values for which a run repeats. */
export function loopValuesOf(parameter: Parameter, key: string, range: Range, reading: Reading): number[] {
  const result: number[] = [];
  const { values } = parameter;
  for (let index = 0; index < values.length && result.length <= MOST_PHASES; index++) {
    const text = values[index] ?? '';
    const [, from, to] = /^([^-]+)-([^-]+)$/.exec(text) ?? [];
    if (from && to) result.push(...steps(amountOf(from), amountOf(to), values[++index] ?? ''));
    else result.push((key === 'seekpct' ? seekWord(text) : undefined) ?? amountOf(text));
  }
  return result.map((amount) => inRange(amount, parameter, range, reading));
}
