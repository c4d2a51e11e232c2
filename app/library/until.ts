// `advanceUntil`, which must stop at the same moment in the library and in the Playwright fixture.
import { refuse } from '../../engine/lab/problems.ts';
import { spanPs } from '../../engine/runtime/span.ts';

export interface UntilOptions {
  /** How far to advance between tests; "100ms" when absent. */
  step?: string;
  /** How long to try, in simulated time; "60s" when absent. */
  within?: string;
}

/** The spans to advance by while the test fails. Asking for one too many throws. */
export function* stepsUntil(
  test: unknown,
  { step = '100ms', within = '60s' }: UntilOptions,
): Generator<string, never> {
  const [stepPs, withinPs] = [spanPs(step), spanPs(within)];
  if (stepPs === 0n) refuse('the step must be longer than 0');
  for (let elapsedPs = 0n; elapsedPs < withinPs; elapsedPs += stepPs) yield step;
  throw new Error(`Still false after ${within} of simulated time: ${test}`);
}
