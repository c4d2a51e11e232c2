// Tells the page when a worker has died. One that is killed sends no event, but a lock that it held comes free.

const BEAT_MS = 1000;
/** A worker that has not answered by then never will. Beats are counted, not seconds, as the computer may sleep. */
const MOST_BEATS_TO_START = 60;

export interface Lifeline {
  /** From then on, a death is noticed however busy the worker is. Never settles if it does not start. */
  ready: Promise<void>;
  /** Ends the worker, without a report. */
  end(): void;
}

/** The worker's end. Call it before adding any other listener, which then never sees the page's question. */
export function answerWatch(): void {
  self.addEventListener('message', (event: MessageEvent<{ lifeline?: MessagePort } | null>) => {
    const port = event.data?.lifeline;
    if (!port) return;
    event.stopImmediatePropagation();
    port.onmessage = (): void => port.postMessage(null);
    const lock = `fabriclab.worker.${Math.random()}`;
    // A page that is served without TLS, or opened as a file, may have no locks.
    if (!navigator.locks) return port.postMessage(null);
    navigator.locks
      .request(lock, () => new Promise(() => port.postMessage(lock)))
      .catch(() => port.postMessage(null));
  });
}

/**
 * The page's end. `onDeath` is called once, with a clause such as "the browser ended it", and the worker is then gone.
 * `onBeat` hears each second for how many the worker has been silent, which one that runs a long job always is.
 */
export function watchWorker(
  worker: Worker,
  onDeath: (reason: string) => void,
  onBeat?: (silentSeconds: number) => void,
): Lifeline {
  const { port1, port2 } = new MessageChannel();
  let [started, ended, silentBeats] = [false, false, 0];
  const end = (): void => {
    ended = true;
    clearInterval(timer);
    port1.close();
    worker.terminate();
  };
  const die = (reason: string): void => {
    if (ended) return;
    end();
    onDeath(reason);
  };
  const timer = setInterval(() => {
    if (started && silentBeats === 0) port1.postMessage(null);
    onBeat?.(silentBeats);
    silentBeats++;
    if (!started && silentBeats > MOST_BEATS_TO_START) die('it did not start');
  }, BEAT_MS);
  const ready = new Promise<void>((resolve) => {
    port1.onmessage = ({ data: lock }: MessageEvent<string | null>): void => {
      [started, silentBeats] = [true, 0];
      if (lock) navigator.locks.request(lock, () => die('the browser ended it')).catch(() => {});
      resolve();
    };
  });
  worker.addEventListener('error', (event) => {
    // It is reported, and so is no uncaught error of the page's.
    event.preventDefault();
    die(event.message?.replace(/^Uncaught /, '') || 'it could not be loaded');
  });
  worker.addEventListener('messageerror', () => die('its reply could not be read'));
  worker.postMessage({ lifeline: port2 }, [port2]);
  return { ready, end };
}
