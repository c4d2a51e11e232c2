import type { FcProtocol, PathPolicy, Protocol } from '../../engine/lab/fields.ts';
import type { PathState } from '../../engine/runtime/view.ts';
import { capitalized } from '../state/format.ts';

export const POLICIES: Record<PathPolicy, { label: string; help: string }> = {
  'round-robin': { label: 'Round-robin', help: 'The best paths take turns, each for a count of I/Os.' },
  'least-queue': {
    label: 'Least queue',
    help: 'Each I/O takes the best path that has the fewest in flight.',
  },
  fixed: {
    label: 'Fixed',
    help: 'One path, through the preferred port whenever that works, even if it is not optimized.',
  },
  'most-recently-used': {
    label: 'Most recently used',
    help: 'One path, kept until it fails or a better kind appears. It does not fail back.',
  },
};

const STATES: Record<Exclude<PathState, 'dead'>, Record<FcProtocol, string> & { meaning: string }> = {
  optimized: {
    fcp: 'ALUA active/optimized',
    'nvme-fc': 'ANA optimized',
    meaning: 'the node at the end of this path serves the volume itself.',
  },
  'non-optimized': {
    fcp: 'ALUA active/non-optimized',
    'nvme-fc': 'ANA non-optimized',
    meaning: 'it works, but each I/O pays for a hop to the owning node. Hosts keep it in reserve.',
  },
  inaccessible: {
    fcp: 'ALUA unavailable',
    'nvme-fc': 'ANA inaccessible',
    meaning: 'the path is connected, but takes no I/O until its node owns the volume.',
  },
  transitioning: {
    fcp: 'ALUA transitioning',
    'nvme-fc': 'ANA change',
    meaning: 'the volume is moving between nodes, and I/O waits for it.',
  },
};

/** A path's state in its own protocol's words. */
export function explainPathState(state: PathState, protocol: Protocol): string {
  if (state === 'dead') return 'Dead: the host can no longer reach the volume by this path.';
  const { meaning, ...names } = STATES[state];
  // iSCSI is SCSI, and has ALUA. File protocols have no name for these states.
  if (protocol === 'nfs' || protocol === 'smb') return capitalized(meaning);
  return `${names[protocol === 'iscsi' ? 'fcp' : protocol]}: ${meaning}`;
}
