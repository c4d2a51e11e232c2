import { CATALOG } from '../catalog/catalog.ts';
import { LIMITS } from './fields.ts';
import type { Findings } from './findings.ts';
import { hasMoreMatches, LineFinder } from './lines.ts';
import { InputError } from './problems.ts';
import { isMap } from './shape-wording.ts';
import { grouped } from './wording.ts';

/** Keys count too. It is about twice what the largest lab needs, and few enough to read in 256 MB. */
export const MOST_VALUES = 1_000_000;
export const TOO_MANY_VALUES = `the limit is ${grouped(MOST_VALUES)} values a file`;
export const TOO_MANY_PORTS = `the limit is ${grouped(LIMITS.cabledPorts)} cabled ports (${grouped(LIMITS.cabledPorts / 2)} links)`;
export const TOO_MANY_IOS = `the limit is ${grouped(LIMITS.outstandingPerLab)} outstanding I/Os a lab`;

/** Each of these is made at power-on, used or not. */
const MOST_ENTRIES = {
  devices: [20_000, 'devices'],
  volumes: [50_000, 'volumes'],
  vms: [50_000, 'VMs'],
  workloads: [50_000, 'workloads'],
  lan: [50_000, 'LAN streams'],
  alarms: [50_000, 'alarms'],
} as const;
const MOST_DEVICE_PORTS = 200_000;
/** With an alias for a list of hosts, a small file can ask for millions. */
const MOST_MAPPINGS = 100_000;

/** Below this, parsing is quick, and it finds every problem rather than the first limit. */
export const SCREENED_CHARS = 400_000;

/** A comment, a section's key, a key that a limit bears on, or a mark that stands with any other value. */
const TOKEN =
  /(?<!\S)#.*|(?:^|")(links|workloads|alarms|timeline|story|exercise|guide|description)"?:|(?<![\w.-])(ends|volume|outstanding|blockBytes|bytes)(?:":|:(?=\s)) *([\d.]*(?:[eE][+-]?\d+)?)|":|[:?-](?=\s)|[,[{]/gm;

interface Tally {
  section: string;
  links: number;
  workloads: number;
  outstanding: number;
  keys: number;
  /** Commas and dashes. */
  items: number;
  brackets: number;
}

/** No more than the text holds, unless its prose is mostly punctuation. */
function leastValues(tally: Tally, token: string): number {
  if (token === ',' || token === '-') tally.items++;
  else if (token === '[' || token === '{') tally.brackets++;
  else tally.keys++;
  return tally.keys + Math.max(tally.keys, tally.items, tally.brackets);
}

function limitPassed(tally: Tally, key: string, amount: number): string | undefined {
  if (tally.section === 'guide' || tally.section === 'description') return undefined;
  if (key === 'ends') return ++tally.links * 2 > LIMITS.cabledPorts ? TOO_MANY_PORTS : undefined;
  if (key === 'volume') {
    const [most] = MOST_ENTRIES.workloads;
    // One more, since a workload may itself be called "volume".
    const isPast = tally.section === 'workloads' && ++tally.workloads > most + 1;
    return isPast ? `the limit is ${grouped(most)} workloads` : undefined;
  }
  if (key !== 'outstanding') {
    return amount > LIMITS.blockBytes ? 'the limit is 16 MiB (16,777,216 bytes) a block' : undefined;
  }
  if (amount > LIMITS.outstandingPerWorkload) return 'the limit is 65,536 outstanding I/Os a workload';
  if (tally.section === 'workloads') tally.outstanding += amount;
  return tally.outstanding > LIMITS.outstandingPerLab ? TOO_MANY_IOS : undefined;
}

/** The links may come after the devices, and theirs is the limit that a user knows. */
function whyTooMany(text: string): string {
  return hasMoreMatches(text, /\bends"?:/g, LIMITS.cabledPorts / 2) ? TOO_MANY_PORTS : TOO_MANY_VALUES;
}

/** Refuses a huge text that is plainly past a limit, without the many seconds that parsing it would take. */
export function screenLimits(text: string, file: string): void {
  if (text.length < SCREENED_CHARS) return;
  const tally: Tally = {
    section: '',
    links: 0,
    workloads: 0,
    outstanding: 0,
    keys: 0,
    items: 0,
    brackets: 0,
  };
  for (const { 0: token, 1: section, 2: key, 3: digits, index } of text.matchAll(TOKEN)) {
    if (token.startsWith('#')) continue;
    tally.section = section ?? tally.section;
    const limit =
      leastValues(tally, token) > MOST_VALUES
        ? whyTooMany(text)
        : key && limitPassed(tally, key, Number(digits));
    if (!limit) continue;
    const line = new LineFinder(text).lineAt(index);
    throw new InputError([{ file, line, path: [], message: `the lab is too large: ${limit}` }]);
  }
}

type Entry = Record<string, unknown>;

function sumOver(section: unknown, amountOf: (entry: Entry) => number): number {
  const entries = isMap(section) ? Object.values(section) : [];
  return entries.reduce<number>((sum, entry) => sum + (isMap(entry) ? amountOf(entry) : 0), 0);
}

function portsOf({ model }: Entry): number {
  const isKnown = typeof model === 'string' && Object.hasOwn(CATALOG, model);
  return isKnown ? CATALOG[model as keyof typeof CATALOG].ports.length : 0;
}

/** Comes before any other check of a lab's data, which would take long over so many. */
export function checkCounts(data: unknown, findings: Findings): void {
  if (!isMap(data)) return;
  const cabled = Array.isArray(data.links) ? data.links.length * 2 : 0;
  if (cabled > LIMITS.cabledPorts)
    findings.add(
      ['links', LIMITS.cabledPorts / 2],
      `the lab has ${grouped(cabled)} cabled ports; ${TOO_MANY_PORTS}`,
    );
  for (const [section, [most, noun]] of Object.entries(MOST_ENTRIES)) {
    const entries = data[section];
    const count = isMap(entries) ? Object.keys(entries).length : 0;
    if (count > most)
      findings.add([section], `the lab has ${grouped(count)} ${noun}; the limit is ${grouped(most)}`);
  }
  findings.throwIfAny();
  const ports = sumOver(data.devices, portsOf);
  if (ports > MOST_DEVICE_PORTS) {
    const limit = `the limit is ${grouped(MOST_DEVICE_PORTS)}, cabled or not`;
    findings.add(['devices'], `the devices have ${grouped(ports)} ports; ${limit}`);
  }
  const mappings = sumOver(data.volumes, ({ hosts }) => (Array.isArray(hosts) ? hosts.length : 0));
  if (mappings > MOST_MAPPINGS)
    findings.add(
      ['volumes'],
      `the volumes list ${grouped(mappings)} hosts in all; the limit is ${grouped(MOST_MAPPINGS)}`,
    );
  findings.throwIfAny();
}
