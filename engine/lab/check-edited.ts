// Checks a lab after an edit. Checking each value's shape is what takes the time, and most values are as they were.

import { checkLab } from './check-lab.ts';
import { ShapeCheck } from './check-shape.ts';
import { changedKeys } from './edit.ts';
import { Findings } from './findings.ts';
import { checkCounts } from './limits.ts';
import { InputError, type Problem } from './problems.ts';
import { problemsOf } from './read.ts';
import { type Lab, labSchema } from './schema.ts';

const TABLES = ['devices', 'ports', 'volumes', 'vms', 'workloads'] as const;

/** The lab without the entries that it shares with another. */
function withoutShared(lab: Lab, other: Lab): object {
  const tables = TABLES.map((section) => {
    const [table, old]: Record<string, unknown>[] = [lab[section], other[section]];
    const names =
      table === old ? [] : Object.keys(table ?? {}).filter((name) => table?.[name] !== old?.[name]);
    return [section, Object.fromEntries(names.map((name) => [name, table?.[name]]))];
  });
  const oldLinks = new Set(lab.links === other.links ? [] : other.links);
  const links = lab.links === other.links ? [] : lab.links.filter((link) => !oldLinks.has(link));
  return { ...lab, ...Object.fromEntries(tables), links };
}

/** Dragging things about is the commonest edit, and contradicts nothing. */
function isOnlyRearranged(edited: Lab, sound: Lab): boolean {
  const onlyMoved = (name: string): boolean => {
    const [before, after] = [sound.devices[name], edited.devices[name]];
    return (
      before !== undefined &&
      after !== undefined &&
      changedKeys(before, after).every((key) => key === 'position')
    );
  };
  return changedKeys(sound, edited).every((section) => {
    if (section === 'devices') return changedKeys(sound.devices, edited.devices).every(onlyMoved);
    const isCleared =
      (section === 'zones' || section === 'zoning' || section === 'timeline') &&
      Object.keys(edited[section]).length === 0;
    return section === 'notes' || isCleared;
  });
}

function isSound(edited: Lab, sound: Lab): boolean {
  const findings = new Findings();
  try {
    checkCounts(edited, findings);
    new ShapeCheck(findings).draft(labSchema, withoutShared(edited, sound));
    if (findings.count === 0 && !isOnlyRearranged(edited, sound)) checkLab(edited, findings);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return findings.count === 0;
}

/** What `problemsOf` gives for a lab that was made by editing a sound one. */
export function problemsAfterEdit(edited: Lab, sound: Lab): Problem[] {
  return isSound(edited, sound) ? [] : problemsOf(edited);
}
