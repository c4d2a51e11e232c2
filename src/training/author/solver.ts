import { type Remote, wrap } from 'comlink';
import { type Lifeline, watchWorker } from '../../worker/lifeline.ts';
import type { SolverApi } from './solver.worker.ts';

let solver: { lifeline: Lifeline; api: Remote<SolverApi> } | undefined;
/** Settles the call that is under way: with an error, or else with undefined. */
let endCall: ((error?: Error) => void) | undefined;

export function stopSolver(): void {
  solver?.lifeline.end();
  solver = undefined;
  endCall?.();
  endCall = undefined;
}

function startSolver(): NonNullable<typeof solver> {
  const worker = new Worker(new URL('./solver.worker.ts', import.meta.url), { type: 'module' });
  const lifeline = watchWorker(worker, (reason) => {
    endCall?.(new Error(`The solutions could not be played, because their worker stopped: ${reason}.`));
    stopSolver();
  });
  return { lifeline, api: wrap<SolverApi>(worker) };
}

/** One call at a time: a newer one stops the last, which then gives undefined. */
export function callSolver<Result>(
  call: (api: Remote<SolverApi>) => Promise<Result>,
): Promise<Result | undefined> {
  if (endCall) stopSolver();
  solver ??= startSolver();
  const { lifeline, api } = solver;
  return new Promise<Result | undefined>((resolve, reject) => {
    endCall = (error): void => (error ? reject(error) : resolve(undefined));
    const ended = (): void => {
      if (solver?.api === api) endCall = undefined;
    };
    lifeline.ready
      .then(() => call(api))
      .finally(ended)
      .then(resolve, reject);
  });
}
