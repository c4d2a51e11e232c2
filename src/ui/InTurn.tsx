import { type ReactNode, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { useScript, whileWorking } from '../state/script.ts';

let queue: Promise<void> = Promise.resolve();

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/**
 * Mounts its children in a task of their own, after those that asked before. The whole workspace in one task would
 * hold up input and the first frames. A script sees it all at once.
 */
export function InTurn({ children }: { children: ReactNode }): ReactNode {
  const scripted = useScript(({ clockMs }) => clockMs !== null);
  const [due, setDue] = useState(scripted);
  if (scripted && !due) setDue(true);
  useEffect(() => {
    if (due) return;
    queue = queue.then(nextTask).then(() => flushSync(() => setDue(true)));
    void whileWorking(queue);
  }, [due]);
  return due && children;
}
