import type { AlertCause } from '../../engine/runtime/view.ts';

export type CureId =
  | 'hbaMode'
  | 'queueDepth'
  | 'readLimit'
  | 'ingressLimit'
  | 'quarantine'
  | 'resetLink'
  | 'replaceOptic'
  | 'endStorm'
  | 'shutPort'
  | 'mtu'
  | 'pfc'
  | 'headroom';

interface Cause {
  label: string;
  /** What the alert's `culprit` port is to it. */
  culprit: string;
  /** Whether its tree is of senders that are held up, and so has a direction. */
  pushesBack: boolean;
  /** In the order shown. */
  cures: CureId[];
  /** Its cure is the fault's repair, so the fault needs no row of its own. */
  curedByRepair?: boolean;
}

const LOAD_CURES: CureId[] = ['hbaMode', 'queueDepth', 'readLimit', 'ingressLimit', 'quarantine'];

/** How each cause of an alert is shown and cured. A new cause needs a row here, and one in Cures.tsx for each new cure. */
export const CAUSES: Record<AlertCause, Cause> = {
  oversubscription: { label: 'Oversubscription', culprit: 'Culprit', pushesBack: true, cures: LOAD_CURES },
  'credit-stall': { label: 'Slow drain', culprit: 'Culprit', pushesBack: true, cures: LOAD_CURES },
  'lost-credit': {
    label: 'Lost credit',
    culprit: 'Faulty link',
    pushesBack: true,
    cures: ['resetLink'],
    curedByRepair: true,
  },
  'link-integrity': {
    label: 'CRC errors',
    culprit: 'Faulty link',
    pushesBack: false,
    cures: ['replaceOptic'],
    curedByRepair: true,
  },
  'pause-storm': {
    label: 'Pause storm',
    culprit: 'Culprit',
    pushesBack: true,
    cures: ['endStorm', 'shutPort'],
    curedByRepair: true,
  },
  'mtu-mismatch': { label: 'MTU mismatch', culprit: 'Sender', pushesBack: false, cures: ['mtu'] },
  'fcoe-drops': {
    label: 'FCoE drops',
    culprit: 'Sender',
    pushesBack: false,
    cures: ['pfc', 'headroom'],
    curedByRepair: true,
  },
  threshold: { label: 'Alarm', culprit: 'Alarm', pushesBack: false, cures: ['queueDepth', 'readLimit'] },
};
