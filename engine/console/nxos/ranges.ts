// Lists of numbers as NX-OS writes them: 1,10-12.

const NUMBER_LIST = /^\d{1,4}(-\d{1,4})?(,\d{1,4}(-\d{1,4})?)*$/;

export function numbersFrom(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, step) => first + step);
}

export function ascending(numbers: Iterable<number>): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}

/** Undefined unless it is a list of numbers from 1 to `most`. */
export function readRanges(text: string, most: number): number[] | undefined {
  if (text.length > 4096 || !NUMBER_LIST.test(text)) return undefined;
  const numbers = new Set<number>();
  for (const part of text.split(',')) {
    const [first = 0, last = first] = part.split('-').map(Number);
    if (first < 1 || last < first || last > most) return undefined;
    for (let number = first; number <= last; number++) numbers.add(number);
  }
  return ascending(numbers);
}

export function writeRanges(numbers: Iterable<number>): string {
  const runs: [number, number][] = [];
  for (const number of ascending(numbers)) {
    const run = runs.at(-1);
    if (run?.[1] === number - 1) run[1] = number;
    else runs.push([number, number]);
  }
  return runs.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`)).join(',');
}
