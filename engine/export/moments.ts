import { groups } from 'd3-array';
import { titleIn } from '../congestion/alert-text.ts';
import { RESUMED } from '../runtime/resume.ts';
import type { MigrationView } from '../runtime/view.ts';
import type { Exhibit } from './exhibit.ts';

/** Something that happened, and that charts mark. */
export interface Moment {
  atUs: number;
  /** When it lasted. */
  endUs?: number;
  text: string;
  warning?: boolean;
  migration?: MigrationView;
}

/** Migrations and actions, in order. Actions taken together are one change, and opening a snapshot is none. */
export function changesIn({ view: { migrations }, events, nowUs }: Exhibit): Moment[] {
  const actions = events.filter(
    ({ kind, subject, atUs, text }) =>
      kind === 'action' &&
      text !== RESUMED &&
      !migrations.some(({ vm, startUs, endUs }) => vm === subject && [startUs, endUs].includes(atUs)),
  );
  const changes: Moment[] = [
    ...migrations.map((migration) => ({
      atUs: migration.startUs,
      endUs: migration.endUs ?? nowUs,
      text: `Migrate ${migration.vm} from ${migration.from} to ${migration.to}`,
      migration,
    })),
    ...groups(actions, ({ atUs }) => atUs).map(([atUs, [first, ...rest]]) => ({
      atUs,
      text: `${first?.text}${rest.length > 0 ? ` (and ${rest.length} more)` : ''}`,
    })),
  ];
  return changes.filter(({ atUs }) => atUs <= nowUs).sort((a, b) => a.atUs - b.atUs);
}

/** Changes, and alerts as they were raised. */
export function momentsIn(exhibit: Exhibit): Moment[] {
  const alerts = exhibit.events
    .filter(({ kind, severity, atUs }) => kind === 'alert' && severity !== 'info' && atUs <= exhibit.nowUs)
    .map(({ atUs, text }) => ({ atUs, text: titleIn(text), warning: true }));
  return [...changesIn(exhibit), ...alerts].sort((a, b) => a.atUs - b.atUs);
}
