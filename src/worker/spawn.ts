let waiting: Worker | undefined;

const spawn = (): Worker => new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' });

/** Starts an engine worker for `engineWorker` to hand out. If it fails to load, the next one's failure is reported. */
export function spawnEarly(): void {
  waiting = spawn();
  waiting.addEventListener('error', () => {
    waiting = undefined;
  });
}

export function engineWorker(): Worker {
  const worker = waiting ?? spawn();
  waiting = undefined;
  return worker;
}
