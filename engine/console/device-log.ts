// The lab's events that one device would know of, for its dialect to put in its own words.
import type { KeptEvent, Topic } from '../runtime/event-facts.ts';
import type { LabEvent } from '../runtime/figures.ts';
import type { Device } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';

export interface LogEntry extends KeptEvent {
  /** Its place among all of the lab's events, from 0. It never changes. */
  serial: number;
  topic?: Topic;
  /** The fact's; else empty. */
  detail: string;
  /** The name of the device's own port that it concerns, even when it happened at the cable's other end. */
  port?: string;
}

const FABRIC_WIDE: readonly Topic[] = [
  'zoning-activated',
  'zoning-deactivated',
  'zoning-saved',
  'zoning-inconsistent',
  'default-zone',
];
const SEEN_ACROSS_A_LINK: readonly LabEvent['kind'][] = ['link', 'fabric'];
/** A switch also takes its neighbours' logins, and is the one that detects their faults. */
const SEEN_BY_A_SWITCH: readonly LabEvent['kind'][] = [
  ...SEEN_ACROSS_A_LINK,
  'login',
  'rscn',
  'alert',
  'fpin',
];

/** The switches that share a fabric with it now, in any VSAN. */
function fabricMates({ state }: World, device: Device): Set<string> {
  const fabrics = [...state.fabrics.values()].filter(({ domains }) =>
    domains.some((domain) => domain.switch === device),
  );
  return new Set(fabrics.flatMap(({ domains }) => domains.map((domain) => domain.switch.name)));
}

/** The serial that the next event will have. Keep it to clear a log. */
export function nextSerial({ state }: World): number {
  return state.droppedEvents + state.events.length;
}

/** Oldest first. An array's log has its volumes' events too, and a host's those of volumes that name it. */
export function deviceLog(world: World, device: Device, fromSerial = 0): LogEntry[] {
  const { events, droppedEvents, volumes } = world.state;
  const ports = device.ports.map((id) => world.port(id));
  const own = new Map(device.model.ports.map((name) => [`${device.name}:${name}`, name]));
  const facing = new Map(ports.map(({ peer, name }) => [peer, name]));
  const mates = fabricMates(world, device);
  const across = device.kind === 'switch' ? SEEN_BY_A_SWITCH : SEEN_ACROSS_A_LINK;
  const aboutItsVolume = ({ subject, fact }: KeptEvent): boolean => {
    if (device.kind !== 'host') return volumes.get(subject)?.array === device;
    return fact?.host === device.name;
  };
  const entries: LogEntry[] = [];
  for (let at = Math.max(0, fromSerial - droppedEvents); at < events.length; at++) {
    const event = events[at] as KeptEvent;
    const { subject, kind } = event;
    const port = own.get(subject) ?? (across.includes(kind) ? facing.get(subject) : undefined);
    const direct = port !== undefined || subject === device.name || aboutItsVolume(event);
    if (!direct && !mates.has(subject)) continue;
    const { topic, detail = '' } = event.fact ?? {};
    if (direct || (topic && FABRIC_WIDE.includes(topic)))
      entries.push({ ...event, topic, detail, serial: droppedEvents + at, port });
  }
  return entries;
}
