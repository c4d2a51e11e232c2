import { type ReactElement, useState } from 'react';
import { sendAction } from '../state/engine.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { readNumber } from '../ui/read-number.ts';
import { useFaultPrompt } from './fault-commands.ts';
import type { Amount, Fault } from './fault-rule.ts';
import './palette.css';

const close = (): void => useFaultPrompt.setState({ fault: null });

function AmountDialog({ fault, amount }: { fault: Fault; amount: Amount }): ReactElement {
  const [text, setText] = useState(String(amount.usual));
  const [problem, setProblem] = useState<string>();
  const apply = (): void => {
    const value = readNumber(text, amount);
    if (typeof value === 'string') setProblem(value);
    else void sendAction(fault.cause(value)).then((done) => done && close());
  };
  const footer = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" onClick={apply}>
        Apply
      </Button>
    </>
  );
  return (
    <Dialog title={fault.label} description={amount.help} onClose={close} footer={footer} widthPx={400}>
      <label className="fault-amount">
        {amount.label}
        <span className="ui-input ui-number">
          <input
            aria-label={amount.label}
            aria-invalid={problem !== undefined}
            inputMode="decimal"
            value={text}
            onChange={({ target }) => setText(target.value)}
            onKeyDown={({ key }) => key === 'Enter' && apply()}
          />
          <span className="faint">{amount.unit}</span>
        </span>
      </label>
      {problem && (
        <p role="alert" className="fault-problem">
          {problem}
        </p>
      )}
    </Dialog>
  );
}

/** Asks how bad a fault should be. */
export function FaultDialog(): ReactElement | null {
  const fault = useFaultPrompt((prompt) => prompt.fault);
  return fault?.amount ? <AmountDialog fault={fault} amount={fault.amount} /> : null;
}
