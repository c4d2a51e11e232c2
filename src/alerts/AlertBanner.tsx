import { ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Alert } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { Button } from '../ui/Button.tsx';
import { AlertIcon, describeSpan } from './AlertList.tsx';
import { alertsInOrder, focusAlert, isRaised, leaveFocus } from './focus.ts';
import './alerts.css';

/** The most urgent raised alert, over the topology. */
export function AlertNotice(): ReactElement | null {
  const [alert, ...others] = alertsInOrder(useLabView()).filter(isRaised);
  if (!alert) return null;
  return (
    <button type="button" className="topo-notice" onClick={() => focusAlert(alert.id)}>
      <AlertIcon alert={alert} />
      <strong className="truncate">{alert.title}</strong>
      {others.length > 0 && <span className="faint">+{others.length} more</span>}
      <span className="alert-invite">
        Trace it <ChevronRight size={13} aria-hidden />
      </span>
    </button>
  );
}

/** Says what is happening, above the isolated tree. */
export function AlertBanner({ alert }: { alert: Alert }): ReactElement {
  return (
    <section className="alert-banner" aria-label="Alert" data-raised={isRaised(alert)}>
      <AlertIcon alert={alert} />
      <h2 className="truncate">
        {alert.title} <span className="faint numeric">{describeSpan(alert)}</span>
      </h2>
      <Button size="sm" variant="ghost" onClick={leaveFocus}>
        Show all <kbd>Esc</kbd>
      </Button>
      <p className="numeric">
        {!isRaised(alert) && 'As last seen: '}
        {alert.text}
      </p>
    </section>
  );
}
