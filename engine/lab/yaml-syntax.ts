import { type Event, parseEvents, YAMLException } from 'js-yaml';
import { LIMITS, TOO_DEEP } from './fields.ts';
import { InputError, type Problem } from './problems.ts';

/** Past this line, an error's cause is not looked for in the lines around it. */
const MOST_SEARCHED_LINES = 1_000_000;

const QUOTE_IT = 'put quotes around text that holds a colon and a space';

/** The parser's reasons, in the words of someone who doesn't know YAML's grammar. */
const PLAIN_REASONS: [RegExp, string][] = [
  [/nesting/, TOO_DEEP],
  [/non-printable|null byte|JSON character/, 'this line holds a control character; delete it'],
  [/quoted scalar/, 'a quote is opened and never closed'],
  [/within a flow collection/, 'a [ or { is opened and never closed'],
  [/missed comma/, 'a comma or a closing bracket is missing here or on the line above'],
  [/deficient indentation/, 'a bracket or quote above is not closed, or this line needs more indentation'],
  [/escape|hexadecimal/, 'a backslash inside double quotes starts an escape; use single quotes'],
  [/found ','/, 'there is a comma with no value before it'],
  [
    /bad indentation|document separator/,
    `this line doesn't fit here; line it up with its neighbours, and ${QUOTE_IT}`,
  ],
  [/mapping|implicit key/, 'a key needs a colon and a space after it, here or on the line above'],
];

function syntaxProblems(error: YAMLException, text: string, file: string): Problem[] {
  const line = (error.mark?.line ?? 0) + 1;
  const reason = PLAIN_REASONS.find(([pattern]) => pattern.test(error.reason))?.[1] ?? error.reason;
  if (line > MOST_SEARCHED_LINES) return [{ file, line, path: [], message: `not valid YAML: ${reason}` }];
  const lines = text.split('\n', line + 1000);
  const isTabbed = (row = ''): boolean => /^ *\t\s*[^\s#]/.test(row);
  if (isTabbed(lines[line - 1]) || /\btab\b/.test(error.reason)) {
    const message = 'this line is indented with a tab; YAML needs spaces';
    const tabbed = lines.flatMap((row, index) => (index + 1 >= line && isTabbed(row) ? [index + 1] : []));
    return (tabbed.length > 0 ? tabbed : [line]).map((at) => ({ file, line: at, path: [], message }));
  }
  const slashed = lines.findIndex((row) => /^\s*\/[/*]/.test(row));
  if (slashed >= 0 && slashed < line)
    return [{ file, line: slashed + 1, path: [], message: 'a comment starts with #, not with a slash' }];
  const lastLine = text.trimEnd().split('\n', line).length;
  return [{ file, line: lastLine, path: [], message: `not valid YAML: ${reason}` }];
}

/** A block of text, to be passed over, or the indentation of a line that starts with a closing bracket. */
const CLOSER = /^( *)(?:- )?\w+: +[|>].*\n(?:(?:\1 .*)?\n)*|^ *(?=[\]}])/gm;

/** People close a bracket under its key. Most readers accept that, though YAML wants it indented further. */
function withClosersIndented(text: string): string {
  return text.replace(CLOSER, (match, blockIndent) => (blockIndent === undefined ? `${match}    ` : match));
}

/**
 * The events of a text, and the text that their offsets refer to. Reading uses js-yaml, which takes a
 * fifth of the time that the comment-keeping `yaml` does.
 */
export function yamlEvents(text: string, file: string, mayIndent = true): { events: Event[]; text: string } {
  try {
    return { events: parseEvents(text, { maxDepth: LIMITS.depth }), text };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    if (mayIndent && error.reason === 'deficient indentation')
      return yamlEvents(withClosersIndented(text), file, false);
    throw new InputError(syntaxProblems(error, text, file));
  }
}

/** Undoes what web pages, Markdown and word processors do to pasted YAML. Line numbers stay as they were. */
export function withoutTypography(text: string): string {
  return text
    .replace(/[\u00a0\u2007\u2009\u202f\u3000]/g, ' ')
    .replace(/[\u200b\u2060\ufeff]/g, '')
    .replace(/(^ *|[:,[{-] ?)[“„]([^“”"\n]{0,4000})[”“](?= *(?:[:,\]}#]|$))/gm, '$1"$2"')
    .replace(/(^ *|[:,[{-] ?)‘([^‘’'\n]{0,4000})’(?= *(?:[:,\]}#]|$))/gm, "$1'$2'")
    .replace(/^( *)[–—] /gm, '$1- ')
    .replace(/^```\w* *$/gm, '');
}
