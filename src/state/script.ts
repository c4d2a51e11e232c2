// What the page would take from the wall clock, it takes from here while a script drives it.
import { create } from 'zustand';
import { useLive } from './live.ts';

/** `clockMs` places whatever moves on screen. It is null once the lab plays by itself. */
export const useScript = create<{ clockMs: number | null }>(() => ({ clockMs: null }));

useLive.subscribe(({ playing }, before) => {
  if (playing && !before.playing) useScript.setState({ clockMs: null });
});

/** A lab that is playing is never done. */
const MOST_ROUNDS = 4;

const working = new Set<Promise<unknown>>();
const resting = new Set<() => void>();

/** The screen has not caught up until this is done. */
export async function whileWorking(done: Promise<void>): Promise<void> {
  working.add(done);
  await done.finally(() => working.delete(done));
}

/** Does work for the screen that shares the simulation's thread, and then rests. A script cuts the rest short. */
export async function workThenRest(
  work: () => Promise<void>,
  restMs: (workedMs: number) => number,
): Promise<void> {
  const startMs = performance.now();
  await whileWorking(work());
  await new Promise<void>((resolve) => {
    const wake = (): void => {
      resting.delete(wake);
      resolve();
    };
    resting.add(wake);
    setTimeout(wake, restMs(performance.now() - startMs));
  });
}

/** Resolves once the screen has caught up with the simulation. */
export async function settle(): Promise<void> {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const wasResting = resting.size > 0;
    for (const wake of resting) wake();
    await new Promise(requestAnimationFrame);
    // What was woken may have worked, and be resting again, within that frame.
    if (working.size === 0 && !(wasResting && resting.size > 0)) return;
    await Promise.allSettled(working);
  }
}
