import { group } from 'd3';
import { ArrowDown, ArrowUp, type LucideIcon, Route, Shapes } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import type { PathView } from '../../engine/runtime/view.ts';
import { useSize } from '../charts/use-size.ts';
import { GLOSSARY } from '../state/glossary.ts';
import { useLive } from '../state/live.ts';
import { Explained } from '../ui/Term.tsx';
import { Tooltip } from '../ui/Tooltip.tsx';
import { visibleIndexes } from '../zoning/grid-window.ts';
import type { AlarmDraft } from './AlarmDialog.tsx';
import type { Breach } from './alarms.ts';
import { FlowRow } from './FlowRow.tsx';
import { useFlowChoices } from './flow-choices.ts';
import { type ColumnId, FIGURE_COLUMNS, isFigure, NAME_COLUMNS, sortFlows } from './flow-columns.ts';

interface FlowTableProps {
  paths: PathView[];
  breaches: Breach[];
  onEditAlarm: (draft: AlarmDraft) => void;
}

const ROW_PX = 26;
const COMPACT_BELOW_PX = 960;
/** For the columns that shrink to a symbol. */
const COLUMN_ICONS: Partial<Record<ColumnId, LucideIcon>> = { protocol: Shapes, state: Route };

function Heading({ column, compact }: { column: ColumnId; compact: boolean }): ReactElement {
  const sort = useFlowChoices((choices) => choices.sort);
  const figure = isFigure(column) ? FIGURE_COLUMNS[column] : undefined;
  const { label } = isFigure(column) ? FIGURE_COLUMNS[column] : NAME_COLUMNS[column];
  const Icon = compact ? COLUMN_ICONS[column] : undefined;
  const sorted = sort.column === column;
  const Arrow = sort.descending ? ArrowDown : ArrowUp;
  // Of a figure, people want the largest first.
  const descending = sorted ? !sort.descending : figure !== undefined;
  return (
    <th
      data-column={column}
      data-figure={figure && column}
      aria-sort={sorted ? (sort.descending ? 'descending' : 'ascending') : undefined}
    >
      <Tooltip content={figure ? `${label}: ${GLOSSARY[figure.term].help}` : Icon && label}>
        <button
          type="button"
          aria-label={label}
          onClick={() => useFlowChoices.setState({ sort: { column, descending } })}
        >
          {Icon ? !sorted && <Icon size={12} aria-hidden /> : (compact && figure?.shortLabel) || label}
          {sorted && <Arrow size={11} aria-hidden />}
        </button>
      </Tooltip>
    </th>
  );
}

/** Only the rows in sight are rendered. */
export function FlowTable({ paths, breaches, onEditAlarm }: FlowTableProps): ReactElement {
  const [ref, { width, height }] = useSize();
  const [scrollPx, setScrollPx] = useState(0);
  const flows = useLive(({ readout }) => readout?.flows);
  const sort = useFlowChoices((choices) => choices.sort);
  const sorted = useMemo(() => sortFlows(paths, flows ?? {}, sort), [paths, flows, sort]);
  const breachesByFlow = group(breaches, ({ flow }) => flow);
  const compact = width < COMPACT_BELOW_PX;
  // A filter can shorten the list before the browser has pulled the scroll position back.
  const topPx = Math.min(scrollPx, Math.max(0, (sorted.length + 1) * ROW_PX - height));
  const indexes = visibleIndexes(
    sorted.length,
    { scrollPx: topPx, viewportPx: height, itemPx: ROW_PX },
    sorted.length,
  );
  const above = indexes[0] ?? 0;
  const heading = (column: ColumnId): ReactElement => (
    <Heading key={column} column={column} compact={compact} />
  );
  return (
    <div className="flow-scroller" ref={ref} onScroll={(event) => setScrollPx(event.currentTarget.scrollTop)}>
      <table
        className="flow-table"
        aria-label="Flows"
        aria-rowcount={sorted.length + 1}
        data-compact={compact || undefined}
      >
        <thead>
          <tr>
            <th data-column="alarm" aria-label="Alarm" />
            {(Object.keys(NAME_COLUMNS) as ColumnId[]).map(heading)}
            {(['iops', 'mbPerSec', 'completionUs', 'fabricWaitUs'] as const).map(heading)}
            {!compact && (
              <th data-column="share">
                <Explained help="Fabric wait as a share of completion time. When it is large, the fabric is the bottleneck, not the array.">
                  Wait share
                </Explained>
              </th>
            )}
            {heading('outstanding')}
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: above * ROW_PX }} />
          {sorted.slice(above, above + indexes.length).map((path, at) => (
            <FlowRow
              key={path.id}
              path={path}
              flow={flows?.[path.id]}
              index={above + at}
              breaches={breachesByFlow.get(path.id) ?? []}
              compact={compact}
              onEditAlarm={onEditAlarm}
            />
          ))}
          <tr aria-hidden style={{ height: (sorted.length - above - indexes.length) * ROW_PX }} />
        </tbody>
      </table>
    </div>
  );
}
