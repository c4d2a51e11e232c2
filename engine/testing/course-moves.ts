// What a student does with the mouse in the course's tests, and what is then looked for.
import { expect } from 'vitest';

export const disable = (port) => ({ do: 'set-port', port, disabled: true });
export const enable = (port) => ({ do: 'set-port', port, disabled: null });
export const show = (volume, ...hosts) => ({ do: 'set-volume', volume, hosts });

/** Edits zones and activates them, as the mouse does. */
export const zoningAt =
  (where, config) =>
  (zones, more = {}) => [
    { do: 'edit-zoning', ...where, zones, addZones: { [config]: Object.keys(zones) }, ...more },
    { do: 'activate-zoning', ...where, config },
  ];

export const shows =
  (...patterns) =>
  ({ screen }) => {
    for (const pattern of patterns) expect(screen).toMatch(pattern);
  };

export const showsWwpn = (port) => (student) =>
  expect(student.screen.replaceAll(':', '')).toContain(student.view.nPorts[port].wwpn.replaceAll(':', ''));

export function eventsInStep({ sim, view }, kind) {
  return sim.eventsSince(0).filter((event) => event.kind === kind && event.atUs >= view.lesson.startedUs);
}

export const livePaths = ({ view }, host) =>
  view.paths.filter((path) => path.host === host && path.state !== 'dead');

export const busy = (student) =>
  Object.entries(student.measure('200ms').workloads).flatMap(([name, { iops }]) => (iops > 0 ? name : []));

/** The commands of the step that had been typed when an event of that kind first came. */
export function commandBefore({ sim, view }, kind) {
  const [{ atUs }] = eventsInStep({ sim, view }, kind);
  const lines = sim.log.filter(({ atPs, action }) => action.do === 'console' && Number(atPs) / 1e6 < atUs);
  return lines.map(({ action }) => action.input).findLast((line) => line !== 'y' && line !== 'end');
}
