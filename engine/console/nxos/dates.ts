import { dateParts, wallClock } from '../clock.ts';

function partsAt(atUs: number): ReturnType<typeof dateParts> {
  const parts = dateParts(atUs);
  return { ...parts, day: parts.day.replace(/^0/, ' ') };
}

/** Mon Jan  5 09:00:00 2026 */
export function longDate(atUs: number): string {
  const { weekday, day, month, year, time } = partsAt(atUs);
  return `${weekday} ${month} ${day} ${time} ${year}`;
}

/** 2026 Jan  5 09:00:00.123 */
export function logDate(atUs: number): string {
  const { day, month, year, time } = partsAt(atUs);
  return `${year} ${month} ${day} ${time}.${String(wallClock(atUs).getUTCMilliseconds()).padStart(3, '0')}`;
}
