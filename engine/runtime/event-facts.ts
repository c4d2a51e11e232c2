// What an event says, as data, so that a console can put it in its vendor's words. Facts stay inside the engine.
import type { Outage } from '../fabric/outage.ts';
import type { Action } from '../lab/actions.ts';
import type { LabEvent } from './figures.ts';
import type { AlertCause } from './view.ts';

export type DiskNews = 'device-loss' | 'all-paths-down' | 'no-usable-path' | 'given-up' | 'reachable';

export type Topic =
  | 'link-up'
  | 'link-down'
  | 'credit-reset'
  | 'segmented'
  | 'domain-changed'
  | 'fabric-login'
  | 'zoning-activated'
  | 'zoning-deactivated'
  | 'zoning-saved'
  | 'zoning-inconsistent'
  | 'default-zone'
  | 'hardware'
  | 'alert'
  | 'alert-cleared'
  | 'fpin-received'
  | 'path-state'
  | DiskNews;

export interface Fact {
  topic: Topic;
  /** The speed, domain ID, FCID, configuration or state that the topic is about. */
  detail?: string;
  /** For a link that is down, or segmented in a VSAN. */
  outage?: Outage;
  vsan?: number;
  alert?: AlertCause;
  /** For a link, the port at the other end from the event's subject. */
  peer?: string;
  /** For a volume, the host that it concerns, and perhaps the id of one path. */
  host?: string;
  path?: string;
}

export interface KeptEvent extends LabEvent {
  fact?: Fact;
}

/** A staged change is no news until it is committed. */
export function factOf(action: Action): Fact | undefined {
  if ('staged' in action && action.staged) return undefined;
  if (action.do === 'activate-zoning') return { topic: 'zoning-activated', detail: action.config };
  if (action.do === 'fail-switch' || action.do === 'restore-switch') return { topic: 'hardware' };
  if (action.do === 'deactivate-zoning') return { topic: 'zoning-deactivated' };
  if (action.do === 'set-default-zone') return { topic: 'default-zone', detail: action.access };
  return action.do === 'save-zoning' && !action.deviceAliases ? { topic: 'zoning-saved' } : undefined;
}
