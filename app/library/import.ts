import { labFromZoning, importFile as read } from '../../engine/formats/import.ts';
import type { ZoningImport } from '../../engine/formats/result.ts';
import { labFromWorkloads, WORKLOAD_LAB_GUESSES } from '../../engine/formats/workloads/build-lab.ts';
import type { ImportedWorkloads } from '../../engine/formats/workloads/model.ts';
import { includesBeside } from '../files/includes.ts';
import { readNamedFile } from '../files/reading.ts';
import type { LabDocument } from './source.ts';

// Declared here, as the engine's own name for it would bring the engine's state into the package's types.
export type Imported = ZoningImport | ImportedWorkloads;

/** Reads Fabric OS or NX-OS zoning, or a fio or Vdbench file, and gives what `fabriclab import --json` prints. */
export function importFile(path: string): Imported {
  return read(readNamedFile(path), path, { include: includesBeside(path) });
}

/** As `importFile`, for a file's text. */
export function importText(text: string): Imported {
  return read(text, 'text');
}

/** Builds a lab around an import. `guesses` lists all that the lab holds and the import does not say. */
export function labFromImport(
  imported: Imported,
  { name }: { name?: string } = {},
): { lab: LabDocument; guesses: string[] } {
  if (imported.kind === 'zoning') return labFromZoning(imported, name);
  return {
    lab: labFromWorkloads(imported, { name }),
    guesses: [...WORKLOAD_LAB_GUESSES, ...imported.guesses],
  };
}
