import { spawn } from 'node:child_process';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface WindowEnd {
  /** Why the program failed, if it did. */
  failure?: string;
  livedMs: number;
}

/** Aborts when the user or the system asks this process to stop. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const signal of STOP_SIGNALS) process.once(signal, () => controller.abort());
  return controller.signal;
}

/** Runs a program that shows a window until it ends, or `stop` ends it. */
export function runWindow(
  executable: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  stop: AbortSignal,
): Promise<WindowEnd> {
  const startMs = performance.now();
  // Chromium is noisy, so what it prints is shown only on request.
  const stdio = env.FABRICLAB_DEBUG ? 'inherit' : 'ignore';
  return new Promise((resolve) => {
    const end = (failure?: string): void =>
      resolve({ failure: stop.aborted ? undefined : failure, livedMs: performance.now() - startMs });
    spawn(executable, args, { env, stdio, signal: stop })
      .on('error', (error) => {
        if (!stop.aborted) end(error.message);
      })
      .on('exit', (code, signal) =>
        end(code === 0 ? undefined : `it ended with ${signal ?? `code ${code}`}`),
      );
  });
}
