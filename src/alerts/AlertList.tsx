import { Bell, CircleCheck, TriangleAlert } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ComponentProps, ReactElement } from 'react';
import type { Alert } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { formatTime, plural } from '../state/format.ts';
import { TONE_COLORS } from '../theme/palette.ts';
import { Button } from '../ui/Button.tsx';
import { alertsInOrder, focusAlert, isRaised } from './focus.ts';
import './alerts.css';

const MOST_LISTED = 100;

export function AlertIcon({ alert }: { alert: Alert }): ReactElement {
  const Icon = isRaised(alert) ? TriangleAlert : CircleCheck;
  return <Icon size={15} color={TONE_COLORS[isRaised(alert) ? 'warning' : 'ok']} aria-hidden />;
}

export function describeSpan({ raisedUs, clearedUs }: Alert): string {
  const raised = formatTime(raisedUs, 1);
  return clearedUs === undefined
    ? `Since ${raised}`
    : `Raised at ${raised}, cleared at ${formatTime(clearedUs, 1)}`;
}

export function AlertRow({ alert, ...rest }: { alert: Alert } & ComponentProps<'button'>): ReactElement {
  const { victims } = alert;
  return (
    <button type="button" className="alert-row" onClick={() => focusAlert(alert.id)} {...rest}>
      <AlertIcon alert={alert} />
      <strong className="truncate">{alert.title}</strong>
      <span className="faint truncate numeric">
        {describeSpan(alert)}
        {isRaised(alert) && victims.length > 0 && ` · ${plural(victims.length, 'victim')}`}
      </span>
    </button>
  );
}

/** The toolbar's count of raised alerts, which opens the list of all. */
export function AlertMenu(): ReactElement {
  const alerts = alertsInOrder(useLabView());
  const raised = alerts.filter(isRaised).length;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button
          variant="ghost"
          className="alert-count numeric"
          icon={raised > 0 ? TriangleAlert : Bell}
          data-raised={raised > 0}
        >
          {raised > 0 ? plural(raised, 'alert') : 'Alerts'}
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="ui-menu alert-menu" align="end" sideOffset={4} collisionPadding={8}>
          {alerts.slice(0, MOST_LISTED).map((alert) => (
            <DropdownMenu.Item key={alert.id} asChild onSelect={() => focusAlert(alert.id)}>
              <AlertRow alert={alert} />
            </DropdownMenu.Item>
          ))}
          {alerts.length > MOST_LISTED && <p className="faint">{alerts.length - MOST_LISTED} more</p>}
          {alerts.length === 0 && (
            <p className="muted">
              No alerts so far. The switches watch for congestion, lost credits and CRC errors.
            </p>
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
