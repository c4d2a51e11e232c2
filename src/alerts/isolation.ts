import { useMemo } from 'react';
import type { Alert, LabView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { deviceOf, portsOfEnd } from '../state/lookups.ts';
import { CAUSES } from './causes.ts';
import { isRaised, useFocusedAlert, useVictimsEver } from './focus.ts';

/** One step of back-pressure: across a link, from the port that withholds credits to the sender that lacks them. */
export interface Push {
  from: string;
  to: string;
  /** The port of `from`'s switch whose queue fills its buffers. Absent at the root. */
  behind?: string;
}

/** What stays lit on the topology while an alert has the focus. */
export interface Isolation {
  alert: Alert;
  pushes: Push[];
  /** With those that are no longer held up. */
  victims: { port: string; former: boolean }[];
  /** Both ends of each link that is lit. */
  ports: Set<string>;
  devices: Set<string>;
}

function pushesOf({ ports }: LabView, { cause, tree }: Alert): Push[] {
  if (!CAUSES[cause].pushesBack) return [];
  // When it is the device that has lost credits, the tree holds both ends of its link, and only it is held up.
  const senders = ports[tree[0] ?? '']?.peer === tree[1] ? tree.slice(1) : tree;
  return senders.map((to, index) => {
    const from = ports[to]?.peer ?? to;
    return { from, to, behind: senders.slice(0, index).find((port) => deviceOf(port) === deviceOf(from)) };
  });
}

function isolate(view: LabView, alert: Alert, victims: string[]): Isolation {
  const target = portsOfEnd(view, view.paths.find(({ id }) => id === alert.flow)?.target ?? '');
  const ports = new Set(
    [alert.culprit, ...alert.tree, ...victims, ...target].flatMap((port) => [
      port,
      view.ports[port]?.peer ?? port,
    ]),
  );
  return {
    alert,
    pushes: pushesOf(view, alert),
    victims: victims.map((port) => ({ port, former: !isRaised(alert) || !alert.victims.includes(port) })),
    ports,
    devices: new Set([...ports].map(deviceOf)),
  };
}

export function useIsolation(): Isolation | undefined {
  const view = useLabView();
  const alert = useFocusedAlert();
  const victims = useVictimsEver(alert);
  return useMemo(() => alert && isolate(view, alert, victims ?? []), [view, alert, victims]);
}
