// From the files that were dropped together to what each of them holds.
import { type Imported, importFile } from '../../engine/formats/import.ts';
import type { ImportWarning } from '../../engine/formats/result.ts';
import { plainText } from '../../engine/formats/text.ts';
import { InputError } from '../../engine/lab/problems.ts';
import { isSnapshot } from '../../engine/snapshot/read.ts';
import type { OpenedFile } from '../platform/contract.ts';

export type Source = OpenedFile;

export interface Note extends ImportWarning {
  /** The line that it is about. */
  excerpt?: string;
}

export interface Finding {
  source: Source;
  /** Its own name, then those of the files that were read with it. */
  fileNames: string[];
  imported: Imported;
  notes: Note[];
}

export const PASTED = 'Pasted text';
const EXCERPT_CHARS = 200;
const START_BYTES = 4096;
const LAB_MARK = /(?:^|[{,])[^\S\n]{0,80}["']?fabriclab["']? *:\s*\d/m;

const texts = new WeakMap<Source, string | undefined>();

/** Undefined if it is not text. */
export function textOf(source: Source): string | undefined {
  if (!texts.has(source)) {
    const text = attempt(() => plainText(source.bytes, source.name));
    texts.set(source, text instanceof InputError ? undefined : text);
  }
  return texts.get(source);
}

/** Bad input as a value. */
export function attempt<Result>(read: () => Result): Result | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** A file that is named like a lab and holds nothing else is one too, so that its mistakes are listed as a lab's. */
export function isLabFile(source: Source): boolean {
  if (isSnapshot(source.bytes, source.name)) return true;
  // The start nearly always tells, and a huge lab is then refused without being read through twice.
  const start = new TextDecoder().decode(source.bytes.subarray(0, START_BYTES));
  if (LAB_MARK.test(start) || LAB_MARK.test(textOf(source) ?? '')) return true;
  return (
    /\.(ya?ml|json)$/i.test(source.name) &&
    attempt(() => importFile(source.bytes, source.name)) instanceof InputError
  );
}

function withExcerpts(notes: ImportWarning[], sources: Source[]): Note[] {
  const lines = new Map<string | undefined, string[]>();
  return notes.map((note) => {
    const source = sources.find(({ name }) => name === note.file);
    if (source && !lines.has(note.file)) lines.set(note.file, textOf(source)?.split('\n') ?? []);
    const excerpt = lines.get(note.file)?.[(note.line ?? 0) - 1]?.trim().slice(0, EXCERPT_CHARS);
    return { ...note, excerpt };
  });
}

/** Reads a file with its includes, which are found by name, whatever folder the file gives. */
function readAlone(source: Source, sources: Source[]): Finding | InputError {
  const fileNames = new Set([source.name]);
  const named = (path: string): Source | undefined =>
    sources.find(({ name }) => name === path.split(/[/\\]/).at(-1));
  const include = (path: string): Uint8Array | undefined => {
    const included = named(path);
    if (included) fileNames.add(included.name);
    return included?.bytes;
  };
  return attempt(() => {
    const imported = importFile(source.bytes, source.name, { include });
    const notes = imported.warnings.map((warning) => ({
      ...warning,
      file: named(warning.file ?? '')?.name ?? source.name,
    }));
    return { source, fileNames: [...fileNames], imported, notes };
  });
}

/** Reads captures as one transcript, and gives each warning back its own file and line. */
function readJoined(parts: [Source, ...Source[]]): Finding | InputError {
  const [source] = parts;
  const contents = parts.map((part) => textOf(part) ?? '');
  const lengths = contents.map((text) => text.split('\n').length);
  const placed = ({ message, line }: ImportWarning): ImportWarning => {
    let rest = line ?? 0;
    for (const [index, length] of lengths.entries()) {
      if (rest <= length) return rest > 0 ? { message, file: parts[index]?.name, line: rest } : { message };
      rest -= length;
    }
    return { message };
  };
  return attempt(() => {
    const imported = importFile(contents.join('\n'), source.name);
    return {
      source,
      fileNames: parts.map(({ name }) => name),
      imported,
      notes: imported.warnings.map(placed),
    };
  });
}

const SHOWS_LOGINS = /switchDomain:|\b0x[\da-f]{6}\s|\bNL?\s+[\da-f]{6};/i;

function holdsZones({ imported }: Finding): boolean {
  return (
    imported.kind === 'zoning' &&
    imported.fabrics.some(
      ({ aliases, zones, outsideEdits }) =>
        outsideEdits.length + Object.keys({ ...aliases, ...zones }).length > 0,
    )
  );
}

/** The logins of a capture belong to the zoning that names the most of their WWPNs. */
function ownerOf(capture: Source, zonings: Finding[]): Finding | undefined {
  const wwpns = [
    ...new Set(
      textOf(capture)
        ?.toLowerCase()
        .match(/(?:[\da-f]{2}:){7}[\da-f]{2}/g),
    ),
  ];
  const scored = zonings.map((finding) => {
    const { imported } = finding;
    const members = new Set(
      imported.kind === 'zoning'
        ? [...Object.values(imported.aliases), ...Object.values(imported.zones)].flat()
        : [],
    );
    return { finding, score: wwpns.filter((wwpn) => members.has(wwpn)).length };
  });
  return scored.sort((a, b) => b.score - a.score)[0]?.finding;
}

export function readSources(sources: Source[]): { found: Finding[]; unread: Note[] } {
  const results = new Map(sources.map((source) => [source, readAlone(source, sources)]));
  const findings = (): Finding[] =>
    [...results.values()].flatMap((result) => (result instanceof InputError ? [] : result));
  const zonings = findings().filter(holdsZones);
  const captures = sources.filter(
    (source) => !zonings.some((each) => each.source === source) && SHOWS_LOGINS.test(textOf(source) ?? ''),
  );
  const owners = captures.map((capture) => ownerOf(capture, zonings));
  for (const zoning of zonings) {
    const own = captures.filter((_, index) => owners[index] === zoning);
    if (own.length > 0) results.set(zoning.source, readJoined([zoning.source, ...own]));
  }
  // A file that another has read is no import of its own. Of two that include each other, the first stays.
  for (const { source, fileNames } of findings()) {
    if (!results.has(source)) continue;
    for (const other of sources.filter((each) => each !== source && fileNames.indexOf(each.name) > 0))
      results.delete(other);
  }
  const problems = [...results.values()].flatMap((result) =>
    result instanceof InputError ? result.problems : [],
  );
  return {
    found: findings().map((finding) => ({ ...finding, notes: withExcerpts(finding.notes, sources) })),
    unread: withExcerpts(problems, sources),
  };
}
