import { create } from 'zustand';
import type { LabEvent } from '../../engine/runtime/figures.ts';
import type { Alert, LabView } from '../../engine/runtime/view.ts';
import { useDocument } from '../state/document.ts';
import { selectionOf } from '../state/selection.ts';
import { useTimeline } from '../state/timeline.ts';
import { select } from '../state/view.ts';

interface FocusState {
  alertId: number | null;
  /** Each alert's victims at any time. A cure takes them off its own list, just when their rates matter most. */
  victimsEver: Map<number, string[]>;
}

export const useFocus = create<FocusState>(() => ({ alertId: null, victimsEver: new Map() }));

export const isRaised = ({ clearedUs }: Alert): boolean => clearedUs === undefined;

/** Raised ones first, of those the fabric's own before a user's alarms, and then the newest first. */
export function alertsInOrder({ alerts }: LabView): Alert[] {
  const urgency = (alert: Alert): number => (!isRaised(alert) ? 0 : alert.cause === 'threshold' ? 1 : 2);
  return alerts.toReversed().sort((a, b) => urgency(b) - urgency(a));
}

export function focusAlert(alertId: number): void {
  select(null);
  useFocus.setState({ alertId });
}

export function leaveFocus(): void {
  useFocus.setState({ alertId: null });
}

export function useFocusedAlert(): Alert | undefined {
  const alertId = useFocus((focus) => focus.alertId);
  return useDocument(({ view }) => view?.alerts.find(({ id }) => id === alertId));
}

export function useVictimsEver(alert: Alert | undefined): string[] | undefined {
  return useFocus(({ victimsEver }) => alert && (victimsEver.get(alert.id) ?? alert.victims));
}

/** Focuses the alert that an event raised or cleared; for any other event, selects its subject. */
export function revealEvent({ kind, subject, atUs, text }: LabEvent): void {
  const { view } = useDocument.getState();
  if (!view) return;
  const alerts = view.alerts.filter(
    ({ culprit, raisedUs, clearedUs }) =>
      kind === 'alert' && culprit === subject && (raisedUs === atUs || clearedUs === atUs),
  );
  const alert = alerts.find(({ title }) => text.includes(title)) ?? alerts[0];
  if (alert) focusAlert(alert.id);
  else select(selectionOf(view, subject));
}

/** The focus moves on to a new alert for the same trouble, as when a cure is taken away again. */
function followAlerts({ alertId, victimsEver }: FocusState, alerts: Alert[], earlier: Alert[]): FocusState {
  const focused = alerts.find(({ id }) => id === alertId);
  const again = alerts.findLast(
    ({ id, cause, culprit, title, flow }) =>
      cause === focused?.cause &&
      culprit === focused.culprit &&
      title === focused.title &&
      flow === focused.flow &&
      !earlier.some((old) => old.id === id),
  );
  return {
    alertId: (again ?? focused)?.id ?? null,
    victimsEver: new Map(
      alerts.map(({ id, victims }) => [id, [...new Set([...(victimsEver.get(id) ?? []), ...victims])]]),
    ),
  };
}

// After a rewind, a later victim is not one yet.
useTimeline.subscribe(({ jumps }, before) => {
  if (jumps !== before.jumps) useFocus.setState({ victimsEver: new Map() });
});

useDocument.subscribe(({ view, runId }, before) => {
  if (runId !== before.runId) useFocus.setState({ alertId: null, victimsEver: new Map() });
  else if (view && view !== before.view)
    useFocus.setState((focus) => followAlerts(focus, view.alerts, before.view?.alerts ?? []));
});
