import type { Completion } from '../console/parsing/completion.ts';

const MOST_LISTED = 300;
const MOST_EXPLAINED = 12;

function commonPrefix(words: string[]): string {
  return words.reduce((prefix, word) => {
    let length = 0;
    while (length < prefix.length && prefix[length]?.toLowerCase() === word[length]?.toLowerCase()) length++;
    return prefix.slice(0, length);
  });
}

/** The line with as much added as all the options share, or undefined if that is nothing. */
export function completed(line: string, { from, options }: Completion): string | undefined {
  const words = [...new Set(options.map(({ word }) => word))];
  if (words.length === 0) return undefined;
  const word =
    words.length === 1 ? `${words[0]}${/[=/]$/.test(words[0] ?? '') ? '' : ' '}` : commonPrefix(words);
  return from + word.length > line.length ? line.slice(0, from) + word : undefined;
}

/** A few options with their help, or many in columns. */
export function optionLines({ options }: Completion, columns: number): string[] {
  const listed = options.slice(0, MOST_LISTED);
  const width = Math.max(...listed.map(({ word }) => word.length)) + 2;
  if (listed.length <= MOST_EXPLAINED)
    return listed.map(({ word, help }) => `  ${word.padEnd(width)}${help}`.trimEnd());
  const rows = Math.ceil(listed.length / Math.max(1, Math.floor(columns / width)));
  const lines = Array.from({ length: rows }, (_, row) =>
    listed
      .filter((_option, index) => index % rows === row)
      .map(({ word }) => word.padEnd(width))
      .join('')
      .trimEnd(),
  );
  const more = options.length - listed.length;
  return more > 0 ? [...lines, `... and ${more} more`] : lines;
}
