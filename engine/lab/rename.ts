// A new name for one thing, written wherever a lab, its timeline or a zone database names it.
import { renamedStory } from '../story/rename.ts';
import { renamedExercise } from '../training/rename.ts';
import type { Exercise } from '../training/schema.ts';
import type { Lab } from './schema.ts';

type Data = Record<string, unknown>;

export const RENAMED_SECTIONS = ['devices', 'volumes', 'vms', 'workloads', 'lan', 'alarms'] as const;

export interface Rename {
  in: (typeof RENAMED_SECTIONS)[number];
  from: string;
  to: string;
}

/** The keys whose values name a thing of each section, in an entry or an action. */
const NAMING_KEYS: Record<Rename['in'], string[]> = {
  devices: ['host', 'hosts', 'array', 'vpcPeer', 'device', 'switch', 'switches'],
  volumes: ['volume', 'datastore', 'to'],
  vms: ['vm'],
  workloads: ['workload'],
  lan: ['lan'],
  alarms: ['name'],
};
/** The keys of an entry or an action that hold more of its own kind of keys, and not names that users chose. */
const NESTED_KEYS = ['alarm', 'pending', 'pendingDeviceAliases', 'transaction'];
const PROSE_KEYS = new Set(['input', 'label', 'text', 'title', 'description', 'serial', 'path', 'name']);

export function isTable(value: unknown): value is Data {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function mapEntries(table: Data, change: (key: string, value: unknown) => [string, unknown]): Data {
  return Object.fromEntries(Object.entries(table).map(([key, value]) => change(key, value)));
}

/** Rewrites each `device:port`, as a key or a value. No name holds a colon, and a WWN holds seven. */
export function mapPortIds<Value>(data: Value, change: (id: string) => string): Value {
  if (typeof data === 'string') return (/^[^:]+:[^:]+$/.test(data) ? change(data) : data) as Value;
  if (Array.isArray(data)) return data.map((item) => mapPortIds(item, change)) as Value;
  if (!isTable(data)) return data;
  return mapEntries(data, (key, value) => [
    mapPortIds(key, change),
    typeof value === 'string' && PROSE_KEYS.has(key) ? value : mapPortIds(value, change),
  ]) as Value;
}

function inEntry(entry: unknown, rename: Rename): unknown {
  if (!isTable(entry)) return entry;
  if (entry.do === 'edit-lab') return inSections(entry, rename);
  const swap = (name: unknown): unknown => (name === rename.from ? rename.to : name);
  return mapEntries(entry, (key, value) => {
    if (NESTED_KEYS.includes(key)) return [key, inEntry(value, rename)];
    if (key === 'config' && rename.in === 'volumes' && isTable(value)) {
      const [old, fresh] = [`lun ${rename.from} `, `lun ${rename.to} `];
      return [key, mapEntries(value, (name, text) => [name.replace(old, () => fresh), text])];
    }
    if (!NAMING_KEYS[rename.in].includes(key)) return [key, value];
    return [key, Array.isArray(value) ? value.map(swap) : swap(value)];
  });
}

/** For a lab, or a patch of one. */
function inSections(lab: Data, rename: Rename): Data {
  return mapEntries(lab, (section, content) => {
    if (Array.isArray(content)) return [section, content.map((entry) => inEntry(entry, rename))];
    if (!isTable(content) || !RENAMED_SECTIONS.some((each) => each === section)) return [section, content];
    const entries = mapEntries(content, (name, entry) => {
      const renamed = inEntry(entry, rename);
      if (section !== rename.in || name !== rename.from) return [name, renamed];
      if (section !== 'devices' || !isTable(renamed) || !renamed.model) return [rename.to, renamed];
      // The hardware is the same, so its WWNs are.
      const { serial = name, ...device } = renamed;
      return [rename.to, serial === rename.to ? device : { ...device, serial }];
    });
    return [section, entries];
  });
}

function inPorts<Value>(data: Value, { in: section, from, to }: Rename): Value {
  if (section !== 'devices') return data;
  return mapPortIds(data, (id) => (id.startsWith(`${from}:`) ? to + id.slice(from.length) : id));
}

/** Everything keeps its place, so a saved file changes only where the name is. */
export function renamedLab(lab: Lab, rename: Rename): Lab {
  const renamed = inPorts(inSections(lab, rename), rename) as Lab;
  const inAction = (action: unknown): unknown => inPorts(inEntry(action, rename), rename);
  if (lab.exercise) renamed.exercise = renamedInExercise(lab.exercise, rename);
  return lab.story ? { ...renamed, story: renamedStory(lab.story, rename, inAction) } : renamed;
}

export function renamedInExercise(exercise: Exercise, rename: Rename): Exercise {
  return renamedExercise(exercise, rename, (entry) => inPorts(inEntry(entry, rename), rename));
}

export function renamedInZoning<Database>(database: Database, rename: Rename): Database {
  return inPorts(inEntry(database, rename), rename) as Database;
}

export function reversed(rename: Rename | undefined): Rename | undefined {
  return rename && { in: rename.in, from: rename.to, to: rename.from };
}
