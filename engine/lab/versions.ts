import type { Findings } from './findings.ts';
import { FORMAT_VERSION, labSchema } from './schema.ts';
import { isMap } from './shape-wording.ts';

type Data = Record<string, unknown>;
export type Migrations = Record<number, (data: Data) => Data>;

/** Entry N rewrites a lab of format N as format N + 1. Format 1 is the first, so there are none yet. */
const MIGRATIONS: Migrations = {};

/** Brings a lab up to date, one numbered version at a time. */
export function migrate(data: Data, migrations: Migrations): Data {
  let current = data;
  while (typeof current.fabriclab === 'number') {
    const step = migrations[current.fabriclab];
    if (!step) break;
    current = { ...step(current), fabriclab: current.fabriclab + 1 };
  }
  return current;
}

/** The data in today's format, or undefined when it is nothing that is worth checking key by key. */
export function inCurrentFormat(data: unknown, findings: Findings): Data | undefined {
  const start = `a lab starts with "fabriclab: ${FORMAT_VERSION}"`;
  if (!isMap(data) || !Object.keys(labSchema.shape).some((key) => key !== 'name' && key in data)) {
    findings.add([], data === null ? `the file is empty; ${start}` : `this is not a lab; ${start}`);
    return undefined;
  }
  const version = data.fabriclab;
  if (typeof version === 'number' && Number.isInteger(version) && version > FORMAT_VERSION) {
    const message = `this lab is in format version ${version}, and this Fabric Lab reads up to version ${FORMAT_VERSION}; update Fabric Lab`;
    findings.add(['fabriclab'], message);
    return undefined;
  }
  if (version !== undefined) return migrate(data, MIGRATIONS);
  findings.add([], `the format version is missing; ${start}`);
  return { ...data, fabriclab: FORMAT_VERSION };
}
