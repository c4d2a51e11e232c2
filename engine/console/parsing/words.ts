// Cuts a typed line into commands, their filters, and words.
import type { Dialect } from '../dialect.ts';

export interface Word {
  text: string;
  /** Where it starts in the line. */
  column: number;
  quoted: boolean;
}

/** A command, then each filter that its output is piped through. */
export type Pipeline = Word[][];

type Rules = Pick<Dialect, 'commaParts' | 'semicolon' | 'comments'>;

/** Word processors curl quotes and join words with no-break spaces. Each character keeps its column. */
export function plainLine(line: string): string {
  return line
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/[\s\p{Cc}\u200b]/gu, ' ');
}

function endsCommand(line: string, at: number, { semicolon }: Rules): boolean {
  if (line[at] !== ';') return false;
  return semicolon === 'any' || (semicolon === 'spaced' && line[at - 1] === ' ');
}

/** An unclosed quote runs to the end of the line. */
export function readPipelines(line: string, rules: Rules): Pipeline[] {
  const pipelines: Pipeline[] = [];
  let stage: Word[] = [];
  let pipeline: Pipeline = [stage];
  let word: Word | undefined;
  let digitsOnly = false;
  const open = (column: number): Word => {
    if (!word) {
      word = { text: '', column, quoted: false };
      stage.push(word);
      digitsOnly = true;
    }
    return word;
  };
  for (let at = 0; at < line.length; at++) {
    const char = line.charAt(at);
    const chained = rules.semicolon === 'any' && line.startsWith('&&', at);
    if (char === '"' || char === "'") {
      const close = line.indexOf(char, at + 1);
      const end = close < 0 ? line.length : close;
      const quoted = open(at);
      quoted.text += line.slice(at + 1, end);
      quoted.quoted = true;
      digitsOnly = false;
      at = end;
    } else if (!word && rules.comments.includes(char)) {
      break;
    } else if (chained || endsCommand(line, at, rules)) {
      pipelines.push(pipeline);
      [word, stage] = [undefined, []];
      pipeline = [stage];
      if (chained) at++;
    } else if (char === '|') {
      [word, stage] = [undefined, []];
      pipeline.push(stage);
    } else if (char === ' ') {
      word = undefined;
    } else if (char === ',' && rules.commaParts && !(word && digitsOnly && /\d/.test(line.charAt(at + 1)))) {
      word = undefined;
    } else if (char === '=' && word && !word.quoted && word.text.startsWith('--')) {
      word = undefined;
      open(at + 1).quoted = true;
    } else {
      open(at).text += char;
      digitsOnly = char === ';' || (digitsOnly && char >= '0' && char <= '9');
    }
  }
  return [...pipelines, pipeline];
}
