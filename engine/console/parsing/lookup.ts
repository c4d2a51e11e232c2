// Finds the command that a line means in the present mode, or says what is wrong with it.
import { BUILT_IN } from '../built-in.ts';
import type { Args, Command, Dialect, Mistake, Place } from '../dialect.ts';
import { argsOf, bestReading, keywordFit, matchWords, type Outcome } from './match.ts';
import { commandsIn, modeChain } from './modes.ts';
import type { Word } from './words.ts';

export type Lookup = { command: Command; args: Args; mode: string } | { error: string[] };

/** The longest real command that the words begin with, among those that the dialect lacks. */
function lacking(dialect: Dialect, words: readonly Word[]): string[] {
  return dialect.notSimulated
    .map((phrase) => phrase.split(' '))
    .filter((phrase) => phrase.every((keyword, at) => keywordFit(dialect, words[at]?.text ?? '', keyword)))
    .reduce((longest, phrase) => (phrase.length > longest.length ? phrase : longest), []);
}

export function lookUp(dialect: Dialect, place: Place, line: string, words: readonly Word[]): Lookup {
  const mistake = (kind: Mistake['kind'], at: number, nearest: Command[]): Lookup => {
    const { text: word, column } = words[at] ?? { text: '', column: line.trimEnd().length };
    return { error: dialect.mistake({ kind, line, word, column, nearest }, place) };
  };
  let closest: Outcome | undefined;
  for (const mode of [...modeChain(dialect, place.mode), undefined]) {
    const commands = mode === undefined ? BUILT_IN : commandsIn(dialect, place.device, mode);
    const outcome = matchWords(dialect, commands, words);
    if (!closest || outcome.furthest > closest.furthest) closest = outcome;
    if (outcome.readings.length === 0) continue;
    const reading = bestReading(outcome.readings);
    if (typeof reading === 'number') return mistake('ambiguous', reading, [...outcome.nearest]);
    const { command } = reading;
    const stays = mode === undefined || command.modes === '*';
    return { command, args: argsOf(reading, words), mode: stays ? place.mode : mode };
  }
  const furthest = closest?.furthest ?? 0;
  const real = lacking(dialect, words);
  if (real.length > furthest)
    return {
      error: [`${real.join(' ')}: not simulated. It is a real command; type help for those that work here.`],
    };
  const kind = furthest === 0 ? 'unknown' : furthest === words.length ? 'incomplete' : 'invalid';
  return mistake(kind, furthest, [...(closest?.nearest ?? [])]);
}
