import { Document } from 'yaml';
import { InputError } from './problems.ts';
import { readLabText } from './read.ts';
import { FORMAT_VERSION, type Lab, labSchema } from './schema.ts';
import { Folding } from './yaml-fold.ts';
import { editableDocument, nodeFor, print } from './yaml-layout.ts';
import { fingerprint, YamlPatch } from './yaml-patch.ts';

type Data = Record<string, unknown>;

const FOLDED_FROM_CHARS = 50_000;
const EMPTY_LAB: Data = labSchema.parse({ fabriclab: FORMAT_VERSION });

/** The lab in the schema's order, without the sections and settings that reading would fill in. */
function withoutDefaults(lab: Lab): Data {
  const data: Data = JSON.parse(JSON.stringify(lab));
  const isNeeded = (key: string): boolean =>
    key === 'fabriclab' || JSON.stringify(data[key]) !== JSON.stringify(EMPTY_LAB[key]);
  return Object.fromEntries(
    Object.keys(labSchema.shape)
      .filter(isNeeded)
      .map((key) => [key, data[key]]),
  );
}

function readable(text: string): { data: Data; text: string } | undefined {
  try {
    const read = readLabText(text, 'lab');
    return { data: withoutDefaults(read.lab), text: read.text };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Sorting the keys is slow, and most sections have theirs in the same order. */
function isSame(a: Data | undefined, b: Data): boolean {
  const same = (key: string): boolean =>
    JSON.stringify(a?.[key]) === JSON.stringify(b[key]) || fingerprint(a?.[key]) === fingerprint(b[key]);
  return Object.keys({ ...a, ...b }).every(same);
}

function patchedYaml(text: string, before: Data, after: Data): string | undefined {
  const document = editableDocument(text);
  if (!document) return undefined;
  new YamlPatch(document).apply(before, after);
  return print(document, text);
}

/** Ways to write the change, the quickest first. */
function* attempts(text: string, before: Data, after: Data): Generator<string | undefined> {
  if (/^\s*\{\s*"/.test(text)) yield `${JSON.stringify(after, null, 2)}\n`;
  if (text.length >= FOLDED_FROM_CHARS) {
    const folding = new Folding(text, before, after);
    const printed = patchedYaml(folding.text, folding.before, folding.after);
    yield printed && folding.unfold(printed);
  }
  yield patchedYaml(text, before, after);
}

function patched(data: Data, originalText: string): string | undefined {
  const original = readable(originalText);
  if (!original) return undefined;
  if (isSame(original.data, data)) return originalText;
  for (const text of attempts(original.text, original.data, data)) {
    // Losing comments is better than saving a different lab.
    if (text === undefined || !isSame(readable(text)?.data, data)) continue;
    return originalText.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
  }
  return undefined;
}

/** A lab as tidy YAML. Given the text that it was read from, it keeps that text's comments and order. */
export function writeLab(lab: Lab, originalText?: string): string {
  const data = withoutDefaults(lab);
  const text = originalText === undefined ? undefined : patched(data, originalText);
  return text ?? print(new Document(nodeFor(data, [])));
}
