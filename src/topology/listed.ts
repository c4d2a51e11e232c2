import { formatCount } from '../state/format.ts';

const MOST_LINES = 12;

/** A tooltip's text: a line for each item, as far as there is room. */
export function listed<Item>(items: Item[], line: (item: Item) => string): string {
  const more = items.length > MOST_LINES ? [`and ${formatCount(items.length - MOST_LINES)} more`] : [];
  return [...items.slice(0, MOST_LINES).map(line), ...more].join('\n');
}
