import { useEffect, useState } from 'react';
import { useDocument } from '../state/document.ts';
import { useLive } from '../state/live.ts';
import { workThenRest } from '../state/script.ts';

/** An explainer shares the simulation's thread, so it rests for many times as long as it works. */
const LEAST_REST_MS = 400;
const REST_RATIO = 8;
const MOST_REST_MS = 3000;

export type Outcome<Answer> = { answer: Answer } | { failure: string };

/** Asks again whenever the lab or its clock has changed, while mounted. Undefined until this `request` is answered. */
export function useAnswer<Answer>(request: () => Promise<Answer>): Outcome<Answer> | undefined {
  const [latest, setLatest] = useState<{ request: typeof request; outcome: Outcome<Answer> }>();
  useEffect(() => {
    let [mounted, busy, stale] = [true, false, false];
    const ask = async (): Promise<void> => {
      const outcome = await request().then(
        (answer) => ({ answer }),
        (error: Error) => ({ failure: error.message }),
      );
      if (mounted) setLatest({ request, outcome });
    };
    const refresh = async (): Promise<void> => {
      stale = true;
      if (busy) return;
      busy = true;
      while (stale && mounted) {
        stale = false;
        await workThenRest(ask, (ms) => Math.min(MOST_REST_MS, LEAST_REST_MS + REST_RATIO * ms));
      }
      busy = false;
    };
    const stops = [
      useDocument.subscribe(({ view }, before) => view === before.view || void refresh()),
      useLive.subscribe(({ nowUs }, before) => nowUs === before.nowUs || void refresh()),
    ];
    void refresh();
    return () => {
      mounted = false;
      for (const stop of stops) stop();
    };
  }, [request]);
  return latest?.request === request ? latest.outcome : undefined;
}
