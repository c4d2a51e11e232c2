// An alert's two events in words, and those words read back. A snapshot keeps an event's text but not its
// fact, and a run keeps only its latest alerts, so for an export the text is all that there is.
import type { Alert } from '../runtime/view.ts';

const CLEARED = 'Cleared: ';

export function raisedText({ title, text }: Pick<Alert, 'title' | 'text'>): string {
  return `${title}. ${text}`;
}

export function clearedText({ title }: Pick<Alert, 'title'>): string {
  return `${CLEARED}${title}.`;
}

/** For a table that says in another column whether it was raised or cleared. */
export function withoutVerb(eventText: string): string {
  return eventText.startsWith(CLEARED) ? eventText.slice(CLEARED.length) : eventText;
}

export function titleIn(eventText: string): string {
  return withoutVerb(eventText).replace(/\.( .*)?$/s, '');
}
