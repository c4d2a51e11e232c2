// The `edit-lab` action: a merge patch on the lab document, and the patch that lies between two labs.

import { z } from 'zod';
import * as f from './fields.ts';
import { isTable, RENAMED_SECTIONS, type Rename, renamedLab } from './rename.ts';
import type { Lab } from './schema.ts';
import { entryOf } from './zone-database.ts';
import { zoning } from './zoning-schema.ts';

type Data = Record<string, unknown>;

function fitsDepth(value: unknown, levels: number = f.LIMITS.depth): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((item) => fitsDepth(item, levels - 1));
}

/** Merging what is deeper could run out of stack. */
const anything = z.unknown().refine((value) => fitsDepth(value), f.TOO_DEEP);
/** What a patch holds is checked once it has been merged, as part of the whole lab. */
const patch = z.record(z.string(), anything).nullable();
const named = z.record(f.name, patch).optional();
const byPort = z.record(f.portId, patch).optional();
const whole = anything.optional();

export const EDIT_FIELDS = {
  /** What the log and Undo call it. */
  label: z.string().max(200).optional(),
  /** Made before the rest of the patch, wherever the old name stands. */
  rename: z.strictObject({ in: z.enum(RENAMED_SECTIONS), from: f.name, to: f.name }).optional(),
  devices: named,
  /** By either of a link's ports. A new link's `index` is its place in the list. */
  links: byPort,
  ports: byPort,
  volumes: named,
  vms: named,
  workloads: named,
  lan: named,
  alarms: named,
  notes: named,
  name: whole,
  description: whole,
  guide: whole,
  seed: whole,
  timeline: whole,
  story: whole,
  exercise: whole,
  /** Each replaces the database of its switches' fabrics. */
  zoning: z.array(zoning).optional(),
  rescan: z.boolean().optional(),
};

export type LabEdit = z.infer<z.ZodObject<typeof EDIT_FIELDS>>;

/** Fields of the action that are no part of the document, or that the running fabric holds. */
const NOT_MERGED = new Set(['do', 'at', 'label', 'rename', 'rescan', 'links', 'zoning', 'zones']);
/** Tables that mean nothing when they are empty, and so go with their last entry. */
const DROPPED_WHEN_EMPTY = new Set(['config', 'groups', 'hostGroups', 'disconnected']);

function isEmptyTable(value: unknown): boolean {
  return isTable(value) && Object.keys(value).length === 0;
}

/** As RFC 7386: tables merge, null removes, and anything else replaces. */
function mergePatch(target: unknown, changes: unknown, dropsEmpty = false): unknown {
  if (!isTable(changes)) return changes;
  const entries = new Map(Object.entries(isTable(target) ? target : {}));
  for (const [key, change] of Object.entries(changes)) {
    if (change === undefined) continue;
    const value = mergePatch(entries.get(key), change);
    const emptied =
      isEmptyTable(value) && !isEmptyTable(change) && (dropsEmpty || DROPPED_WHEN_EMPTY.has(key));
    if (value === null || emptied) entries.delete(key);
    else entries.set(key, value);
  }
  return Object.fromEntries(entries);
}

function patchLinks(links: Lab['links'], changes: NonNullable<LabEdit['links']>): unknown[] {
  const unused = new Map(Object.entries(changes));
  const patched = links.flatMap((link) => {
    const named = link.ends.filter((end) => unused.delete(end)).map((end) => changes[end]);
    return named.includes(null)
      ? []
      : [named.reduce<unknown>((each, change) => mergePatch(each, change), link)];
  });
  for (const change of unused.values()) {
    if (!change) continue;
    const { index, ...link } = change;
    patched.splice(typeof index === 'number' ? index : patched.length, 0, mergePatch({}, link));
  }
  return patched;
}

/** Unchanged parts are shared. The result is a lab only if it has been checked. */
export function editedLab(before: Lab, edit: LabEdit): Lab {
  const lab = edit.rename ? renamedLab(before, edit.rename) : before;
  const result: Data = { ...lab };
  for (const [key, change] of Object.entries(edit)) {
    if (change === undefined || NOT_MERGED.has(key)) continue;
    if (change === null) delete result[key];
    else result[key] = mergePatch(result[key], change, key === 'ports');
  }
  if (edit.links) result.links = patchLinks(lab.links, edit.links);
  return { name: lab.name, seed: lab.seed, timeline: [], ...result } as unknown as Lab;
}

/** Undefined when nothing differs. */
function difference(from: unknown, to: unknown): unknown {
  if (from === to) return undefined;
  if (to === undefined) return null;
  if (!isTable(from) || !isTable(to)) return JSON.stringify(from) === JSON.stringify(to) ? undefined : to;
  const names = [...Object.keys(from), ...Object.keys(to).filter((key) => !Object.hasOwn(from, key))];
  const changes = names
    .filter((key) => entryOf(from, key) !== entryOf(to, key))
    .map((key) => [key, difference(entryOf(from, key), entryOf(to, key))])
    .filter(([, change]) => change !== undefined);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

/** A link whose ends differ is another link. It goes by a key that no port has, so that it finds no old one. */
function linkDifference(from: Lab['links'], to: Lab['links']): LabEdit['links'] {
  const [had, has] = [new Set(from), new Set(to)];
  const lost = from.filter((link) => !has.has(link));
  const before = new Map(lost.map((link) => [link.ends.join(' '), link]));
  const changes = new Map<string, unknown>(lost.map(({ ends }) => [ends[0], null]));
  for (const [index, link] of to.entries()) {
    if (had.has(link)) continue;
    const old = before.get(link.ends.join(' '));
    if (old) changes.set(old.ends[0], difference(old, link));
    else changes.set(`${link.ends[0]} new`, { ...link, index });
  }
  const entries = [...changes].filter(([, change]) => change !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as LabEdit['links']) : undefined;
}

/** The edit that turns one lab into another, zoning apart. Empty when they are the same. */
export function editBetween(from: Lab, to: Lab, rename?: Rename): LabEdit {
  if (rename) return { rename, ...editBetween(renamedLab(from, rename), to) };
  const merged = (lab: Lab): Data =>
    Object.fromEntries(Object.entries(lab).filter(([key]) => !NOT_MERGED.has(key)));
  const edit = (difference(merged(from), merged(to)) ?? {}) as LabEdit;
  const links = from.links === to.links ? undefined : linkDifference(from.links, to.links);
  return links ? { ...edit, links } : edit;
}

/** A lab is never changed in place, so an entry that is the same object is unchanged. */
export function changedKeys(before: Record<string, unknown>, now: Record<string, unknown>): string[] {
  if (before === now) return [];
  return [
    ...Object.keys(now).filter((key) => before[key] !== now[key]),
    ...Object.keys(before).filter((key) => !Object.hasOwn(now, key)),
  ];
}
