import { checkStory } from '../story/check.ts';
import { checkExercise } from '../training/check-exercise.ts';
import { checkLab } from './check-lab.ts';
import { ShapeCheck } from './check-shape.ts';
import { checkFileSize, decodeText } from './decode.ts';
import { Findings } from './findings.ts';
import { checkCounts, SCREENED_CHARS, screenLimits } from './limits.ts';
import { withPlainEndings } from './lines.ts';
import { InputError, type Problem } from './problems.ts';
import { type Lab, labSchema } from './schema.ts';
import { inCurrentFormat } from './versions.ts';
import { YamlSource } from './yaml-source.ts';
import { withoutTypography } from './yaml-syntax.ts';

function checked(data: unknown, source?: YamlSource): Lab {
  const findings = new Findings(source);
  for (const { path, message, line } of source?.duplicates ?? []) findings.add(path, message, line);
  const current = inCurrentFormat(data, findings);
  checkCounts(current, findings);
  const shape = new ShapeCheck(findings, (path) => source?.spellingOf(path));
  const draft = current && shape.draft(labSchema, current);
  if (draft) checkLab(draft, findings);
  findings.throwIfAny();
  const lab = labSchema.parse(draft);
  // Only a file's story and exercise are held to its lab: they must not stand in the way of an edit.
  if (source && !lab.story?.draft) checkStory(lab, findings);
  if (source && !lab.exercise?.draft) checkExercise(lab, findings);
  findings.throwIfAny();
  return lab;
}

/** Checks a lab that is already data. Throws an InputError that lists every problem. */
export function parseLab(data: unknown): Lab {
  return checked(data);
}

export function problemsOf(data: unknown): Problem[] {
  try {
    checked(data);
    return [];
  } catch (error) {
    if (error instanceof InputError) return error.problems;
    throw error;
  }
}

/** A lab, and the YAML that it was read from once line endings and pasted typography were put right. */
export function readLabText(content: string, file: string): { lab: Lab; text: string } {
  checkFileSize(content.length, file);
  const read = (text: string): { lab: Lab; text: string } => {
    const source = new YamlSource(text, file);
    return { lab: checked(source.data, source), text };
  };
  const text = withPlainEndings(content.replace(/^\ufeff/, ''));
  screenLimits(text, file);
  try {
    return read(text);
  } catch (error) {
    // Only a file that fails is repaired, so that a sound one keeps its no-break spaces and curly quotes.
    // Nobody pastes one so large that reading it twice would be slow.
    const mayBePasted = error instanceof InputError && text.length < SCREENED_CHARS;
    const repaired = mayBePasted ? withoutTypography(text) : text;
    if (repaired === text) throw error;
    return read(repaired);
  }
}

/** Reads a lab file. Throws an InputError that lists every problem, each with its line. */
export function readLab(content: Uint8Array | string, file: string): Lab {
  return readLabText(typeof content === 'string' ? content : decodeText(content, file), file).lab;
}
