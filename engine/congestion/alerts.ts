// Turns what each poll finds into alerts that are raised once and cleared once.

import type { Alert, AlertCause } from '../runtime/view.ts';
import type { World } from '../runtime/world.ts';
import { clearedText, raisedText } from './alert-text.ts';

export interface Finding extends Omit<Alert, 'id' | 'raisedUs' | 'clearedUs'> {
  /** The same from poll to poll for the same trouble. */
  key: string;
  /** Worth a notification to the port, but no alert. */
  warningOnly?: boolean;
}

/** Polls in a row that must find it; and polls without it, before the alert clears. */
const PERSISTENCE: Record<AlertCause, { raise: number; clear: number }> = {
  oversubscription: { raise: 2, clear: 10 },
  'credit-stall': { raise: 2, clear: 10 },
  'lost-credit': { raise: 1, clear: 1 },
  'link-integrity': { raise: 1, clear: 50 },
  'pause-storm': { raise: 2, clear: 10 },
  'mtu-mismatch': { raise: 1, clear: 110 },
  'fcoe-drops': { raise: 1, clear: 50 },
  threshold: { raise: 2, clear: 5 },
};

const KEPT_CLEARED_ALERTS = 50;

export interface AlertChanges {
  /** Alerts whose trouble this poll found, each with the number of polls since it was raised. */
  present: { alert: Alert; age: number }[];
  cleared: Alert[];
}

function note(world: World, { key, warningOnly: _, ...finding }: Finding): AlertChanges['present'] {
  const { watches, alerts } = world.state;
  const watch = watches.get(key) ?? { seenPolls: 0, quietPolls: 0 };
  watches.set(key, watch);
  watch.quietPolls = 0;
  const age = ++watch.seenPolls - PERSISTENCE[finding.cause].raise;
  if (age < 0) return [];
  if (watch.alert) {
    Object.assign(watch.alert, finding);
    world.touchReadings();
  } else {
    watch.alert = { id: world.newId(), raisedUs: world.nowUs, ...finding };
    alerts.push(watch.alert);
    world.log('alert', finding.culprit, raisedText(finding), 'error', {
      topic: 'alert',
      alert: finding.cause,
    });
  }
  return [{ alert: watch.alert, age }];
}

export function trackAlerts(world: World, findings: Finding[]): AlertChanges {
  const { state } = world;
  const found = new Set(findings.map(({ key }) => key));
  const cleared: Alert[] = [];
  for (const [key, watch] of state.watches) {
    const { alert } = watch;
    if (found.has(key) || (alert && ++watch.quietPolls < PERSISTENCE[alert.cause].clear)) continue;
    state.watches.delete(key);
    if (!alert) continue;
    alert.clearedUs = world.nowUs;
    world.log('alert', alert.culprit, clearedText(alert), 'info', {
      topic: 'alert-cleared',
      alert: alert.cause,
    });
    cleared.push(alert);
  }
  if (cleared.length > 0) {
    const stale = new Set(
      state.alerts.filter(({ clearedUs }) => clearedUs !== undefined).slice(0, -KEPT_CLEARED_ALERTS),
    );
    state.alerts = state.alerts.filter((alert) => !stale.has(alert));
  }
  return { present: findings.flatMap((finding) => note(world, finding)), cleared };
}

/** For trouble that shows only now and then: after a change that may have cured it, one quiet poll clears it. */
export function doubtAlerts(world: World, cause: AlertCause): void {
  for (const watch of world.state.watches.values()) {
    if (watch.alert?.cause === cause) watch.quietPolls = PERSISTENCE[cause].clear;
  }
}
