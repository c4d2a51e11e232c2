import { BellPlus, BellRing } from 'lucide-react';
import type { ReactElement } from 'react';
import type { FlowFigures } from '../../engine/runtime/figures.ts';
import type { PathView } from '../../engine/runtime/view.ts';
import { orDash } from '../charts/WorkloadLegend.tsx';
import { useLabView } from '../state/document.ts';
import { formatPercent } from '../state/format.ts';
import type { Selection } from '../state/selection.ts';
import { select } from '../state/view.ts';
import { LATENCY_PART_COLORS } from '../theme/palette.ts';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { Tooltip } from '../ui/Tooltip.tsx';
import type { AlarmDraft } from './AlarmDialog.tsx';
import { type Breach, isPast } from './alarms.ts';
import { FIGURE_COLUMNS, figureOf } from './flow-columns.ts';
import { PathStateLabel } from './PathStateLabel.tsx';
import { portOfEnd } from './path-ends.ts';

interface FlowRowProps {
  path: PathView;
  flow: FlowFigures | undefined;
  /** Its place among all the rows, from 0. */
  index: number;
  breaches: Breach[];
  compact: boolean;
  onEditAlarm: (draft: AlarmDraft) => void;
}

function NameCell({ text, selection }: { text: string; selection: Selection }): ReactElement {
  return (
    <td>
      <button type="button" className="flow-link truncate" title={text} onClick={() => select(selection)}>
        {text}
      </button>
    </td>
  );
}

function WaitShare({ flow }: { flow: FlowFigures | undefined }): ReactElement {
  const percent = flow?.iops && flow.completionUs ? (100 * flow.fabricWaitUs) / flow.completionUs : undefined;
  return (
    <td>
      {percent !== undefined && (
        <span className="flow-wait">
          <i
            className="flow-meter"
            style={{ color: LATENCY_PART_COLORS.fabricWait, backgroundSize: `${percent}% 100%` }}
          />
          {formatPercent(percent)}
        </span>
      )}
    </td>
  );
}

export function FlowRow({ path, flow, index, breaches, compact, onEditAlarm }: FlowRowProps): ReactElement {
  const view = useLabView();
  const { initiator, target, host, volume, protocol } = path;
  const portOf = (id: string): Selection => ({ kind: 'port', id: portOfEnd(view, id) });
  const [breach] = breaches;
  const figure = (column: keyof FlowFigures): ReactElement => (
    <td
      data-figure={column}
      data-breached={
        breaches.some(({ alarm }) => alarm.metric === column && isPast(alarm, figureOf(flow, column))) ||
        undefined
      }
    >
      {orDash(figureOf(flow, column), FIGURE_COLUMNS[column].format)}
    </td>
  );
  return (
    <tr aria-rowindex={index + 2} data-breached={breach && true} data-idle={!flow?.outstanding || undefined}>
      <td>
        <Tooltip
          content={
            breaches.map(({ alert }) => alert.text).join(' ') || 'Set an alarm on this host and volume'
          }
        >
          <button
            type="button"
            className="flow-bell"
            aria-label={breach ? `Breaches ${breaches.map(({ name }) => name).join(', ')}` : 'Set an alarm'}
            onClick={() => onEditAlarm(breach ? { name: breach.name, ...breach.alarm } : { host, volume })}
          >
            {breach ? <BellRing size={13} aria-hidden /> : <BellPlus size={13} aria-hidden />}
          </button>
        </Tooltip>
      </td>
      <NameCell text={initiator} selection={portOf(initiator)} />
      <NameCell text={target} selection={portOf(target)} />
      <NameCell text={volume} selection={{ kind: 'volume', id: volume }} />
      <td>
        <ProtocolMark protocol={protocol} labelled={!compact} />
      </td>
      <td>
        <PathStateLabel path={path} />
      </td>
      {figure('iops')}
      {figure('mbPerSec')}
      {figure('completionUs')}
      {figure('fabricWaitUs')}
      {!compact && <WaitShare flow={flow} />}
      {figure('outstanding')}
    </tr>
  );
}
