import { Check, type LucideIcon, Minus, Plus, Unplug } from 'lucide-react';
import type { CSSProperties, ReactElement } from 'react';
import type { NPortView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { select } from '../state/view.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { Tooltip } from '../ui/Tooltip.tsx';
import { type CellState, cellState, type Pending } from './pending.ts';

export const CELL_LOOKS: Record<CellState, { icon?: LucideIcon; label: string }> = {
  allowed: { icon: Check, label: 'Allowed' },
  adding: { icon: Plus, label: 'To add' },
  removing: { icon: Minus, label: 'To remove' },
  blocked: { label: 'No access' },
};

export function CellMark({ state, labelled }: { state: CellState; labelled?: boolean }): ReactElement {
  const { icon: Icon = Plus, label } = CELL_LOOKS[state];
  return (
    <span className="zoning-mark" data-state={state}>
      <Icon size={13} strokeWidth={2.5} aria-hidden />
      {labelled && state !== 'blocked' && label}
    </span>
  );
}

function explain(pending: Pending, initiator: NPortView, target: NPortView): string {
  const by = (access: Pending['now']): string =>
    access.sharedZones(initiator, target).join(', ') || 'the open default zone';
  switch (cellState(pending, initiator, target)) {
    case 'allowed':
      return `Allowed by ${by(pending.now)}`;
    case 'adding':
      return `Pending: ${by(pending.next)} will allow it once activated`;
    case 'removing':
      return `Pending removal: allowed by ${by(pending.now)} until you activate`;
    case 'blocked':
      return 'No access';
  }
}

interface CellProps {
  pending: Pending;
  initiator: NPortView;
  target: NPortView;
  column: number;
  active: boolean;
  highlighted: boolean;
  labelled: boolean;
  style: CSSProperties;
  onClick: () => void;
}

export function MatrixCell({
  pending,
  initiator,
  target,
  column,
  active,
  highlighted,
  labelled,
  ...rest
}: CellProps): ReactElement {
  const state = cellState(pending, initiator, target);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a windowed grid can't be a table
    <button
      type="button"
      role="gridcell"
      className="zoning-cell"
      aria-label={`${initiator.id} to ${target.id}`}
      aria-colindex={column + 2}
      aria-selected={state === 'allowed' || state === 'adding'}
      title={explain(pending, initiator, target)}
      tabIndex={active ? 0 : -1}
      data-state={state}
      data-highlighted={highlighted || undefined}
      {...rest}
    >
      <CellMark state={state} labelled={labelled} />
    </button>
  );
}

interface HeaderProps {
  port: NPortView;
  highlighted: boolean;
  /** For a row: whether to name the device, which a row that continues a group doesn't. */
  withDevice?: boolean;
  style?: CSSProperties;
}

/** An initiator heads a row and a target a column. A click selects the port. */
export function PortHeader({ port, highlighted, withDevice, style }: HeaderProps): ReactElement {
  const fcoe = useLabView().ports[port.port]?.ethernet?.fcoe;
  const details = (
    <>
      <strong>{port.id}</strong> ·{' '}
      {port.protocols.map((protocol) => PROTOCOL_STYLES[protocol].label).join(', ')}
      <div className="mono">{port.wwpn}</div>
      {fcoe && <div className="muted">Over FCoE, in VLAN {fcoe.vlan}</div>}
      <div className="muted">{port.fcid ? `Logged in as ${port.fcid}` : 'Not logged in'}</div>
    </>
  );
  return (
    <Tooltip content={details} side={port.role === 'initiator' ? 'right' : 'top'}>
      <button
        type="button"
        role={port.role === 'initiator' ? 'rowheader' : 'columnheader'}
        className="zoning-port"
        tabIndex={-1}
        data-highlighted={highlighted || undefined}
        style={style}
        onClick={() => select({ kind: 'port', id: port.port })}
      >
        {port.role === 'initiator' && (
          <strong className="truncate spacer">{withDevice && port.device}</strong>
        )}
        <span className="truncate mono">{port.id.slice(port.device.length + 1)}</span>
        {fcoe && <span className="zoning-fcoe">FCoE</span>}
        {port.fcid ? (
          <span className="zoning-login" role="img" aria-label="logged in" />
        ) : (
          <Unplug size={11} color="var(--warning)" aria-label="not logged in" />
        )}
      </button>
    </Tooltip>
  );
}
