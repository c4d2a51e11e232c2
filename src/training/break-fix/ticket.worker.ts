// Making a ticket runs the lab several times, so it is done away from the page.

import type { Lab } from '../../../engine/lab/schema.ts';
import { writeLab } from '../../../engine/lab/write.ts';
import { faultText } from '../../../engine/runtime/fault.ts';
import {
  breakFix,
  type Suitability,
  suitability,
  type TicketOptions,
} from '../../../engine/training/break-fix/ticket.ts';
import { answerWatch } from '../../worker/lifeline.ts';

/** Without options, it asks only which faults have a place. */
export interface TicketRequest {
  lab: Lab;
  options?: TicketOptions;
}

export interface TicketReply {
  error?: string;
  faults?: Suitability[];
  ticket?: { lab: Lab; text: string };
}

function replyTo({ lab, options }: TicketRequest): TicketReply {
  try {
    if (!options) return { faults: suitability(lab) };
    const ticket = breakFix(lab, options);
    return { ticket: { lab: ticket, text: writeLab(ticket) } };
  } catch (error) {
    return { error: faultText(error) };
  }
}

answerWatch();
self.addEventListener('message', ({ data }: MessageEvent<TicketRequest>) => self.postMessage(replyTo(data)));
