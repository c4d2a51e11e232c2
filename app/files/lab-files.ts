import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../engine/lab/decode.ts';
import { refuse } from '../../engine/lab/problems.ts';
import { readLab } from '../../engine/lab/read.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { closest } from '../../engine/lab/wording.ts';
import { isSnapshot, readSnapshot } from '../../engine/snapshot/read.ts';
import type { Snapshot } from '../../engine/snapshot/snapshot.ts';
import { labsFolder } from '../launcher/paths.ts';
import { readBounded, refuseUnread } from './reading.ts';

const ENDING = '.lab.yaml';

export function bundledNames(): string[] {
  const files = readdirSync(labsFolder()).filter((file) => file.endsWith(ENDING));
  return files.map((file) => file.slice(0, -ENDING.length)).sort();
}

export function bundledFile(name: string): string {
  return join(labsFolder(), name + ENDING);
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() === false;
}

export interface LoadedLab {
  /** A snapshot's is the lab as Save would have written it at that moment. */
  lab: Lab;
  file: string;
  /** The lab file's text, whose comments and order a save keeps. */
  text: string;
  snapshot?: Snapshot;
}

function readFile(file: string): LoadedLab {
  const bytes = readBounded(file);
  if (!isSnapshot(bytes, file)) {
    const text = decodeText(bytes, file);
    return { lab: readLab(text, file), file, text };
  }
  const snapshot = readSnapshot(bytes, file);
  const lab = { ...snapshot.saved.present.authored, seed: snapshot.seed };
  return { lab, file, text: snapshot.source.text, snapshot };
}

/** Reads a lab file or a snapshot or, if there is no file of that name, a bundled lab. */
export function loadLab(argument: string): LoadedLab {
  const names = bundledNames();
  const name = argument.endsWith(ENDING) ? argument.slice(0, -ENDING.length) : argument;
  try {
    const file = names.includes(argument) && !isFile(argument) ? bundledFile(argument) : argument;
    return readFile(file);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ENOENT' && code !== 'ENOTDIR') refuseUnread(argument, error);
    const meant = code === 'ENOENT' && isFile(argument + ENDING) ? argument + ENDING : closest(name, names);
    refuse(
      `no file or bundled lab named ${argument}; ${meant ? `did you mean ${meant}?` : '"fabriclab labs" lists the bundled ones'}`,
    );
  }
}
