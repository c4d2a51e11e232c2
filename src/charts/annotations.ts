import type { LabEvent } from '../../engine/runtime/figures.ts';
import type { MigrationView } from '../../engine/runtime/view.ts';
import type { Span } from './series.ts';

export interface Mark {
  atUs: number;
  text: string;
  warning?: boolean;
}

export interface Annotations {
  /** In order of time. */
  marks: Mark[];
  /** Migrations under way. */
  bands: Span[];
}

const ENDINGS: Partial<Record<MigrationView['phase'], string>> = {
  done: 'Switch-over',
  cancelled: 'Cancelled',
  failed: 'Migration failed',
};

/** An alert's event is its title, and then sentences that would crowd the chart. */
const titleOf = (text: string): string => text.replace(/\.( .*)?$/s, '');

/** Actions, alerts and migration phases within a span. A migration's own marks stand in for its actions. */
export function annotationsIn(
  [fromUs, untilUs]: Span,
  nowUs: number,
  events: readonly LabEvent[],
  migrations: readonly MigrationView[],
): Annotations {
  const told = (event: LabEvent): boolean =>
    migrations.some(
      ({ vm, startUs, endUs }) => vm === event.subject && [startUs, endUs].includes(event.atUs),
    );
  const marks: Mark[] = events
    // What is done at power-on is no change to anything on the chart.
    .filter((event) => event.atUs > 0 && !told(event))
    .map(({ atUs, text, kind }) =>
      kind === 'alert' ? { atUs, text: titleOf(text), warning: true } : { atUs, text, warning: false },
    );
  const bands: Span[] = [];
  for (const { vm, phase, startUs, endUs = nowUs } of migrations) {
    if (endUs < fromUs) continue;
    bands.push([Math.max(fromUs, startUs), endUs]);
    marks.push({ atUs: Math.max(fromUs, startUs), text: `Copy ${vm}` });
    const ending = ENDINGS[phase];
    if (ending) marks.push({ atUs: endUs, text: ending, warning: phase === 'failed' });
  }
  const visible = marks.filter(({ atUs }) => atUs >= fromUs && atUs <= untilUs);
  return { marks: visible.sort((a, b) => a.atUs - b.atUs), bands };
}

/** Marks too close to tell apart become one, named for the last of them. */
export function mergeMarks(marks: readonly Mark[], closestUs: number): Mark[] {
  const groups: { first: Mark; last: Mark; count: number }[] = [];
  for (const mark of marks) {
    const group = groups.at(-1);
    if (group && mark.atUs - group.first.atUs < closestUs)
      Object.assign(group, { last: mark, count: group.count + 1 });
    else groups.push({ first: mark, last: mark, count: 1 });
  }
  return groups.map(({ last, count }) =>
    count > 1 ? { ...last, text: `${last.text} (+${count - 1})` } : last,
  );
}
