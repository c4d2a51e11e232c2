import type { ReactElement } from 'react';
import type { PortState } from '../../engine/runtime/figures.ts';
import type { LinkView, PathState, WorkloadView } from '../../engine/runtime/view.ts';
import { capitalized } from '../state/format.ts';
import type { Tone } from '../theme/palette.ts';
import { Badge } from './Badge.tsx';

export type ThingState = PortState | PathState | LinkView['state'] | WorkloadView['status'];

const TONES: Record<ThingState, Tone> = {
  online: 'ok',
  up: 'ok',
  running: 'ok',
  optimized: 'ok',
  stopped: 'neutral',
  disabled: 'neutral',
  'non-optimized': 'neutral',
  inaccessible: 'neutral',
  idle: 'warning',
  transitioning: 'warning',
  unlicensed: 'warning',
  offline: 'error',
  down: 'error',
  segmented: 'warning',
  failed: 'error',
  dead: 'error',
};

export function StateBadge({ state }: { state: ThingState }): ReactElement {
  return <Badge tone={TONES[state]}>{capitalized(state)}</Badge>;
}
