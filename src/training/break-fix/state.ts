import { create } from 'zustand';
import type { Lab } from '../../../engine/lab/schema.ts';
import type { Difficulty } from '../../../engine/training/break-fix/schema.ts';
import { watchWorker } from '../../worker/lifeline.ts';
import type { TicketReply, TicketRequest } from './ticket.worker.ts';

interface BreakFixState {
  open: boolean;
  difficulty: Difficulty;
  exam: boolean;
  /** The healthy lab behind the last ticket, which the ticket itself has replaced on screen. */
  last?: Lab;
}

export const useBreakFix = create<BreakFixState>(() => ({ open: false, difficulty: 'easy', exam: false }));

export function showBreakFix(): void {
  useBreakFix.setState({ open: true });
}

/** Aborting ends the worker, and the promise is then never settled. */
export function askWorker(request: TicketRequest, signal: AbortSignal): Promise<TicketReply> {
  const worker = new Worker(new URL('./ticket.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<TicketReply>((resolve) => {
    const { ready, end } = watchWorker(worker, (reason) =>
      resolve({ error: `the worker stopped: ${reason}` }),
    );
    signal.addEventListener('abort', end);
    worker.addEventListener('message', ({ data }: MessageEvent<TicketReply>) => {
      end();
      resolve(data);
    });
    void ready.then(() => worker.postMessage(request));
  });
}
