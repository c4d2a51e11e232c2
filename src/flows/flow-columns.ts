import type { Figures, FlowFigures } from '../../engine/runtime/figures.ts';
import type { PathState, PathView } from '../../engine/runtime/view.ts';
import { formatIops, formatLatency, formatNumber } from '../state/format.ts';
import type { TermId } from '../state/glossary.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';

const STATE_ORDER: PathState[] = ['optimized', 'non-optimized', 'transitioning', 'inaccessible', 'dead'];

interface NameColumn {
  label: string;
  sortKey: (path: PathView) => string;
}

export interface FigureColumn {
  label: string;
  /** For a narrow panel. */
  shortLabel?: string;
  term: TermId;
  format: (value: number) => string;
  /** A mean over completed I/Os, which has no value when none completed. */
  perIo?: boolean;
}

export const NAME_COLUMNS = {
  initiator: { label: 'Initiator', sortKey: ({ initiator }) => initiator },
  target: { label: 'Target', sortKey: ({ target }) => target },
  volume: { label: 'Volume', sortKey: ({ volume }) => volume },
  protocol: { label: 'Protocol', sortKey: ({ protocol }) => PROTOCOL_STYLES[protocol].label },
  state: { label: 'Path state', sortKey: ({ state }) => `${STATE_ORDER.indexOf(state)}` },
} satisfies Record<string, NameColumn>;

export const FIGURE_COLUMNS: Record<keyof FlowFigures, FigureColumn> = {
  iops: { label: 'IOPS', term: 'iops', format: formatIops },
  mbPerSec: { label: 'MB/s', term: 'mbPerSec', format: formatNumber },
  completionUs: {
    label: 'Completion',
    shortLabel: 'Time',
    term: 'completion',
    format: formatLatency,
    perIo: true,
  },
  fabricWaitUs: {
    label: 'Fabric wait',
    shortLabel: 'Wait',
    term: 'flowWait',
    format: formatLatency,
    perIo: true,
  },
  outstanding: { label: 'Outstanding', shortLabel: 'Open', term: 'flowOutstanding', format: formatNumber },
};

export type ColumnId = keyof typeof NAME_COLUMNS | keyof FlowFigures;

export interface FlowSort {
  column: ColumnId;
  descending: boolean;
}

export const isFigure = (column: ColumnId): column is keyof FlowFigures => column in FIGURE_COLUMNS;

export function figureOf(flow: FlowFigures | undefined, column: keyof FlowFigures): number | undefined {
  return FIGURE_COLUMNS[column].perIo && !flow?.iops ? undefined : flow?.[column];
}

const collator = new Intl.Collator('en', { numeric: true });

export function byName(a: PathView, b: PathView): number {
  return (
    collator.compare(a.initiator, b.initiator) ||
    collator.compare(a.volume, b.volume) ||
    collator.compare(a.target, b.target)
  );
}

/** Ties keep the given order, and flows without the figure come last either way. */
export function sortFlows(
  paths: PathView[],
  flows: Figures['flows'],
  { column, descending }: FlowSort,
): PathView[] {
  const sign = descending ? -1 : 1;
  if (!isFigure(column)) {
    const { sortKey } = NAME_COLUMNS[column];
    return paths.toSorted((a, b) => sign * collator.compare(sortKey(a), sortKey(b)));
  }
  const rank = ({ id }: PathView): number => {
    const value = figureOf(flows[id], column);
    return value === undefined ? Number.MAX_VALUE : sign * value;
  };
  return paths.toSorted((a, b) => rank(a) - rank(b));
}
