// biome-ignore-all lint/style/noRestrictedGlobals: Date serves as a calendar here, and never reads the clock.
import type { World } from '../runtime/world.ts';

/** Every lab powers on at the same date, so that its output is the same in every run. */
const POWER_ON_MS = Date.UTC(2026, 0, 5, 9);

/** The devices' date at a moment of simulated time. Read it in UTC. */
export function wallClock(at: World | number): Date {
  return new Date(POWER_ON_MS + Math.floor((typeof at === 'number' ? at : at.nowUs) / 1000));
}

/** As in Mon, 05, Jan, 2026 and 09:00:00. */
export function dateParts(at: World | number): Record<'weekday' | 'day' | 'month' | 'year' | 'time', string> {
  const [weekday = '', day = '', month = '', year = '', time = ''] = wallClock(at).toUTCString().split(/,? /);
  return { weekday, day, month, year, time };
}
