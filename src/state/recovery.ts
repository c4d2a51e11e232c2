// What happens when the engine stops: it is started again, a bounded number of times, and the user is told.
import { create } from 'zustand';
import { useLive } from './live.ts';

/** One way to get a run back. Each starts a new worker, and rejects if that one stops too. */
export type Attempt = (how: { atUs: number; fromBackup: boolean }) => Promise<void>;

export interface Incident {
  /** A clause, such as "its worker stopped: the browser ended it". */
  reason: string;
  /** The moment that was on show. */
  atUs: number;
  /** Stops in a row with no progress between them, this one too. */
  count: number;
  /** After `rewound` the run is whole, but on show from its start, as the way to `atUs` can't be replayed. */
  outcome: 'recovering' | 'recovered' | 'rewound' | 'stopped';
}

interface RecoveryState {
  /** Until the user dismisses it, or another run starts. */
  incident: Incident | null;
  /** The worker has not answered for a while. */
  silent: boolean;
  /** Rises as the engine stops, before anything is done about it. */
  stops: number;
}

export const useRecovery = create<RecoveryState>(() => ({ incident: null, silent: false, stops: 0 }));

/** After this many stops at one point, only the user starts the engine again. */
const MOST_AUTOMATIC = 3;
/** Batches fall at no fixed times, so the same fault is seen from moments a little apart. */
const SAME_POINT_US = 200_000;

let last: Incident | undefined;
let underWay: Promise<void> | undefined;

function show(incident: Incident): void {
  last = incident;
  const isDown = incident.outcome === 'recovering' || incident.outcome === 'stopped';
  const failure = isDown ? incident.reason : null;
  useLive.setState({ failure, playing: false, runningOn: false, achievedSpeed: null });
  useRecovery.setState({ incident, silent: false });
}

async function tryInTurn(incident: Incident, attempt: Attempt): Promise<void> {
  const { atUs } = incident;
  const ways = [
    { atUs, fromBackup: true, outcome: 'recovered' },
    // The checkpoint may hold the damage.
    { atUs, fromBackup: false, outcome: 'recovered' },
    { atUs: 0, fromBackup: false, outcome: 'rewound' },
  ] as const;
  show({ ...incident, outcome: 'recovering' });
  for (const { outcome, ...how } of ways) {
    const failure = await attempt(how).catch((error: Error) => error);

    if (!failure) return show({ ...incident, outcome });
  }
  show({ ...incident, outcome: 'stopped' });
}

/** Resolves once the engine runs again, or every way has failed. */
export const recovering = (): Promise<void> => underWay ?? Promise.resolve();

/** Starts a stopped engine again. */
export function recover(attempt: Attempt): Promise<void> {
  if (last?.outcome === 'stopped')
    underWay ??= tryInTurn(last, attempt).finally(() => {
      underWay = undefined;
    });
  return recovering();
}

export function noteStop(reason: string, attempt: Attempt): void {
  if (underWay) return;
  useRecovery.setState(({ stops }) => ({ stops: stops + 1 }));
  const atUs = useLive.getState().nowUs;
  const count = last && Math.abs(atUs - last.atUs) <= SAME_POINT_US ? last.count + 1 : 1;
  show({ reason, atUs, count, outcome: 'stopped' });
  if (count <= MOST_AUTOMATIC) void recover(attempt);
}

/** A new run has taken over. */
export function forgetStops(): void {
  last = undefined;
  useRecovery.setState({ incident: null });
}
