import type { ReactElement } from 'react';
import type { Fault } from '../commands/fault-rule.ts';
import { faultKey } from '../commands/find-faults.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { linkAt } from '../state/lookups.ts';
import { Button } from '../ui/Button.tsx';
import { NumberField } from '../ui/NumberField.tsx';
import { Ref, Row } from './parts.tsx';

const MOST_LISTED = 50;

function FaultRow({ fault, brief }: { fault: Fault; brief?: boolean }): ReactElement {
  const view = useLabView();
  const { at, icon: Icon, state, repair, amount } = fault;
  return (
    <li>
      <div className="inspect-fault">
        <Icon size={14} aria-hidden />
        <strong className="truncate">{state}</strong>
        <Ref {...at}>{at.kind === 'link' ? linkAt(view, at.id)?.ends.join(' – ') : at.id}</Ref>
        <Button size="sm" aria-label={repair.label} onClick={() => sendAction(repair.action)}>
          {repair.verb}
        </Button>
      </div>
      {!brief && amount?.present !== undefined && (
        <Row label={amount.label} help={amount.help}>
          <NumberField
            {...amount}
            value={amount.present}
            onCommit={(value) => sendAction(fault.cause(value))}
          />
        </Row>
      )}
    </li>
  );
}

/** Faults in force, each with its repair. */
export function FaultList({ faults, brief }: { faults: Fault[]; brief?: boolean }): ReactElement {
  return (
    <ul aria-label="Faults in force">
      {faults.slice(0, MOST_LISTED).map((fault) => (
        <FaultRow key={`${fault.at.id} ${faultKey(fault)}`} fault={fault} brief={brief} />
      ))}
      {faults.length > MOST_LISTED && <li className="faint">{faults.length - MOST_LISTED} more</li>}
    </ul>
  );
}
