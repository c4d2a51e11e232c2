import type { Alert, LabView } from '../../engine/runtime/view.ts';

/** `held-up`: a sender in the back-pressure tree. */
export type Role = 'culprit' | 'victim' | 'held-up';

export interface PortRole {
  role: Role;
  alert: Alert;
}

/** What the alerts that stood at a moment make of each port. Both ends of a culprit's or victim's link share its role. */
export function rolesAt(
  { alerts, ports }: Pick<LabView, 'alerts' | 'ports'>,
  atUs: number,
): Map<string, PortRole> {
  const standing = alerts.filter(
    ({ cause, raisedUs, clearedUs = Number.POSITIVE_INFINITY }) =>
      cause !== 'threshold' && raisedUs <= atUs && atUs < clearedUs,
  );
  const bothEnds = (id: string): string[] => [id, ports[id]?.peer ?? id];
  const roles = new Map<string, PortRole>();
  const cast = (role: Role, portsOf: (alert: Alert) => string[]): void => {
    for (const alert of standing)
      for (const id of portsOf(alert)) if (!roles.has(id)) roles.set(id, { role, alert });
  };
  cast('culprit', ({ culprit }) => bothEnds(culprit));
  cast('victim', ({ victims }) => victims.flatMap(bothEnds));
  cast('held-up', ({ tree }) => tree);
  return roles;
}
