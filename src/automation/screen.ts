// What a script sees: a screen that has caught up, and that depends on simulated time alone.
import { endGesture } from '../state/consoles.ts';
import { useLive } from '../state/live.ts';
import { settle, useScript } from '../state/script.ts';

/** Does the work, and resolves once all that it changed is drawn. */
export async function shown<Result>(work: () => Promise<Result>): Promise<Result> {
  endGesture();
  const result = await work();
  const { playing, nowUs } = useLive.getState();
  if (!playing) useScript.setState({ clockMs: nowUs / 1000 });
  await settle();
  return result;
}
