// Keeps a copy of the latest checkpoint outside the worker. It waits unread in a message channel, whose other end
// the page holds: so it outlives the worker, and the page never spends time on it.
import type { Mark } from '../../engine/history/marks.ts';
import type { Recording } from '../../engine/history/recording.ts';
import { usFromPs } from '../../engine/runtime/units.ts';
import type { Backup } from './protocol.ts';

const SHORTEST_REST_MS = 2000;
/** Copying takes no more than a fiftieth of the time. */
const REST_FACTOR = 50;

export class BackupWriter {
  private sent: Mark | undefined;
  private dueMs = 0;

  constructor(private readonly recording: Recording) {}

  /** A backup, if one is due: the last one is old, or lies after the moment on show. */
  next(): Backup | undefined {
    const { nowPs } = this.recording.simulation;
    const mark = this.recording.markBefore(nowPs);
    const startMs = performance.now();
    const isAhead = this.sent !== undefined && this.sent.atPs > nowPs;
    if (!mark || mark === this.sent || (startMs < this.dueMs && !isAhead)) return undefined;
    const { port1, port2 } = new MessageChannel();
    port1.postMessage(mark);
    port1.close();
    this.sent = mark;
    this.dueMs = startMs + Math.max(SHORTEST_REST_MS, (performance.now() - startMs) * REST_FACTOR);
    return { atUs: usFromPs(mark.atPs), port: port2 };
  }
}

/** A copy that has not come by then has been lost, and the run is replayed from power-on. */
const PATIENCE_MS = 5000;

export function readBackup(port: MessagePort): Promise<Mark | undefined> {
  return new Promise<Mark | undefined>((resolve) => {
    port.onmessage = ({ data }: MessageEvent<Mark>): void => resolve(data);
    setTimeout(() => resolve(undefined), PATIENCE_MS);
  }).finally(() => port.close());
}
